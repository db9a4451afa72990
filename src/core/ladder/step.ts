import type { Choice, Decision, Situation } from '../decide/decider.ts';
import { type EmbeddedDecider, readGoal } from '../decide/index.ts';
import type { Tab } from './meter.ts';

/** What every rung is given of one decision. */
export interface Step {
  situation: Situation;
  tab: Tab;
  embedded: EmbeddedDecider;
  floor: number;
}

export const choiceOf = (decision: Decision): Choice => decision.options[0].choice;

/** A move that only looks for the way: nothing on the screen fits the goal. */
export function searches(decision: Decision): boolean {
  const choice = choiceOf(decision);
  return choice.kind === 'move' && choice.serves?.as === 'search' && choice.move.verb !== 'wait';
}

/** A search with no lead: it scrolls or opens things in the hope of something that fits. */
export async function gropes({ embedded, situation, tab }: Step, local: Decision): Promise<boolean> {
  const verdict = searches(local) ? await embedded.explain(situation, tab.progress) : null;
  return verdict?.kind === 'move' && Boolean(verdict.contest.entries[0]?.proposal.features.blindSearch);
}

/** For a model that gives words, and no chances. */
export function stated(choice: Choice, decidedBy: Decision['decidedBy'], confidence: number, reason: string): Decision {
  const rest: Decision['options'][number][] =
    choice.kind === 'none' ? [] : [{ choice: { kind: 'none' }, p: 1 - confidence }];
  const p = choice.kind === 'none' ? 1 : confidence;
  return { options: [{ choice, p }, ...rest], confidence, confidenceKind: 'stated', decidedBy, reason, calls: [] };
}

/** What a model's word counts for once code has checked it: enough to act on, and under what counts as sure. */
export const TAKEN_ON_TRUST = 0.7;

/** The part of the goal that the embedded decider could not carry out. */
export async function openClause({ embedded, situation, tab }: Step, local: Decision) {
  const choice = choiceOf(local);
  if (choice.kind === 'move' && choice.serves) {
    const clause = readGoal(situation.goal).clauses[choice.serves.clause];
    return clause && { index: choice.serves.clause, clause };
  }
  const verdict = await embedded.explain(situation, tab.progress);
  return verdict.kind === 'stuck' ? { index: verdict.task.index, clause: verdict.task.clause } : undefined;
}
