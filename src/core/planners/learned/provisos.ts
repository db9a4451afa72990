/** What a goal forbids, and the conditions that it sets. What is not understood of these is never passed over. */

import { find } from '../../execute/match/find.ts';
import { placesOf } from '../../execute/match/names.ts';
import { descriptionOf } from '../../execute/values.ts';
import type { Check, Reference } from '../../plan/schema.ts';
import type { Language } from '../../reader/language.ts';
import { type Reading, spansOf, type Wish } from '../../reader/reading.ts';
import { termsOf } from '../../words/terms.ts';
import { STOP } from '../../words/vocabulary.ts';
import { attemptOn } from '../step-of.ts';
import type { Desk } from './desk.ts';
import { oddsOfConcept } from './further.ts';
import { contentOf, shareIn } from './overlap.ts';
import { understand } from './ranker.ts';
import { waysFor } from './ways.ts';

/** All that a condition may say beside its spans and small words. */
const SHOWING =
  /^(?:if|unless|when|once|after|until|soon|says?|shows?|reads?|appears?|see|there|marked|still|screen|page)$/;
const MEANT = 0.3;
const DENIES = /n['’]t\b|\b(?:do|does|did|ca|wo|must|should|is|are)nt\b|\b(?:not?|never|nothing|without|avoid)\b/i;
const FORBIDDING = /^(?:allowed|dont|do|must|you|it|that|please|so)$/;
/** With neither, a ban only says how the job is to be done, as "keep it as a draft" does. */
const SPARES = /\b(?:(?<!just )leave|alone|untouched|as (?:it )?is)\b/i;

/** A ban on no thing and no command says only how the job is done, which cannot narrow a job on one thing. Null when it might. */
export async function neverOf({ bans, wishes }: Reading, language: Language): Promise<Reference[] | null> {
  const never: Reference[] = [];
  const isSweeping = wishes.some((wish) => spansOf(wish, 'all').length > 0);
  for (const ban of bans) {
    const things = spansOf(ban, 'thing', 'but').map(({ text }) => ({ in: text }));
    const { recalled } = await understand(ban, language);
    const isCommand = oddsOfConcept(recalled) >= 0;
    // "You must not" has no object but the order itself.
    const isOfOrder =
      DENIES.test(ban.text) && contentOf(ban.text).every(({ lower, negative }) => negative || FORBIDDING.test(lower));
    if (things.length === 0 && (isOfOrder || (!isCommand && isSweeping))) return null;
    const labels = isCommand && DENIES.test(ban.text) ? recalled.slice(0, 3).flatMap((one) => one.labels) : [];
    const named = labels.filter((label, at) => at === 0 || shareIn(label, ban.text) === 1);
    never.push(...(things.length > 0 ? things : new Set(named)));
  }
  return never;
}

export async function barredOn(desk: Desk): Promise<string[]> {
  const barred: string[] = [];
  for (const ban of desk.reading.bans.filter(
    (one) => spansOf(one, 'thing', 'but').length === 0 && (DENIES.test(one.text) || SPARES.test(one.text)),
  )) {
    const [way] = await waysFor(await understand(ban, desk.language), desk);
    if (way && way.p > MEANT) barred.push(way.label);
  }
  return barred;
}

/** Undefined when it is more than that some words show, or that a thing's row has them. */
export function checkOf(proviso: Wish): Check | undefined {
  const [[thing, other], [value, another]] = [spansOf(proviso, 'thing'), spansOf(proviso, 'value')];
  const rest = proviso.spans.reduce((text, span) => text.replace(span.text, ' '), proviso.text);
  const isPlain = proviso.spans.length === Number(Boolean(thing)) + Number(Boolean(value)) && !other && !another;
  const saysMore = termsOf(rest).some(({ lower, mark }) => !mark && !STOP.has(lower) && !SHOWING.test(lower));
  if (!value || !isPlain || saysMore) return undefined;
  const turns = termsOf(rest).filter(({ lower }) => /^(?:not|no|t|never|unless)$/.test(lower));
  const on = thing ? { in: thing.text, where: [{ contains: value.text }] } : { text: value.text };
  return { on, is: turns.length % 2 === 0 ? 'present' : 'absent' };
}

/** Among several orders it may be for any or all of them, unless it is a wait that comes first. */
export const isOfUnclearReach = ({ kind, start }: Wish, { wishes }: Reading) =>
  wishes.length > 1 && !(kind === 'when' && wishes.every((one) => one.start > start));

/** A proviso is for the first order. */
export const provisosOf = (wish: Wish, { provisos, wishes }: Reading) =>
  wish.start === wishes[0]?.start ? provisos : [];

export function holds({ on, is }: Check, { situation }: Desk): boolean {
  const attempt = attemptOn(situation);
  const wanted = descriptionOf(on, attempt);
  const words = wanted.text ?? wanted.where?.[0]?.contains ?? '';
  const isDenied = (line: string) =>
    placesOf(words, line).every((at) => /\b(?:not|no|never)(?: yet)? $/i.test(line.slice(0, at)));
  const found = find(wanted, 'read', attempt).some(
    ({ lookalike, words: held, referent }) => !lookalike && !isDenied(held?.line ?? referent.item.row?.text ?? ''),
  );
  return found === (is === 'present');
}
