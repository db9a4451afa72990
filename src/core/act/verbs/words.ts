/** Selects words in a field, a document or a page. */
import type { Item, Snapshot } from '../../perceive/snapshot.ts';
import { isSecretNode, secretRefusal } from '../guard/secret-fields.ts';
import { ancestor, pageOf } from '../input/elements.ts';
import { Keyboard } from '../input/keyboard.ts';
import { isParagraph, selectRange, textOf } from '../input/text.ts';
import { isField, isProse, isSecret } from '../items.ts';
import { nameOf, quoted, Refused } from '../refused.ts';
import type { Outcome, Turn } from '../turn.ts';
import { selectDrawn } from './drawn.ts';
import { entryOf } from './field.ts';
import { findWords } from './find-words.ts';
import { loosely } from './read-back.ts';

/** A run of text lies at most this many styled elements deep in its paragraph. */
const INLINE_DEPTH = 4;

/** The element that holds all of an item's text, and the item's part of that. */
async function holderOf(turn: Turn, item: Item) {
  let node = item.handle === undefined ? undefined : await entryOf(turn, item);
  if (isSecret(item) || (node && isSecretNode(node))) throw secretRefusal();
  const editable = isField(item) || node?.states.includes('editable');
  for (let level = 0; node && level <= INLINE_DEPTH; level++) {
    const text = (await textOf(turn, node.handle)) ?? '';
    // Text that is only read has no value: its label is all of it, or as much as a snapshot carries.
    const own = editable || item.value !== null ? { start: 0 } : findWords(text, item.label.replace(/^[•◦▪] /, ''));
    if (own) return { node, text, start: own.start, end: 'end' in own && level > 0 ? own.end : text.length };
    node = await ancestor(turn, node, 1, () => true);
  }
  throw new Refused('unsupported', `The text of the ${nameOf(item)} cannot be selected.`);
}

/** In a word processor the tree selects within one paragraph, and keys take the selection on through the next ones. */
async function selectParagraphs(turn: Turn, item: Item, words: string): Promise<Outcome> {
  const [first = '', ...rest] = words.split('\n');
  await selectWords(turn, item, first, 1);
  const keyboard = await Keyboard.inWindow(turn);
  for (const _ of new Intl.Segmenter().segment(`\n${rest.join('\n')}`)) await keyboard.press('Shift+ArrowRight');
  const selected = ({ items }: Snapshot) => items.flatMap((one) => (isProse(one) && one.selection) || []).join('\n');
  if (!(await turn.seen((now) => loosely(selected(now)) === loosely(words))))
    return { verified: false, reason: `${quoted(selected(turn.snapshot))} is selected, not ${quoted(words)}.` };
  turn.memory.selected = words;
  return { verified: true, changes: [`selected the words ${quoted(words)}`] };
}

export async function selectWords(turn: Turn, item: Item, words: string, occurrence: number): Promise<Outcome> {
  if (item.handle === undefined && item.role === 'text') return selectDrawn(turn, item, words, occurrence);
  const { node, text, start, end } = await holderOf(turn, item);
  if (isParagraph(node) && words.includes('\n') && !findWords(text, words)) return selectParagraphs(turn, item, words);
  const found = findWords(text.slice(start, end), words, occurrence);
  if (!found) {
    const times = occurrence > 1 ? ` ${occurrence} times` : '';
    throw new Refused('unsupported', `The ${nameOf(item)} does not hold the words ${quoted(words)}${times}.`);
  }
  const range = { start: start + found.start, end: start + found.end };
  // A command such as Copy goes by the focus, which for a page's plain text is the page's.
  const keyboard = isField(item)
    ? await Keyboard.on(turn, { ...item, handle: node.handle })
    : await Keyboard.onElement(turn, ((await pageOf(turn, node)) ?? node).handle);
  const selected = text.slice(range.start, range.end);
  if (!keyboard || !(await selectRange(turn, keyboard, node.handle, text, range))) {
    throw new Refused('failed', `The ${nameOf(item)} did not let ${quoted(selected)} be selected.`);
  }
  turn.memory.selected = selected;
  return { verified: true, changes: [`selected the words ${quoted(selected)}`] };
}
