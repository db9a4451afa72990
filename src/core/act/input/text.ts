/** An element's whole text, and the selection in it. */
import { HelperError, MAX_TEXT, type RawNode, type TextRange } from '../../../../native/protocol.ts';
import type { Turn } from '../turn.ts';
import { isInShape, isWeb } from './elements.ts';
import type { Keyboard } from './keyboard.ts';

/** A browser's tree tells of a new selection a few frames late. */
const SELECTS_WITHIN_MS = 1000;
/** A selection that starts further from where it was asked to is some other one. */
const MOST_EARLY = 4;

function unreadable(error: unknown): null {
  if (error instanceof HelperError && ['gone', 'unsupported', 'failed', 'not-found'].includes(error.code)) return null;
  throw error;
}

/** Null when it cannot be read to its end. A rich editor writes a space as a hard one until a word follows it. */
export async function textOf(turn: Turn, node: string): Promise<string | null> {
  const read = await turn.ask('text', { node, maxLength: MAX_TEXT }).catch(unreadable);
  return read && read.text.length < MAX_TEXT - 1 ? read.text.replaceAll('\u00a0', ' ') : null;
}

export async function selectionOf(turn: Turn, node: string): Promise<TextRange | null> {
  return (await turn.ask('selection', { node }).catch(unreadable))?.range ?? null;
}

/** A word processor has an element for each paragraph, and its Select All, Home and End reach beyond that. */
export function isParagraph(node: RawNode | undefined): boolean {
  return (
    node !== undefined && !isWeb(node) && node.states.includes('editable') && /^(paragraph|heading)$/.test(node.role)
  );
}

/** Selects a range of `text`, which is the element's, and tells whether that reads back. */
export async function selectRange(turn: Turn, keyboard: Keyboard, node: string, text: string, range: TextRange) {
  const exact = async () => {
    const now = await selectionOf(turn, node);
    return now?.start === range.start && now.end === range.end;
  };
  if (!(await turn.send('selectText', { node, ...range })).accepted) return false;
  if (await turn.until(exact, SELECTS_WITHIN_MS)) return true;
  // Across a link or a paragraph the tree selects only the first stretch, and after a bullet too early. Keys do the rest.
  const begun = await selectionOf(turn, node);
  const early = range.start - (begun?.start ?? Infinity);
  if (!begun || early < 0 || early > MOST_EARLY || begun.end >= range.end) return false;
  const across = async (from: number, to: number, key: string) => {
    for (const _ of new Intl.Segmenter().segment(text.slice(from, to))) await keyboard.press(key);
  };
  // In a slide, keys do not go on from a selection that the tree has made.
  const isAnew = early > 0 || (await isInShape(turn, await turn.node(node)));
  if (isAnew) {
    await turn.send('selectText', { node, start: range.start, end: range.start });
    await across((await selectionOf(turn, node))?.end ?? range.start, range.start, 'ArrowRight');
  }
  await across(isAnew ? range.start : begun.end, range.end, 'Shift+ArrowRight');
  return (await turn.until(exact)) !== undefined;
}
