import { type Progress, progressOf } from '../ports.ts';
import { type Candidate, candidatesOf } from './candidates.ts';
import type { Decider, Situation } from './decider.ts';
import { deliberate, type Means, type Verdict } from './deliberate.ts';
import type { Encoder } from './encoder.ts';
import { type Model, TRAINED } from './ground/model.ts';
import type { OfferSource } from './offers.ts';
import { decisionOf } from './verdict.ts';
import { agendaOf, Folder, orderOf } from './verify/fold.ts';

export interface EmbeddedOptions {
  encoder: Encoder | null;
  offers?: OfferSource[];
  /** Other weights than the committed ones, for training. */
  model?: Model;
}

export interface EmbeddedDecider extends Decider {
  /** Every move that can be made on the situation's snapshot, best first, for another decider to choose among. */
  candidates(situation: Situation, progress?: Progress): Promise<Candidate[]>;
  /** The reasoning behind a decision, with each proposal's features. */
  explain(situation: Situation, progress?: Progress): Promise<Verdict>;
}

const WORDS_ONLY = 'The sentence model is not on this machine, so goals are matched by their words and synonyms only.';

export function createEmbeddedDecider({ encoder, offers = [], model = TRAINED }: EmbeddedOptions): EmbeddedDecider {
  const folder = new Folder(model.weights);
  const told = new WeakSet<Progress>();

  async function consider(situation: Situation, progress: Progress) {
    const withoutMeaning = () => {
      if (!told.has(progress)) progress.notice(WORDS_ONLY);
      told.add(progress);
    };
    const means: Means = { encoder, offers, progress, withoutMeaning };
    const agenda = agendaOf(situation);
    const order = orderOf(agenda, situation.history.length);
    const outlook = folder.outlook(situation, agenda, await folder.fold(situation, agenda, means));
    const verdict = await deliberate(outlook, order, means);
    return { verdict, order, outlook: { ...outlook, ledger: verdict.ledger } };
  }

  return {
    fingerprint: `embedded ${model.hash} ${encoder?.fingerprint ?? 'words only'}`,
    async decide(situation, progress) {
      const { verdict, outlook } = await consider(situation, progress);
      return decisionOf(verdict, outlook, model);
    },
    async candidates(situation, progress = progressOf()) {
      const { verdict, outlook, order } = await consider(situation, progress);
      return candidatesOf(verdict, outlook, order);
    },
    explain: async (situation, progress = progressOf()) => (await consider(situation, progress)).verdict,
  };
}
