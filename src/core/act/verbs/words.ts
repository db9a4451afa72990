/** Selects words in a field, a document or a page. */
import type { TextRange } from '../../../../native/protocol.ts';
import type { Item } from '../../perceive/snapshot.ts';
import { isSecretNode, secretRefusal } from '../guard/secret-fields.ts';
import { ancestor, pageOf } from '../input/elements.ts';
import { Keyboard } from '../input/keyboard.ts';
import { selectRange, textOf } from '../input/text.ts';
import { isField, isSecret } from '../items.ts';
import { nameOf, quoted, Refused } from '../refused.ts';
import type { Outcome, Turn } from '../turn.ts';
import { entryOf } from './field.ts';

/** A run of text lies at most this many styled elements deep in its paragraph. */
const INLINE_DEPTH = 4;

/** Where the words stand whole and in their own case; failing that, in any case; failing that, inside longer words. */
export function findWords(text: string, words: string, occurrence = 1): TextRange | undefined {
  const pattern = words
    .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
    .replace(/(?<=\S)\s+(?=\S)/g, '\\s+')
    .replace(/['‘’]/g, "['‘’]")
    .replace(/["“”]/g, '["“”]');
  const whole = `(?<![\\p{L}\\p{M}\\p{N}])${pattern}(?![\\p{L}\\p{M}\\p{N}])`;
  for (const sources of [whole, pattern]) {
    const found = ['gu', 'giu'].map((flags) => [...text.matchAll(new RegExp(sources, flags))]);
    const match = found.map((matches) => matches[occurrence - 1]).find(Boolean);
    if (match) return { start: match.index, end: match.index + match[0].length };
    // A third "cat" that is not there is never the one in "catalogue".
    if (found.flat().length > 0) break;
  }
  return undefined;
}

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

export async function selectWords(turn: Turn, item: Item, words: string, occurrence: number): Promise<Outcome> {
  const { node, text, start, end } = await holderOf(turn, item);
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
