/** Keeps keys out of password, one-time-code and card fields. */
import type { RawNode } from '../../../../native/protocol.ts';
import { namesSecret } from '../../perceive/items/secrets.ts';
import type { Item, Snapshot } from '../../perceive/snapshot.ts';
import { wordsOf } from '../../perceive/words.ts';
import { inView, is, isField, isSecret } from '../items.ts';
import { Refused } from '../refused.ts';
import { MASK } from '../secrets.ts';
import { says } from './harm.ts';
import { asksForAPassword, atPasswordPrompt, isTerminal } from './terminal.ts';

const SECRET_AUTOCOMPLETE = /password|one-time-code|\bcc-(?:number|csc|exp)/;
/** A field's caption is short; a longer line merely speaks of passwords. */
const MAX_CAPTION_WORDS = 6;

export function secretRefusal(what = 'That is a password, code or card field'): Refused {
  return new Refused('secret', `${what}, and Farthing never types those: enter it yourself.`);
}

export function isSecretNode({ states, role, subrole, attributes }: RawNode): boolean {
  if (states.includes('secure') || /password|secure/i.test(`${role} ${subrole} ${attributes?.['input-type']}`))
    return true;
  return SECRET_AUTOCOMPLETE.test(attributes?.autocomplete ?? '');
}

/** With no tree, a caption is all that tells a secret field from another. */
export function looksSecret(item: Item): boolean {
  if (isSecret(item)) return true;
  if (item.handle !== undefined || says.search(item.label) || /forgot|reset|show|remember/i.test(item.label))
    return false;
  return wordsOf(item.label).length <= MAX_CAPTION_WORDS && namesSecret(item.label);
}

export function showsSecretField({ items }: Snapshot): boolean {
  return items.some((item) => !is(item, 'in-closed-menu') && looksSecret(item));
}

/** Throws unless text may go to `focus`, which is undefined when nothing tells where the focus is. */
export function refuseSecretTarget(focus: Item | undefined, snapshot: Snapshot): void {
  if (focus && looksSecret(focus)) throw secretRefusal();
  if (isTerminal(focus, snapshot)) {
    if (atPasswordPrompt(snapshot)) throw secretRefusal('The terminal is asking for a password');
    return;
  }
  const known = focus !== undefined && (focus.role !== 'canvas' || isField(focus));
  const unseen = snapshot.items.some((item) => inView(item) && item.handle === undefined && looksSecret(item));
  if (!known && unseen) throw secretRefusal('The focus may be in a password, code or card field');
}

/** Throws if the text is itself a secret, or would carry on into a secret field. */
export function refuseSecretText(text: string, focus: Item | undefined, snapshot: Snapshot): void {
  if (text.includes(MASK)) throw secretRefusal('That value is a secret from the goal');
  if (isTerminal(focus, snapshot)) {
    const followed = text.trimEnd().split('\n').slice(0, -1);
    if (followed.some(asksForAPassword)) throw secretRefusal('The next line could answer a password prompt');
    return;
  }
  const leaves = focus?.role === 'textarea' ? /\t\s*\S/ : /[\t\n]\s*\S/;
  if (leaves.test(text) && showsSecretField(snapshot)) {
    throw secretRefusal('After its Tab or line break the text could land in a password, code or card field');
  }
}
