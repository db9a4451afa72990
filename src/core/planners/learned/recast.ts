/** The tagger does not know what the program can do. What it took for an order may be none, or the rest of the last one. */

import { spansOf, type Wish } from '../../reader/reading.ts';
import type { Desk } from './desk.ts';
import { oddsOfUnseen } from './further.ts';
import { bind } from './how-tos.ts';
import { contentOf } from './overlap.ts';
import { understand, wordingOf } from './ranker.ts';
import { bare, type Ranked, waysFor } from './ways.ts';
import { windingUp } from './winding-up.ts';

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
};
/** Odds beyond this say no more of whether a clause is an order. */
const CLEAR = 2.5;

/** How much the way of the order before gains by this one's spans. */
async function gainBy(wish: Wish, [before, way]: [Wish, Ranked | undefined], desk: Desk): Promise<number> {
  if (!way?.howTo || !way.binding) return 0;
  const joined = await bind(way.howTo, { ...before, spans: [...before.spans, ...wish.spans] }, desk);
  const gained = joined.spans.size > way.binding.spans.size && joined.left.length <= way.binding.left.length;
  return gained ? ODDS.fills + ODDS.needed * (way.binding.missing.length - joined.missing.length) : 0;
}

/** Changes the agenda. At least one order is left. */
export async function recast(desk: Desk): Promise<void> {
  const { reading, agenda, language } = desk;
  const doubted = [];
  let last: [Wish, Ranked | undefined] | undefined;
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
    const own = { ...desk, agenda: { ...agenda, at } };
    const understood = await understand({ ...wish, around: wish.text }, language);
    const [best] = await waysFor(understood, own);
    const other = SLIPS + (1 - SLIPS) * (wish.chances.aside + wish.chances.more);
    const served = Math.max(best?.odds ?? -Infinity, oddsOfUnseen(understood.recalled));
    const hasDetails = at > 0 && spansOf(wish, 'value', 'place').some(({ lent }) => !lent);
    const odds =
      Math.log(other / (1 - other)) -
      Math.max(-CLEAR * 1.5, Math.min(CLEAR, served)) +
      (hasDetails ? ODDS.details + Number(contentOf(wordingOf(wish)).length < 2) * ODDS.bare : 0) +
      (hasDetails && last ? await gainBy(wish, last, own) : 0);
    // A command on a thing of its own is an order, though this screen may not have it yet.
    const isOwnJob = at > 0 && spansOf(wish, 'thing').some(({ lent }) => !lent);
    if (odds > 0 && /^(?:do|on|off)$/.test(wish.kind) && !isOwnJob) doubted.push({ wish, odds, hasDetails });
    else last = [wish, best];
  }
  for (const { wish, odds, hasDetails } of doubted
    .sort((a, b) => b.odds - a.odds)
    .slice(0, reading.wishes.length - 1 - Object.keys(agenda.recast).length)) {
    agenda.recast[wish.start] = hasDetails ? 'more' : 'aside';
    // An order that the program has nothing for looks the same, and must not be dropped unsaid.
    if (!hasDetails && wish.chances.aside + wish.chances.more < SLIPS)
      agenda.doubts.push(`“${wish.text}” was taken for a remark`);
    agenda.chance /= 1 + Math.exp(-odds - 1);
  }
}
