/** What a wish is about. */

import { sceneOf } from '../../execute/match/scene.ts';
import { type Span, spansOf, type Wish } from '../../reader/reading.ts';
import { STOP } from '../../words/vocabulary.ts';
import { describedBy, plainly } from './described.ts';
import { type Desk, unspent } from './desk.ts';
import { shareIn } from './overlap.ts';
import type { Understood } from './ranker.ts';
import { columnsOn, isNarrowed, rowsFor } from './rows.ts';
import { cellsFor, entryFor, type Found, isFileKind, isSheet, isWhole, linesOf, thingFor } from './things.ts';

const WORD = /[\p{L}\p{N}][\p{L}\p{N}._-]{2,}[\p{L}\p{N}]/gu;

const WITHIN = /\b(?:in|into|inside|under)(?: the| my)?(?: folder)? ([\p{L}\p{N}_-]+)/dgiu;

const asPart = (wish: Wish, span: Span, is: Span['is']) => ({
  ...wish,
  spans: wish.spans.map((one) => (one === span ? { ...one, is } : one)),
});

/** A listed name after "in" or "into" is a place, unless it is all that the wish is about. */
async function withPlacesSeen(wish: Wish, { scene, reading, language }: Desk): Promise<Wish> {
  if (spansOf(wish, 'place').length > 0 || scene.dialog !== null) return wish;
  for (const { indices } of reading.goal.slice(wish.start, wish.end).matchAll(WITHIN)) {
    const [start = 0, end = 0] = (indices?.[1] ?? []).map((at) => wish.start + at);
    const text = reading.goal.slice(start, end);
    const own = wish.spans.find((span) => span.start < end && start < span.end);
    const isFree = !own || (own.is === 'thing' && own.text === text && spansOf(wish, 'thing').length > 1);
    if (!isFree || (await entryFor(plainly(text), scene, language, false))?.p !== 1) continue;
    const place = { is: 'place' as const, text, start, end, role: new Float32Array(), lent: false };
    return { ...wish, spans: [...wish.spans.filter((span) => span !== own), place] };
  }
  return wish;
}

/** The tagger does not see the screen. What is listed there is no new value, a file that is not may be, and a word that it passed over may be an entry's. */
export async function withThingsSeen({ wish: said, recalled }: Understood, desk: Desk): Promise<Wish> {
  const wish = await withPlacesSeen(said, desk);
  const { scene, reading, language } = desk;
  if (spansOf(wish, 'nth', 'all').length > 0 || scene.dialog !== null) return wish;
  const listed = async (text: string, least: number) => {
    const found =
      (isSheet(scene) && cellsFor(plainly(text), scene)) || (await entryFor(plainly(text), scene, language, false));
    return found && found.p >= least && !(found.is === 'entry' && found.entries[0]?.item.chrome) ? found : undefined;
  };
  const [thing, other] = spansOf(wish, 'thing');
  const isNewName =
    thing && !other && /\.\w/.test(thing.text) && spansOf(wish, 'value').length === 0 && !(await listed(thing.text, 0));
  if (thing && !isNewName) return wish;
  const commands = recalled
    .slice(0, 5)
    .flatMap(({ labels }) => labels)
    .join(' ');
  const values = spansOf(wish, 'value');
  for (const span of isNewName ? [] : spansOf(wish, 'value', 'name')) {
    const mayBe = span.is === 'name' ? shareIn(span.text, commands) === 0 : /\.\w/.test(span.text);
    const isHeading = columnsOn(scene).some((column) => shareIn(span.text, column) === 1);
    if (
      mayBe &&
      !isHeading &&
      (span.is === 'value' || values.length > 0 || (wish.kind === 'ask' && isSheet(scene))) &&
      (await listed(span.text, span.is === 'value' ? 1 : 0.8))
    )
      return asPart(wish, span, 'thing');
  }
  const from = reading.wishes[0]?.start === wish.start && /\b(?:it|them|that|one)\b/i.test(wish.text) ? 0 : wish.start;
  for (const { 0: text, index } of reading.goal.slice(from, wish.end).matchAll(WORD)) {
    const [start, end] = [from + index, from + index + text.length];
    const isTaken = start === wish.start || wish.spans.some((span) => span.start < end && start < span.end);
    if (isTaken || STOP.has(text.toLowerCase()) || isSheet(scene)) continue;
    const isKind = isFileKind(text) && linesOf(scene).length === 0;
    if (!isKind && (shareIn(text, commands) > 0 || isWhole(text, scene))) continue;
    if (!(await listed(text, isKind ? 0.85 : 0.9))) continue;
    const { spans } = isNewName ? asPart(wish, thing, 'value') : wish;
    return { ...wish, spans: [...spans, { is: 'thing', text, start, end, role: new Float32Array(), lent: !isKind }] };
  }
  return wish;
}

export interface Subject {
  span?: Span;
  found?: Found;
}

export async function subjectOf(wish: Wish, desk: Desk): Promise<Subject> {
  if (isNarrowed(wish) && /^(?:do|on|off|select|press|go|ask)$/.test(wish.kind))
    return { found: await rowsFor(wish, desk) };
  const [span] = unspent(
    desk,
    wish.kind === 'count' ? spansOf(wish, 'place', 'thing').slice(-1) : spansOf(wish, 'thing'),
  ).sort((a, b) => Number(a.lent) - Number(b.lent));
  const vague = span ?? unspent(desk, spansOf(wish, 'nth', 'all'))[0];
  if (!vague) return {};
  const thing = describedBy(vague, wish, desk);
  const found = await thingFor(span ? thing : { ...thing, words: thing.after || 'all' }, desk.scene, desk.language);
  return { span, found };
}

/** How many of the first screen's entries the goal names, and no move has had to do with. */
export async function namesUnused({ situation: { goal, history }, reading, language }: Desk): Promise<number> {
  const [first] = history;
  if (!first) return 0;
  const scene = sceneOf(first.before);
  const used = history.flatMap(({ choice: { move } }) => [
    move.item?.label,
    move.item?.row?.text,
    move.value,
    JSON.stringify(move.range),
  ]);
  const told = [...used, first.before.window, ...reading.bans.map(({ text }) => text)].join(' ');
  let count = 0;
  for (const [word] of goal.matchAll(WORD)) {
    if (STOP.has(word.toLowerCase()) || shareIn(word, told, true) > 0 || isWhole(word, scene)) continue;
    const found = await entryFor(plainly(word), scene, language, false);
    count += Number(found?.is === 'entry' && found.p === 1 && found.entries[0]?.item.role !== 'link');
  }
  return count;
}
