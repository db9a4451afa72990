/** The tagger does not see the screen, which can show a span to be another part than it was tagged as. */

import { type Span, spansOf, type Wish } from '../../reader/reading.ts';
import { STOP } from '../../words/vocabulary.ts';
import { plainly } from './described.ts';
import { type Desk, unspent } from './desk.ts';
import { shareIn } from './overlap.ts';
import type { Understood } from './ranker.ts';
import { columnsOn } from './rows.ts';
import { cellsFor, entryFor, isFileKind, isSheet, isWhole, linesOf } from './things.ts';
import { folderOf } from './values.ts';
import { isVague } from './winding-up.ts';

export const WORD = /[\p{L}\p{N}][\p{L}\p{N}._-]{2,}[\p{L}\p{N}]/gu;

const WITHIN = /\b(?:in|into|inside|under)(?: the| my)?(?: folder)? ([\p{L}\p{N}_-]+)/dgiu;

const asPart = (wish: Wish, span: Span, is: Span['is']) => ({
  ...wish,
  spans: wish.spans.map((one) => (one === span ? { ...one, is } : one)),
});

const NAMING = /\b(?:called|named|titled|headed|(?:call|name) it) ["'“‘]?$/i;

/** A folder is no program, and what a new thing is called is not there yet. An order such as "fix it" needs its asides. */
function withPartsMended(wish: Wish, desk: Desk): Wish {
  const { reading, scene } = desk;
  const isEntered = (before: string) => /\b(?:put|add|write|type) ["'“‘]$/i.test(before) || NAMING.test(before);
  const isNew = ({ text, start }: Span) =>
    isEntered(reading.goal.slice(0, start)) &&
    !scene.targets.some(({ label, item }) => shareIn(text, `${label} ${item.value ?? ''}`) === 1);
  const [[thing], [value]] = [spansOf(wish, 'thing'), spansOf(wish, 'value')];
  const isSwapped =
    scene.targets.some(({ option }) => option?.toLowerCase() === thing?.text.toLowerCase() && option !== null) &&
    linesOf(scene).some((line) => value && shareIn(value.text, line) === 1);
  const spans = wish.spans.flatMap((span): Span | Span[] => {
    const [, own = '', within = ''] = /^(.+ )((?:inside|under) \S+)$/.exec(span.text) ?? [];
    const lent = span.lent && !isVague(wish);
    if (span.is === 'app' && folderOf(span.text)) return { ...span, lent, is: 'place' };
    if (span.is === 'thing' && isNew(span)) return { ...span, lent, is: 'value' };
    const isWithin = / inside(?: the)? $/i.test(reading.goal.slice(0, span.start));
    if (span.is === 'value' && isWithin) return { ...span, lent, is: 'place' };
    // The words that a style is given to, and the style, look alike but for the screen.
    if (isSwapped && (span === thing || span === value))
      return { ...span, lent, is: span === thing ? 'value' : 'thing' };
    const isQuoted = /["'“‘]/.test(reading.goal[span.start - 1] ?? '');
    const isCut = span.is === 'value' && !isQuoted && scene.targets.some(({ label }) => within.endsWith(` ${label}`));
    return isCut ? { ...span, lent, text: own.trim(), end: span.start + own.length - 1 } : { ...span, lent };
  });
  const into = /\b(?:(?:in|into|to) (?:it|there)|there)$/i.exec(wish.text);
  const { subject } = desk.agenda;
  if (
    into &&
    subject &&
    wish.kind === 'do' &&
    spansOf(wish, 'place').length === 0 &&
    /\b(?:move|put|copy|file)\b/i.test(wish.text)
  )
    spans.push({
      is: 'place',
      text: subject,
      start: wish.start + into.index,
      end: wish.end,
      role: new Float32Array(),
      lent: false,
    });
  const earlier = reading.wishes.flatMap((one) => (one.start < wish.start ? spansOf(one, 'thing') : []));
  const isOfEarlier = /\b(?:them|those)\b/i.test(wish.text) && spansOf(wish, 'thing').length === 0;
  return { ...wish, spans: [...spans, ...(isOfEarlier ? unspent(desk, earlier).filter(({ lent }) => lent) : [])] };
}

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

/** What is listed on the screen is no new value, a file that is not may be, and a word that it passed over may be an entry's. */
export async function withThingsSeen({ wish: said, recalled }: Understood, desk: Desk): Promise<Wish> {
  const wish = await withPlacesSeen(withPartsMended(said, desk), desk);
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
    if (isTaken || STOP.has(text.toLowerCase()) || /^(?:menu|button|toolbar)$/i.test(text) || isSheet(scene)) continue;
    const isKind = isFileKind(text) && linesOf(scene).length === 0;
    if (!isKind && (shareIn(text, commands) > 0 || isWhole(text, scene))) continue;
    if (!(await listed(text, isKind ? 0.85 : 0.9))) continue;
    const { spans } = isNewName ? asPart(wish, thing, 'value') : wish;
    return { ...wish, spans: [...spans, { is: 'thing', text, start, end, role: new Float32Array(), lent: !isKind }] };
  }
  return wish;
}
