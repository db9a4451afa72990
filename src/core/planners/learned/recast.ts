/** The tagger does not know what the program can do. What it took for an order, and nothing is for, may be none. */

import { spansOf } from '../../reader/reading.ts';
import type { Desk } from './desk.ts';
import { oddsOfConcept } from './further.ts';
import { understand } from './ranker.ts';
import { waysFor } from './ways.ts';

/** The tagger is wrong at least this often, however sure it is. */
const SLIPS = 0.06;
/** A concept that is not in sight counts for this much less, in log odds. */
const UNSEEN = 2.5;

/** Changes the agenda. At least one order is left. */
export async function recast(desk: Desk): Promise<void> {
  const { reading, agenda, language } = desk;
  const doubted = [];
  for (const [at, wish] of reading.wishes.entries()) {
    if (!/^(?:do|on|off)$/.test(wish.kind) || reading.wishes.length < 2) continue;
    const understood = await understand({ ...wish, around: wish.text }, language);
    const [best] = await waysFor(understood, { ...desk, agenda: { ...agenda, at } });
    const other = SLIPS + (1 - SLIPS) * (wish.chances.aside + wish.chances.more);
    const served = Math.max(best?.odds ?? -Infinity, oddsOfConcept(understood.recalled) - UNSEEN);
    const odds = Math.log(other / (1 - other)) - 1.5 * served;
    const hasDetails = at > 0 && spansOf(wish, 'value', 'place').some(({ lent }) => !lent);
    if (odds + Number(hasDetails) * 2 > 0) doubted.push({ wish, odds: odds + Number(hasDetails) * 2, hasDetails });
  }
  for (const { wish, odds, hasDetails } of doubted
    .sort((a, b) => b.odds - a.odds)
    .slice(0, reading.wishes.length - 1)) {
    agenda.recast[wish.start] = hasDetails ? 'more' : 'aside';
    // An order that the program has nothing for looks the same, and must not be dropped unsaid.
    if (!hasDetails) agenda.doubts.push(`“${wish.text}” was taken for a remark`);
    agenda.chance /= 1 + Math.exp(-odds - 1);
  }
}
