/** A text that is longer than a snapshot should weigh: what an item keeps of it, and what may be told from that. */
import { MAX_NODE_TEXT } from '../../../native/protocol.ts';
import type { Item } from './snapshot.ts';

/** About fifty pages from the start, and as much again for the places where words were sought. */
const MOST_KEPT = 200_000;
/** How much of a very long line is kept on each side of the words. */
const AROUND = 200;
const GAP = '\n[…]\n';

type Stretch = [start: number, end: number];

/** The lines after `from` that hold the words, or null when they are too many. Any case, spacing or apostrophe fits. */
function linesWith(words: string, text: string, from: number, room: number): Stretch[] | null {
  const pattern = words
    .trim()
    .replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')
    .replace(/\s+/g, '\\s+')
    .replace(/['’]/g, "['’]")
    .replace(/["“”]/g, '["“”]');
  const lines: Stretch[] = [];
  let size = 0;
  for (const { index, 0: found } of pattern ? text.matchAll(new RegExp(pattern, 'giu')) : []) {
    const end = index + found.length;
    if (end < from) continue;
    const before = text.slice(Math.max(0, index - AROUND), index).replace(/^.*\n/s, '');
    const after = text.slice(end, end + AROUND).replace(/\n.*/s, '');
    lines.push([index - before.length, end + after.length]);
    size += before.length + found.length + after.length + GAP.length;
    if (size > room) return null;
  }
  return lines;
}

/** The first `head` characters and every later line with any of the words, which are `searched` unless too common. */
function excerptOf(text: string, head: number, sought: string[]): { start: string; later: string; searched: string[] } {
  const found = sought.map((words) => linesWith(words, text, head, MOST_KEPT / sought.length));
  let [later, reached] = ['', head];
  for (const [start, end] of found.flatMap((lines) => lines ?? []).sort(([a], [b]) => a - b)) {
    later += (start > reached ? GAP : '') + text.slice(Math.max(start, reached), end);
    reached = Math.max(reached, end);
  }
  return { start: text.slice(0, head), later, searched: sought.filter((_, at) => found[at]) };
}

/** Gives an item that is cut more of its text, which is `whole`. */
export function extend(item: Item, whole: string, sought: string[]): void {
  const isField = item.value !== null;
  if (isField && whole.length <= MOST_KEPT) {
    item.value = whole;
    delete item.cut;
    return;
  }
  const { start, later, searched } = excerptOf(whole, isField ? MOST_KEPT : MAX_NODE_TEXT, sought);
  item.cut = { searched };
  // A label is matched against names, which a longer one would only slow down.
  if (isField) item.value = start + later;
  else if (later) item.label += later.startsWith(GAP) ? later : GAP + later;
}

/** The part of a label or value that snapshots of every reach hold, so that two can be compared. */
export function startOf(text: string): string {
  return (text.split(GAP, 1)[0] ?? '').slice(0, MAX_NODE_TEXT);
}

/** Whether the words may stand in a part of the item's text that the snapshot lacks. */
export function mayHide({ cut }: Item, words: string): boolean {
  return cut !== undefined && !cut.searched.includes(words);
}
