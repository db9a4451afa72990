/** Places in a document go by its words, so that they are found again when the rest has changed. */

import { focusedItem, isProse } from '../../act/items.ts';
import { placesOf } from '../../execute/match/names.ts';
import type { Item, Snapshot } from '../../perceive/snapshot.ts';
import type { Reference, Step } from '../../plan/schema.ts';
import { sharedEnds } from '../../words/shared-ends.ts';
import type { Frame } from './demonstration.ts';

const WORD = /[\p{L}\p{N}]/u;
const ANCHOR_WORDS = 6;

/** A word processor gives each paragraph as an item. On a page, each text area is a document of its own. */
export function textOfDocument({ items, url }: Snapshot, part: Item): string | undefined {
  const isOwn = (item: Item) => item.id === part.id || (item.handle !== undefined && item.handle === part.handle);
  const isParagraph = (item: Item) => isProse(item) && !item.value?.includes('\n') && !item.chrome === !part.chrome;
  const own = items.find(isOwn);
  const parts = url === null && (!own || isParagraph(own)) ? items.filter(isParagraph) : items.filter(isOwn);
  return parts.length > 0 ? parts.map(({ value }) => value ?? '').join('\n') : undefined;
}

function wordsAt(text: string, words: string, at: number): Reference {
  const places = placesOf(words, text);
  return { text: words, ...(places.length > 1 && { pick: Math.max(places.indexOf(at), 0) + 1 }) };
}

/** The words that end at this place, or at a line's start those that begin there. */
function anchorAt(text: string, at: number): { on: Reference; at: 'start' | 'end' } | undefined {
  const head = new RegExp(`(?:\\S+ +){0,${ANCHOR_WORDS - 1}}\\S+ *$`).exec(
    text.slice(0, at).replace(/^.*\n/s, ''),
  )?.[0];
  const tail = new RegExp(`^\\S+(?: \\S+){0,${ANCHOR_WORDS - 1}}`).exec(text.slice(at))?.[0];
  if (head && !(head.endsWith(' ') && tail)) return { on: wordsAt(text, head, at - head.length), at: 'end' };
  return tail ? { on: wordsAt(text, tail, at), at: 'start' } : undefined;
}

export interface Edit {
  was: string;
  now: string;
  typed: string;
  selection?: string;
  /** The user put the caret somewhere first. */
  isPlaced: boolean;
}

function insertion({ was, now, typed, isPlaced }: Edit, start: number, added: string, whole?: Reference): Step[] {
  const places = [...Array(start + 1).keys()].reverse();
  const exact = places.find((at) => now.startsWith(typed, at) && now === was.slice(0, at) + typed + was.slice(at));
  // A program may indent or capitalise what is typed, and will do so again.
  const [at, value] = [
    exact ?? start,
    exact !== undefined || (WORD.test(typed) && typed.length <= added.length) ? typed : added,
  ];
  if (was.trim() === '' && whole) return [{ do: 'type', on: whole, value }];
  if (!isPlaced) return [{ do: 'type', value }];
  const edge = at === was.length ? 'end' : at === 0 ? 'start' : undefined;
  if (edge && whole) return [{ do: 'type', on: whole, at: edge, value }];
  return [{ do: 'type', ...anchorAt(was, at), value }];
}

/** `whole` names the field, where one holds all the text. Undefined when the text shows no change. */
export function editOf(edit: Edit, whole?: Reference): Step[] | undefined {
  const { was, now, typed, selection } = edit;
  if (was === now || (now === '' && typed !== '')) return undefined;
  if (whole && was !== '' && (selection === was || now === typed)) return [{ do: 'set', on: whole, value: now }];
  let [start, end] = sharedEnds(was, now);
  const chosen = selection ? placesOf(selection, was).findLast((at) => at <= start) : undefined;
  if (selection && chosen !== undefined) [start, end] = [chosen, Math.min(end, was.length - chosen - selection.length)];
  else if (start + end === was.length) return insertion(edit, start, now.slice(start, now.length - end), whole);
  while (start > 0 && WORD.test(was[start - 1] ?? '') && WORD.test(was[start] ?? '')) start--;
  while (end > 0 && WORD.test(was.at(-end) ?? '') && WORD.test(was.at(-end - 1) ?? '')) end--;
  const [old, value] = [was.slice(start, was.length - end), now.slice(start, now.length - end)];
  if (old.trim() === '') return undefined;
  if (value !== '') return [{ do: 'set', on: wordsAt(was, old, start), value }];
  // A line's end is no part of any words, and takes a key of its own.
  const erasing = [...old.replace(old.trim(), ' ')].map(
    (_, at): Step => ({
      do: 'key',
      value: at <= old.indexOf(old.trim()) ? 'Backspace' : 'Delete',
    }),
  );
  return [{ do: 'select', on: wordsAt(was, old.trim(), start + old.indexOf(old.trim())) }, ...erasing];
}

/** The steps that put the selection or the caret where it is. Undefined outside a document. */
export function placeIn({ snapshot, caret }: Frame): Step[] | undefined {
  const focus = focusedItem(snapshot);
  const holder = snapshot.items.find((item) => item.selection && (isProse(item) || item.role === 'text'));
  if (holder?.selection?.trim()) return [{ do: 'select', on: { text: holder.selection.replace(/\n$/, '') } }];
  const anchor = focus && isProse(focus) && caret !== undefined ? anchorAt(focus.value ?? '', caret) : undefined;
  const step: Step = { do: 'key', value: anchor?.at === 'end' ? 'ArrowRight' : 'ArrowLeft' };
  return anchor && [{ do: 'select', on: anchor.on }, step];
}
