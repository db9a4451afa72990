import type { ObserveOptions } from '../perceive/perceiver.ts';
import { rewritePlan } from '../plan/rewrite.ts';
import type { Course } from './course.ts';

function wordsUnder(keys: string[], course: Course | undefined): string[] {
  if (!course) return [];
  const sought = new Set<string | undefined>();
  rewritePlan(course.planned.plan, (value, { key }) => {
    if (keys.includes(key)) sought.add(typeof value === 'string' ? value : course.values[value.from]);
    return value;
  });
  return [...sought].filter((words) => words !== undefined);
}

/** The words that the plan looks for, so that a wider look can keep their lines of a long document and rows of a long list. */
export function wordsSought(course: Course | undefined): Pick<ObserveOptions, 'sought' | 'rowsSought'> {
  const rowsSought = wordsUnder(['text', 'contains', 'equals', 'name', 'in'], course);
  return { sought: wordsUnder(['text', 'contains'], course), ...(rowsSought.length > 0 && { rowsSought }) };
}
