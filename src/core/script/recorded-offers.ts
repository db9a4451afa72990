/**
 * An offer depends on the machine: which files exist, what is installed, the user's own recipes. So each decision
 * keeps the offers that it was given, and a past step, or a replay, is answered from those alone.
 */
import type { Decider, Decision, Situation } from '../decide/decider.ts';
import type { Offer, OfferSource } from '../decide/offers.ts';
import type { Progress } from '../ports.ts';
import type { Turn } from '../run/record.ts';

export interface RecordedOffers {
  /** For every embedded decider inside the one given to `around`. */
  source: OfferSource;
  around(decider: Decider): Decider;
}

function keptFor(decision: Decision | undefined, text: string): Offer[] {
  return (decision?.offers ?? []).filter(({ clause }) => clause === text).map(({ move, p }) => ({ move, p }));
}

/** For one run, whose decisions come one at a time. */
export function recordOffers(live: OfferSource): RecordedOffers {
  let history: Situation['history'] = [];
  let asked = new Map<string, Promise<Offer[]>>();
  /** The run's own: a routine reads the screen with one that tells nobody. */
  let told: Progress | undefined;
  return {
    source(clause, situation, progress) {
      const past = history[situation.history.length];
      if (past) return keptFor(past.decision, clause.text);
      const offers = asked.get(clause.text) ?? (async () => live(clause, situation, told ?? progress))();
      asked.set(clause.text, offers);
      return offers;
    },
    around: (decider) => ({
      fingerprint: decider.fingerprint,
      async decide(situation, progress) {
        history = situation.history;
        asked = new Map();
        told = progress;
        const decision = await decider.decide(situation, progress);
        const lists = [...asked].map(async ([clause, given]) => (await given).map((offer) => ({ clause, ...offer })));
        const offers = (await Promise.all(lists)).flat();
        return offers.length > 0 ? { ...decision, offers } : decision;
      },
    }),
  };
}

export function replayOffers(turns: Turn[]): RecordedOffers {
  return recordOffers((clause, { now, history }) =>
    keptFor(turns.findLast((turn) => turn.now === now && turn.step === history.length + 1)?.decision, clause.text),
  );
}
