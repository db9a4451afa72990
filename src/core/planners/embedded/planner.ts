/**
 * The planner that needs no key. It reads the goal by rules, so it plans for the screen in front and foresees the rest.
 * `read` cuts the goal into clauses, `propose` offers ways to carry one out, `ground` scores them against `none`,
 * `detours` looks elsewhere when nothing fits, `progress` folds the history, and `plan` words the best way as a step.
 * Polarity, numbers, names, dates and order are computed, because embeddings blur exactly those. Moves that do the same
 * are merged, since twins would split the vote.
 */

import { type Progress, progressOf } from '../../ports.ts';
import type { Situation } from '../decision.ts';
import type { Look, Planned, PlanRequest } from '../planner.ts';
import type { OfferSource } from '../recipe/offer.ts';
import { type Candidate, candidatesOf } from './candidates.ts';
import { deliberate, type Means } from './deliberate.ts';
import type { Encoder } from './encoder.ts';
import { type Model, TRAINED } from './ground/model.ts';
import { foresee } from './plan/foresee.ts';
import { plannedOf } from './plan/planned.ts';
import { unreadIn } from './plan/unread.ts';
import { agendaOf, HistoryFold, orderOf } from './progress/fold.ts';
import type { Clause } from './read/clause.ts';

export interface EmbeddedOptions {
  encoder: Encoder | null;
  offers?: OfferSource[];
  /** Other weights than the committed ones, for training. */
  model?: Model;
}

/** The part of the goal that has not been carried out. `nowhere`: nothing on the screen leads toward it. */
export interface OpenClause {
  index: number;
  clause: Clause;
  nowhere: boolean;
}

export interface EmbeddedPlanner {
  /** Names the weights and the encoder, for the record. */
  readonly fingerprint: string;
  plan(request: PlanRequest, progress: Progress): Promise<Planned | Look>;
  /** Every move that can be made on the situation's snapshot, best first, for a model to choose among. */
  candidates(situation: Situation, progress?: Progress): Promise<Candidate[]>;
  openClause(situation: Situation, progress: Progress): Promise<OpenClause | undefined>;
}

const WORDS_ONLY = 'The sentence model is not on this machine, so goals are matched by their words and synonyms only.';

export function createEmbeddedPlanner({ encoder, offers = [], model = TRAINED }: EmbeddedOptions): EmbeddedPlanner {
  const fold = new HistoryFold(model.weights);
  const told = new WeakSet<Progress>();

  async function consider(situation: Situation, progress: Progress, searched = false) {
    const withoutMeaning = () => {
      if (!told.has(progress)) progress.notice(WORDS_ONLY);
      told.add(progress);
    };
    const means: Means = { encoder, offers, progress, withoutMeaning, searched };
    const agenda = agendaOf(situation);
    const order = orderOf(agenda, situation.history.length);
    const start = fold.view(situation, agenda, await fold.fold(situation, agenda, means));
    const finding = await deliberate(start, order, means);
    return { finding, order, view: { ...start, ledger: finding.ledger } };
  }

  return {
    fingerprint: `embedded ${model.hash} ${encoder?.fingerprint ?? 'words only'}`,
    async plan({ situation, current, rest, miss }, progress) {
      const searched = miss !== undefined && current?.tentative === true;
      const { finding, view, order } = await consider(situation, progress, searched);
      if (finding.kind === 'look') return { look: true };
      const planned = plannedOf(finding, view, model, searched);
      const [first] = planned.plan.steps ?? [];
      const isAsForeseen = JSON.stringify(first) === JSON.stringify(rest[0]);
      const later = !first ? [] : isAsForeseen ? rest.slice(1) : await foresee(finding, view, order);
      const unread = unreadIn(view);
      return {
        ...planned,
        plan: { ...planned.plan, ...(first && { steps: [first, ...later] }), ...(unread.length > 0 && { unread }) },
      };
    },
    async candidates(situation, progress = progressOf()) {
      const { finding, view, order } = await consider(situation, progress);
      return candidatesOf(finding, view, order);
    },
    async openClause(situation, progress) {
      const { finding, view } = await consider(situation, progress);
      const index =
        finding.kind === 'stuck'
          ? finding.task.index
          : finding.kind === 'move'
            ? (finding.contest.entries[0]?.proposal.clause ?? -1)
            : -1;
      const clause = view.clauses[index];
      return clause && { index, clause, nowhere: finding.kind === 'stuck' };
    },
  };
}
