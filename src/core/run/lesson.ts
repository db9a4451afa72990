import { generalised, infers, type Lesson } from '../planners/routine/generalise.ts';
import { learnRoutine } from '../planners/routine/learn.ts';
import { escapeTemplate, type Routine } from '../planners/routine/routine.ts';
import type { Course } from './course.ts';

/** Null when the run teaches nothing. */
export function routineFrom({ planned, passed, computed, byModel }: Course, lesson: Lesson): Routine | null {
  if (computed || planned.computed || passed.length === 0) return null;
  const followed = { ...planned.plan, steps: passed };
  const plan = byModel > 0 ? generalised(followed, lesson) : followed;
  if (!plan) return null;
  const routine = learnRoutine(lesson.goal, plan, lesson.snapshot, lesson.history);
  if (byModel === 0 || !infers(plan, lesson)) return routine;
  return { ...routine, goal: escapeTemplate(lesson.goal), slots: [], plan, choices: undefined, keyed: undefined };
}
