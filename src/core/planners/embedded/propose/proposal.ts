import { type Move, moveKey } from '../../../act/move.ts';
import { type Features, scoreOf } from '../ground/features.ts';
import type { Achievement, Proposal, Task } from '../task.ts';

/** A proposal that stands for the whole clause, and so rivals every other that does. */
export function propose(
  task: Task,
  move: Move | null,
  features: Features,
  achieves: Achievement,
  as: Proposal['as'] = 'goal',
): Proposal {
  const key = move ? moveKey(move) : `already ${achieves.reads ?? ''}`;
  return {
    clause: task.index,
    move,
    as,
    features,
    score: scoreOf(features, task.weights),
    claims: [-1],
    key,
    achieves,
  };
}

/** Carries out the clause and accounts for all its words. */
export function whole({ clause }: Task): Achievement {
  return { acts: true, spends: [...clause.verb, ...clause.words, ...clause.borrowed].map(({ at }) => at) };
}
