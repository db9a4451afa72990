import { rewritePlan } from '../plan/rewrite.ts';
import type { Course } from './course.ts';

/** The words that the plan looks for inside a text, so that a wider look can keep their lines of a long document. */
export function wordsSought(course: Course | undefined): string[] {
  if (!course) return [];
  const sought = new Set<string | undefined>();
  rewritePlan(course.planned.plan, (value, { key }) => {
    if (key === 'text' || key === 'contains') sought.add(typeof value === 'string' ? value : course.values[value.from]);
    return value;
  });
  return [...sought].filter((words) => words !== undefined);
}
