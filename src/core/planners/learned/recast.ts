/** The tagger does not know what the program can do. What it took for an order may be none, or the rest of the last one. */

import vocabulary from '../../../../resources/words/vocabulary.json' with { type: 'json' };
import type { Part } from '../../knowledge/markup.ts';
import { cosine } from '../../reader/language.ts';
import { spansOf, type Wish } from '../../reader/reading.ts';
import { listOf } from '../../words/vocabulary.ts';
import { type Desk, notUsed } from './desk.ts';
import { oddsOfUnseen } from './further.ts';
import { bind } from './how-tos.ts';
import { contentOf, shareIn } from './overlap.ts';
import { understand, wordingOf } from './ranker.ts';
import { bare, PLAINLY_MEANT, type Ranked, waysFor } from './ways.ts';
import { isVague, saves, windingUp } from './winding-up.ts';

/** The tagger is wrong at least this often, however sure it is. */
const SLIPS = 0.06;
/** In log odds. */
const ODDS = {
  /** It has values and follows an order. */
  details: 1.5,
  /** The order before it has a slot for them, and needs it filled. */
  fills: 3,
  needed: 3,
  /** It has hardly a word but its values. */
  bare: 2.5,
  /** It opens as no order does, with a word such as "with" or "only". */
  trailing: 5,
  /** It only says what the new thing is to be called, or asks for the same way again. */
  naming: 4,
  repeats: 6,
  /** No "and" or "then" stands between it and the order beside it. */
  unjoined: 1,
  /** The next order follows from it, or speaks of its thing as "it". */
  reason: 3,
  referred: 1.5,
  /** It opens with a verb that commands are named by. */
  verb: -1.5,
};
const [TRAILING, VERBS] = [new Set(listOf(vocabulary.trailing)), new Set(listOf(vocabulary.actions))];
const JOINS = /\b(?:and|n|then|also|plus)\b|[+&]/i;
/** Odds beyond this say no more of whether a clause is an order. */
const CLEAR = 2;
/** Two clauses whose intents have a higher cosine ask for one thing. */
const ONE_INTENT = 0.85;

/** How much the way of the order before gains by this one's spans. */
async function gainBy(wish: Wish, [before, way]: [Wish, Ranked | undefined], desk: Desk): Promise<number> {
  if (!way?.howTo || !way.binding) return 0;
  const joined = await bind(way.howTo, { ...before, spans: [...before.spans, ...wish.spans] }, desk);
  const gained = joined.spans.size > way.binding.spans.size && joined.left.length <= way.binding.left.length;
  return gained ? ODDS.fills + ODDS.needed * (way.binding.missing.length - joined.missing.length) : 0;
}

const openerOf = ({ text }: Wish) => /^\W*(?:please )?(\p{L}*)/iu.exec(text)?.[1]?.toLowerCase() ?? '';

/** Log odds from how a clause stands to its neighbours: that it is more of the order before, and that it is an aside. */
function byWording(at: number, { reading: { goal, wishes } }: Desk): { more: number; aside: number } {
  const [before, wish, after] = [wishes[at - 1], wishes[at] as Wish, wishes[at + 1]];
  const isJoined = before !== undefined && JOINS.test(goal.slice(before.end, wish.start + 4));
  const opener = openerOf(wish);
  const trails = TRAILING.has(opener) && !(/^(?:the|a|an|just)$/.test(opener) && (isJoined || !before));
  const isLong = contentOf(wordingOf(wish)).length > 3 || VERBS.has(contentOf(wish.text)[0]?.lower ?? '');
  const names = before && before.kind === 'do' && /^\W*(?:(?:call|name) it|called|named)\b/i.test(wish.text);
  const onward = after && !isVague(after) ? goal.slice(wish.end - 3, after.start) : undefined;
  const leadsIn = onward !== undefined && !JOINS.test(onward);
  const isContrast = before && opener === 'not' && wish.kind === 'off' && !isJoined;
  const aside =
    ODDS.unjoined +
    ODDS.reason * Number(/\bso\b/i.test(onward ?? '')) +
    ODDS.referred * Number(/\b(?:it|them|that|those|him|her)\b/i.test(after?.text ?? '')) +
    ODDS.verb * Number(VERBS.has(opener));
  return {
    more:
      (trails ? ODDS.trailing / (isLong ? 2 : 1) : 0) +
      (names ? ODDS.naming : 0) +
      (before && !isJoined ? ODDS.unjoined + ODDS.verb * Number(VERBS.has(opener) && !names) : 0),
    aside: isContrast ? ODDS.repeats : leadsIn ? aside : 0,
  };
}

/** Where all that is ordered is to save, the job itself was taken for an aside. */
async function promote(desk: Desk): Promise<void> {
  const { wishes, asides } = desk.reading;
  const [only, other] = wishes;
  const aside = asides.toSorted((a, b) => b.text.length - a.text.length)[0];
  if (!only || other || !aside || aside.start === only.start || !isVague(only) || !saves(only)) return;
  const [best] = await waysFor(await understand({ ...aside, kind: 'do' }, desk.language), desk);
  if (spansOf(aside, 'value').length > 0 || (best?.odds ?? -1) > 0) desk.agenda.recast[aside.start] = 'do';
}

/** Changes the agenda. At least one order is left. */
export async function recast(desk: Desk): Promise<void> {
  const { reading, agenda, language } = desk;
  const doubted = [];
  let [orders, last]: [number, [Wish, Ranked | undefined]?] = [0];
  for (const [at, wish] of reading.wishes.length < 2 ? [] : reading.wishes.entries()) {
    // A command's own name may have an "and" in it.
    const onward = reading.goal.slice(wish.start).toLowerCase();
    const isCut = desk.scene.targets.some(
      ({ label }) => bare(label).length > wish.text.length + 4 && onward.startsWith(bare(label).toLowerCase()),
    );
    if (isCut && at < reading.wishes.length - 1) {
      agenda.recast[wish.start] = 'aside';
      continue;
    }
    if (windingUp(wish, { ...desk, agenda: { ...agenda, at, isKept: true } })) continue;
    orders++;
    const own = { ...desk, agenda: { ...agenda, at } };
    const understood = await understand({ ...wish, around: wish.text }, language);
    const [best] = await waysFor(understood, own);
    const other = SLIPS + (1 - SLIPS) * (wish.chances.aside + wish.chances.more);
    const served = Math.max(best?.odds ?? -Infinity, oddsOfUnseen(understood.recalled));
    const hasOwn = (...parts: Part[]) => at > 0 && spansOf(wish, ...parts).some(({ lent }) => !lent);
    const hasDetails = hasOwn('value', 'place');
    const repeats =
      best !== undefined &&
      (best.label === last?.[1]?.label ||
        (wish.intent !== undefined && cosine(wish.intent, last?.[0].intent) > ONE_INTENT)) &&
      !hasOwn('value', 'thing') &&
      shareIn(best.label, wish.text) < 1;
    const worded = byWording(at, desk);
    const gain = hasDetails && last ? await gainBy(wish, last, own) : 0;
    const standsAlone = (best?.odds ?? 0) > CLEAR * 1.5 && gain === 0 && worded.more <= ODDS.unjoined;
    const details =
      hasDetails && !standsAlone ? ODDS.details + Number(contentOf(wordingOf(wish)).length < 2) * ODDS.bare : 0;
    const more = worded.more + (repeats ? ODDS.repeats : 0) + details + gain;
    const odds =
      Math.log(other / (1 - other)) - Math.max(-CLEAR * 1.5, Math.min(CLEAR, served)) + Math.max(more, worded.aside);
    // A command on a thing of its own is an order, though this screen may not have it yet.
    const isTrailing = worded.more >= ODDS.trailing;
    const mayBe =
      (/^(?:do|on|off)$/.test(wish.kind) && !hasOwn('thing')) ||
      (isTrailing && (wish.kind !== 'set' || !hasOwn('value')));
    const isAgain = /\b(?:again|more times?|twice)\b/i.test(wish.text);
    const isMore = more > worded.aside && (hasDetails || repeats || worded.more > ODDS.unjoined);
    const hasOwnWay = (best?.odds ?? 0) > PLAINLY_MEANT && !repeats && !hasDetails;
    if (odds > 0 && mayBe && !isAgain)
      doubted.push({ wish, odds, isMore, hasOwnWay, isTold: worded.aside > ODDS.unjoined });
    else last = [wish, best];
  }
  for (const { wish, odds, isMore, hasOwnWay, isTold } of doubted
    .sort((a, b) => b.odds - a.odds)
    .slice(0, orders - 1)) {
    agenda.recast[wish.start] = isMore ? 'more' : 'aside';
    // An order that the program has nothing for looks the same, and must not be dropped unsaid.
    if (!isMore && !isTold && wish.chances.aside + wish.chances.more < SLIPS)
      agenda.doubts.push(`“${wish.text}” was taken for a remark`);
    if (isMore && hasOwnWay) agenda.doubts.push(notUsed(wish.text));
    agenda.chance /= 1 + Math.exp(-odds - 1);
  }
  await promote(desk);
}
