export { followRoutines, routineFor } from './follow.ts';
export { learnRoutine } from './learn.ts';
export { matchGoal } from './match.ts';
