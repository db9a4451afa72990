import { withMeaning } from '../../../src/core/planners/embedded/deliberate.ts';
import type { Encoder } from '../../../src/core/planners/embedded/encoder.ts';
import { movesFor } from '../../../src/core/planners/embedded/ground/clause-moves.ts';
import { type FeatureName, PRIORS } from '../../../src/core/planners/embedded/ground/features.ts';
import { choiceOf } from '../../../src/core/planners/embedded/plan/planned.ts';
import { agendaOf, HistoryFold } from '../../../src/core/planners/embedded/progress/fold.ts';
import { EMPTY } from '../../../src/core/planners/embedded/progress/ledger.ts';
import { taskOf } from '../../../src/core/planners/embedded/propose/commit.ts';
import { progressOf } from '../../../src/core/ports.ts';
import { type Example, isRight, situationOf } from '../../eval/corpus/load.ts';
import type { Lesson } from '../fit.ts';

export type PlannerLesson = Lesson<FeatureName> & { family: string };

/** Rivals this far under the best have no say in the loss, and leaving them out makes training quick. */
const HOPELESS = 9;
const MISREAD = -2.5;

/** The choice that an example's first instruction puts to the scorer; null when the labelled move is a later clause's. */
export async function lessonOf(example: Example, encoder: Encoder): Promise<PlannerLesson | null> {
  const situation = situationOf(example, 'all');
  const agenda = agendaOf(situation);
  if (agenda.clauses.length === 0) return null;
  const withoutMeaning = () => {
    throw new Error('Training needs the sentence model: run `npm run setup`.');
  };
  const first = taskOf(
    new HistoryFold(PRIORS).view(situation, agenda, EMPTY),
    agenda.clauses.findIndex(({ remark }) => !remark),
  );
  const { lead, proposals } = movesFor(
    await withMeaning(first, { encoder, offers: [], progress: progressOf(), withoutMeaning }),
  );
  const right = proposals.filter((proposal) => isRight(example, choiceOf(proposal)));
  const passedOver = right.length === 0 && (agenda.clauses.length > 1 || (lead && !lead.move));
  // Selecting a row to look further is no mistake, even on the way to a stop.
  if (right.length === 0 && lead?.as === 'search') return null;
  if (proposals.length === 0 || (passedOver && example.expected.kind !== 'none')) return null;
  // A right move that scores this low was misread, and fitting it would only make the scorer lax.
  if (right.length > 0 && right.every(({ score }) => score < MISREAD)) return null;
  // Proposals for other words of the clause, such as a form's other values, are not wrong for not being first.
  const claimed = new Set(right.flatMap(({ claims }) => claims));
  const top = Math.max(0, ...proposals.map(({ score }) => score));
  const rivals = proposals.filter(
    (proposal) =>
      right.includes(proposal) ||
      (proposal.score > top - HOPELESS && (right.length === 0 || proposal.claims.some((at) => claimed.has(at)))),
  );
  return {
    family: example.family,
    rivals: rivals.map((rival) => ({ features: rival.features, key: rival.key, right: right.includes(rival) })),
  };
}
