/** All that a run needs and a lone `observe` or `act` does not, so that it can be loaded as one. */

export { createEmbeddedPlanner } from '../planners/embedded/planner.ts';
export { openingOf } from '../planners/embedded/read/opening.ts';
export { likeRoutines } from '../planners/model/nearest.ts';
export { matchGoal } from '../planners/routine/match.ts';
export { isFor, routineFor } from '../planners/routine/planner.ts';
export { templateOf } from '../planners/routine/slots.ts';
export { createSight } from '../planners/vision/sight.ts';
export { createFollower } from './follower.ts';
export { routineFrom } from './lesson.ts';
