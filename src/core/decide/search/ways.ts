import type { Move } from '../../act/move.ts';
import { propose } from '../propose.ts';
import type { Gain, Task } from '../task.ts';

export const guided = (task: Task, move: Move, preference: number, gain: Gain = {}) =>
  propose(task, move, { guidedSearch: 1, preference }, gain, 'search');
export const blind = (task: Task, move: Move, preference: number, gain: Gain = {}) =>
  propose(task, move, { blindSearch: 1, preference }, gain, 'search');
