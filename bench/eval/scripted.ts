import { describeMove, type Move } from '../../src/core/act/move.ts';
import type { Host } from '../../src/host/host.ts';
import type { Goal } from './goal.ts';
import { resolveMoves } from './labels.ts';
import { type Bench, begin, problemOf } from './live.ts';
import { type Cause, failedResult, type Result } from './result.ts';

async function find(host: Host, step: string, made: Set<string>): Promise<Move | undefined> {
  for (const reach of ['view', 'all'] as const) {
    const moves = resolveMoves(step, (await host.inspect({ reach })).snapshot);
    // A step that is written twice can mean two like items, or the same key again.
    const move = moves.find(({ item }) => !item || !made.has(item.id)) ?? moves[0];
    if (move) return move;
  }
  return undefined;
}

/**
 * Plays a goal's labelled way with no decider. That tests the goal itself (its check fails before and passes after), and
 * shows what perception and the verbs allow at best.
 */
export async function playGoal(bench: Bench, set: string, goal: Goal, variant: number): Promise<Result> {
  const base = { set, id: goal.id, skills: goal.skills, goal: '' };
  const trace: string[] = [];
  const failed = (cause: Cause, why: string) => ({ ...failedResult(base, cause, why), trace: [...trace, `✗ ${why}`] });
  let doing: Cause = 'the set-up failed';
  try {
    const trial = await begin(bench, goal, variant);
    base.goal = trial.say;
    const steps = trial.moves.filter((step) => !step.startsWith('?'));
    if (steps.length > 0 && !trial.answer && (await problemOf(trial, [])) === null) {
      return failed(doing, 'The check passes before anything is done.');
    }
    doing = 'the run ended in an error';
    const made = new Set<string>();
    for (const step of steps) {
      const move = await find(bench.host, step, made);
      if (!move) return failed('the right item was not in the snapshot', step);
      const { verb, item, value } = move;
      if (item) made.add(item.id);
      const effect = await bench.host.act({ verb, id: item?.id, value: value ?? undefined, yes: true });
      trace.push(`  ${describeMove(move)} → ${effect.effect} ${effect.reason ?? effect.changes[0] ?? ''}`);
    }
    const problem = await problemOf(trial);
    if (problem) return failed('a right move did not take', problem);
    return { ...failed(doing, ''), success: true, outcome: 'done', cause: null, trace, steps: steps.length };
  } catch (error) {
    return failed(doing, (error as Error).message);
  }
}
