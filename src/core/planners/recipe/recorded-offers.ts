/**
 * An offer depends on the machine: which files exist, what is installed, the user's own recipes. So each decision
 * keeps the offers that it was given, and a past step, or a replay, is answered from those alone.
 */

import type { Decision, Situation } from '../decision.ts';
import type { Offer, OfferSource } from './offer.ts';

export interface RecordedOffers {
  /** For the embedded planner. */
  source: OfferSource;
  /** Makes one decision, and adds to it the offers that it was given. */
  during<D extends Decision>(situation: Situation, decide: () => Promise<D>): Promise<D>;
}

function keptFor(decision: Decision | undefined, text: string): Offer[] {
  return (decision?.offers ?? []).filter(({ clause }) => clause === text).map(({ move, p }) => ({ move, p }));
}

/** For one run, whose decisions come one at a time. */
export function recordOffers(live: OfferSource): RecordedOffers {
  let history: Situation['history'] = [];
  let asked = new Map<string, Promise<Offer[]>>();
  return {
    source(clause, situation, progress) {
      const past = history[situation.history.length];
      if (past) return keptFor(past.decision, clause.text);
      const offers = asked.get(clause.text) ?? (async () => live(clause, situation, progress))();
      asked.set(clause.text, offers);
      return offers;
    },
    async during(situation, decide) {
      history = situation.history;
      asked = new Map();
      const decision = await decide();
      const lists = [...asked].map(async ([clause, given]) => (await given).map((offer) => ({ clause, ...offer })));
      const offers = (await Promise.all(lists)).flat();
      return offers.length > 0 ? { ...decision, offers } : decision;
    },
  };
}

export function replayOffers(turns: { now: number; step: number; decision: Decision }[]): RecordedOffers {
  return recordOffers((clause, { now, history }) =>
    keptFor(turns.findLast((turn) => turn.now === now && turn.step === history.length + 1)?.decision, clause.text),
  );
}
