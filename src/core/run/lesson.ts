import { generalised, type Lesson } from '../planners/routine/generalise.ts';
import { learnRoutine } from '../planners/routine/learn.ts';
import type { Routine } from '../planners/routine/routine.ts';
import type { Course } from './course.ts';

/** Null when the run teaches nothing. */
export function routineFrom({ planned, passed, computed, byModel }: Course, lesson: Lesson): Routine | null {
  if (computed || planned.computed || passed.length === 0) return null;
  const followed = { ...planned.plan, steps: passed };
  const plan = byModel > 0 ? generalised(followed, lesson) : followed;
  return plan && learnRoutine(lesson.goal, plan, lesson.snapshot, lesson.history);
}
