/** What the history says of a run, as far as the ladder needs it. */
import { moveKey } from '../../act/move.ts';
import type { Choice, PastStep, Situation } from '../decision.ts';
import { triedHere } from './briefing.ts';

const madeMoves = ({ history }: Situation) => history.filter(({ choice }) => !choice.reaches);
const cameToNothing = ({ effect }: PastStep) => effect.effect !== 'changed' && !effect.verified;

/** No model's word makes a goal met whose last move was not seen to work. */
export function lastMoveFailed(situation: Situation): boolean {
  const { history } = situation;
  const last = history.findLastIndex(({ choice }) => choice.move.verb !== 'wait');
  return last >= 0 && history.slice(last).every(cameToNothing);
}

/** Whether the run would be stopped as stalled, were this move made. */
export function wouldStall(choice: Choice, situation: Situation): boolean {
  if (choice.kind !== 'move' || choice.move.verb === 'wait') return false;
  const made = madeMoves(situation);
  const { serves } = choice;
  const fresh = serves?.as === 'goal' && !made.some((step) => step.choice.serves?.clause === serves.clause);
  if (!fresh && made.length >= 2 && made.slice(-2).every(cameToNothing)) return true;
  const again = ({ choice: past }: PastStep) =>
    moveKey(past.move) === moveKey(choice.move) && past.serves?.clause === serves?.clause;
  return made.filter(again).length >= 2 && triedHere(situation).filter(again).length >= 2;
}
