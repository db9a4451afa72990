/** A job that the product plans, in place of its reference plan. */
import { readFileSync } from 'node:fs';
import { type Attempted, attempt, type Place } from './attempt.ts';
import type { Job, Program } from './job.ts';
import { askingIn, PRICED_AS, replaying, serveReplies } from './recorded-model.ts';

/** Recorded answers of a large model, in the order in which each job asked for them. */
export const recordedAnswers = (): Record<string, string[]> =>
  JSON.parse(readFileSync(new URL('recorded-answers.json', import.meta.url), 'utf8'));

/** `planner` is `embedded`, a server's address, `recorded`, or a folder in which the requests are answered. */
export async function attemptPlanned(
  id: string,
  program: Program,
  job: Job,
  place: Place,
  planner: string,
): Promise<Attempted & { replies?: string[] }> {
  if (planner === 'embedded') return attempt(id, program, job, { ...place, plans: true });
  if (/^https?:/.test(planner)) return attempt(id, program, job, { ...place, plans: true, writer: { url: planner } });
  const model = await serveReplies(
    planner === 'recorded' ? replaying(recordedAnswers()[id] ?? []) : askingIn(planner, id.replace('/', '.')),
  );
  try {
    const result = await attempt(id, program, job, {
      ...place,
      plans: true,
      writer: { url: model.url, model: PRICED_AS },
    });
    return { ...result, replies: model.given };
  } finally {
    model.close();
  }
}
