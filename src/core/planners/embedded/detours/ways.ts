import type { Move } from '../../../act/move.ts';
import { propose } from '../propose/proposal.ts';
import type { Achievement, Task } from '../task.ts';

export const guided = (task: Task, move: Move, preference: number, achieves: Achievement = {}) =>
  propose(task, move, { guidedSearch: 1, preference }, achieves, 'search');
export const blind = (task: Task, move: Move, preference: number, achieves: Achievement = {}) =>
  propose(task, move, { blindSearch: 1, preference }, achieves, 'search');
