/** Working what only the pixels show. */
import type { Rect } from '../../../../native/protocol.ts';
import { union } from '../../geometry.ts';
import type { Item } from '../../perceive/snapshot.ts';
import { difference } from '../effect/diff.ts';
import { aim, click, withPointer } from '../input/pointer.ts';
import { nameOf, quoted, Refused } from '../refused.ts';
import type { Outcome, Turn } from '../turn.ts';
import { findWords } from './find-words.ts';

/** A focus ring or a caret changes less of a control than this. */
const REPAINTED = 0.4;
/** A busy program paints some time after the click. */
const REPAINTS_WITHIN_MS = 1500;
/** The least difference of grey from the ground, out of 255, that is writing. */
const INK = 60;
/** In points: a character reaches about this far past its ink. */
const BEARING = 2;

async function pictureOf(turn: Turn, rect: Rect) {
  const { pixels, parts } = await turn.ask('capture', { window: turn.window.id, rects: [rect] });
  return { pixels: Uint8Array.from(pixels), width: parts[0]?.width ?? 0 };
}

/** Gives a test of whether most of a rectangle has been painted anew since this call. */
async function watchRepaint(turn: Turn, rect: Rect): Promise<() => Promise<boolean>> {
  const { pixels: before } = await pictureOf(turn, rect);
  return async () => {
    const { pixels: after } = await pictureOf(turn, rect);
    let changed = 0;
    for (let at = 0; at < before.length; at += 4) {
      if ([0, 1, 2].some((channel) => before[at + channel] !== after[at + channel])) changed++;
    }
    return changed > (REPAINTED * before.length) / 4;
  };
}

/** A drawn control may answer a click only by changing its colour, which no text tells of. */
export async function pressDrawn(turn: Turn, item: Item): Promise<Outcome> {
  const [screen, repainted] = [turn.snapshot, await watchRepaint(turn, item.bounds)];
  await click(turn, item);
  const answered = async (): Promise<Outcome | null> => {
    if (difference(screen, await turn.look()).changes.length > 0) return {};
    return (await repainted()) ? { verified: true, changes: [`${nameOf(item)} changed its look`] } : null;
  };
  return (await turn.until(answered, REPAINTS_WITHIN_MS)) ?? {};
}

/** In a BGRA picture of one line, the columns at which each of its words starts and ends: the widest gaps part them. */
export function wordSpans(pixels: Uint8Array, width: number, count: number): [number, number][] {
  const greys = pixels.filter((_, at) => at % 4 === 1);
  const ground = greys.toSorted()[greys.length >> 1] ?? 0;
  const inked = new Set<number>();
  for (const [at, grey] of greys.entries()) if (Math.abs(grey - ground) >= INK) inked.add(at % width);
  const columns = [...inked].sort((a, b) => a - b);
  const gaps = columns.slice(1).map((column, at): [number, number] => [(columns[at] ?? 0) + 1, column]);
  const spaces = gaps.sort((a, b) => b[1] - b[0] - (a[1] - a[0])).slice(0, count - 1);
  const edges = [columns[0] ?? 0, ...spaces.flat().sort((a, b) => a - b), (columns.at(-1) ?? 0) + 1];
  return Array.from({ length: spaces.length + 1 }, (_, at) => [edges[2 * at] ?? 0, edges[2 * at + 1] ?? 0]);
}

/** Selects whole words of a line with the pointer. All that can be read back is that they are now painted otherwise. */
export async function selectDrawn(turn: Turn, item: Item, words: string, occurrence: number): Promise<Outcome> {
  const { label } = item;
  const range = findWords(label, words, occurrence);
  const [before, after] = [label.slice(0, range?.start), label.slice(range?.end)];
  const isSpaced = !/\S$/.test(before) && !/^\S/.test(after);
  // A double click takes one word, without the punctuation around it.
  const isOneWord =
    /^[\p{L}\p{N}]{3,}$/u.test(words) && /(?:^| )["“(]?$/.test(before) && /^[.,;:!?"”)]*(?: |$)/.test(after);
  if (!range || !(isSpaced || isOneWord))
    throw new Refused('unsupported', `In drawn text only whole words are selected, not ${quoted(words)}.`);
  const { y } = await aim(turn, item);
  const { bounds } = await turn.fresh(item);
  const { pixels, width } = await pictureOf(turn, bounds);
  const wordAt = (offset: number) => label.slice(0, offset).split(' ').length - 1;
  const spans = wordSpans(pixels, width, wordAt(label.length) + 1);
  const onScreen = (column = 0) => Math.round(bounds.x + (column * bounds.width) / width);
  const ends = [range.start, range.end].map((offset): Rect => {
    const [from, to] = spans[wordAt(offset)] ?? [];
    return { ...bounds, x: onScreen(from), width: Math.max(1, onScreen(to) - onScreen(from)) };
  });
  const { x: left, width: length } = ends.reduce(union);
  const watched = await Promise.all(ends.map((word) => watchRepaint(turn, word)));
  const repainted = async () => (await Promise.all(watched.map((word) => word()))).every(Boolean);
  await withPointer(turn, async () => {
    if (isSpaced) await turn.send('drag', { from: { x: left - BEARING, y }, to: { x: left + length + BEARING, y } });
    else await turn.send('click', { x: left + (length >> 1), y, button: 'left', count: 2, modifiers: [] });
    await turn.look();
  });
  return (await turn.until(repainted))
    ? { verified: true, changes: [`marked the words ${quoted(words)}`] }
    : { verified: false, reason: `The words ${quoted(words)} did not become marked.` };
}
