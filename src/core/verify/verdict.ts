/** The one place that says `done`. */

import type { Attempt, MadeMove } from '../execute/attempt.ts';
import { describeDialog, isWaiting } from '../execute/dialogs.ts';
import type { Miss } from '../execute/miss.ts';
import { checksInWords } from '../plan/in-words.ts';
import { keysOf, type Plan } from '../plan/schema.ts';
import { firstFailure } from './checks.ts';
import { objectionTo } from './objection.ts';

/** A plan whose every step has passed its own check. */
export interface Followed {
  plan: Plan;
  /** What each step was seen to do. */
  evidence: string[];
  /** Why those may still not be the goal met, each as a clause: a planner's guess, a list not read whole. */
  doubts: string[];
  /** The last move that was a step's own. */
  last?: MadeMove;
}

export type Verdict = { outcome: 'done' | 'unverified'; reason: string } | { miss: Miss };

const EVIDENCE_TOLD = 3;

export function verdictOn({ plan, evidence, doubts, last }: Followed, attempt: Attempt): Verdict {
  const { expect = [], unread = [] } = plan;
  const { scene } = attempt;
  const failure = firstFailure(expect, attempt);
  const foreseen = [...expect, ...(plan.steps?.at(-1)?.expect ?? [])];
  const objection = last && objectionTo(last, scene, foreseen);
  if (objection) return { miss: { kind: 'check-failed', text: objection } };
  if (failure) return { miss: { kind: 'check-failed', text: `At the end ${failure.found}.` } };
  const wantsDialog = foreseen.some(({ on, is }) => keysOf(on).role === 'dialog' && is !== 'absent');
  if (attempt.ownDialog && isWaiting(scene) && !wantsDialog)
    return {
      miss: { kind: 'unexpected-dialog', text: `The dialog ${describeDialog(scene)} is waiting for an answer.` },
    };
  const untold = evidence.length - EVIDENCE_TOLD;
  const earlier = untold > 1 ? [`${untold} earlier steps passed their checks`] : evidence.slice(0, Math.max(untold, 0));
  const seen = [...earlier, ...evidence.slice(-EVIDENCE_TOLD), ...(expect.length > 0 ? [checksInWords(expect)] : [])];
  const told = seen.length > 0 ? `Seen: ${seen.join('; ')}.` : undefined;
  const open = [...doubts, ...unread.map((words) => `“${words}” was not understood`)];
  if (open.length === 0) return { outcome: 'done', reason: told ?? 'The screen already shows it.' };
  const place = scene.snapshot.window ? `“${scene.snapshot.window}”` : 'the screen';
  return {
    outcome: 'unverified',
    reason: `${told ? `${told} But` : 'It is not certain:'} ${open.join(', and ')}. Look at ${place} to be sure.`,
  };
}
