import { onlyOnLinux } from '../../../../native/attributes.ts';
import vocabulary from '../../../../resources/perceive/words.json' with { type: 'json' };
import { isCardNumber } from '../../secrets/cards.ts';
import type { Item } from '../snapshot.ts';
import { attribute } from '../tree/outline.ts';
import { wordsOf, wordsOfIdentifier } from '../words.ts';
import type { TreeDraft } from './draft.ts';

const SECRET_WORDS = new RegExp(`(?:^| )(?:${vocabulary.secrets.join('|')})(?= |$)`, 'u');
const SECRET_AUTOCOMPLETE = new Set(vocabulary.secretAutocomplete);
/** A field for finding a password's entry, or for its reminder, holds none. */
const ABOUT_SECRETS = /^(search|find|filter) | (hint|reminder)$/;
const MASK = /^[•●∙·*]{3,}$/u;

/** Whether a label asks for a password, a one-time code or a card's details. */
export function namesSecret(label: string): boolean {
  const words = wordsOf(label).join(' ');
  return SECRET_WORDS.test(words) && !ABOUT_SECRETS.test(words);
}

/** It can still be pressed, which is how a browser's autofill is called up. */
export function makeSecret(item: Item): void {
  item.value = null;
  item.states = [...item.states.filter((state) => state !== 'editable'), 'secret'];
  item.actions = item.states.includes('disabled') ? [] : ['press'];
  delete item.options;
  delete item.selection;
  delete item.cut;
  delete item.characters;
}

export function markSecrets(drafts: TreeDraft[]): void {
  for (const { item, element } of drafts) {
    if (
      item.role !== 'password' &&
      item.role !== 'textfield' &&
      item.role !== 'spinbutton' &&
      !(item.role === 'combobox' && item.states.includes('editable'))
    )
      continue;
    const names = [
      item.label,
      attribute(element, 'placeholder'),
      wordsOfIdentifier(attribute(element, 'id')).join(' '),
    ];
    // A code is often split over several boxes, which only their group names.
    const digitBox = item.bounds.width < 2 * item.bounds.height;
    if (digitBox) names.push(item.groups?.at(-1) ?? '');
    const secret =
      item.role === 'password' ||
      onlyOnLinux(element.node, 'input-type') === 'password' ||
      attribute(element, 'autocomplete')
        .split(/\s+/)
        .some((token) => SECRET_AUTOCOMPLETE.has(token)) ||
      MASK.test(item.value ?? '') ||
      // Chromium does not pass on a field's `autocomplete`.
      isCardNumber(item.value ?? '') ||
      names.some(namesSecret);
    if (secret) makeSecret(item);
  }
}
