/** A job that is shown once with other values, and then asked for in other words. See docs/benchmarks.md. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tool } from '../../e2e/harness/desktop.ts';
import { messageOf } from '../../src/core/errors.ts';
import { placesOf } from '../../src/core/execute/match/names.ts';
import { rewritePlan } from '../../src/core/plan/rewrite.ts';
import type { Plan } from '../../src/core/plan/schema.ts';
import { routineInWords } from '../../src/core/planners/routine/in-words.ts';
import { settledView } from '../eval/settle.ts';
import type { Stage } from '../eval/stage/stage.ts';
import { type Attempted, attempt, notSetUp, type Place } from './attempt.ts';
import { demonstrate } from './demonstrator.ts';
import type { Job, Program } from './job.ts';
import { keepView, onScene, withHost } from './scene.ts';

interface Lesson {
  show: string;
  /** For each of the job's own values, the one that it is shown with. */
  values: Record<string, string>;
  again: string;
}

/** Model-written. The author of `again` saw only `show` and `values`. */
export const lessons = (): Record<string, Lesson> =>
  JSON.parse(readFileSync(new URL('lessons.json', import.meta.url), 'utf8'));

function withValues(plan: Plan, values: Lesson['values']): Plan {
  const swapped = (text: string, [first, ...rest]: [string, string][]): string => {
    const at = first && placesOf(first[0], text).find((place) => text.startsWith(first[0], place));
    if (!first || at === undefined) return first ? swapped(text, rest) : text;
    return swapped(text.slice(0, at), rest) + first[1] + swapped(text.slice(at + first[0].length), [first, ...rest]);
  };
  const longestFirst = Object.entries(values).sort((a, b) => b[0].length - a[0].length);
  return rewritePlan(plan, (value) => (typeof value === 'string' ? swapped(value, longestFirst) : value));
}

async function moveWindow(stage: Stage): Promise<void> {
  await tool(stage.desktop, 'wmctrl', '-r', ':ACTIVE:', '-b', 'remove,maximized_vert,maximized_horz');
  await tool(stage.desktop, 'xdotool', 'getactivewindow', 'windowmove', '--relative', '37', '23');
}

export async function attemptTaught(id: string, program: Program, job: Job, place: Place): Promise<Attempted> {
  const { show, values, again } = lessons()[id] as Lesson;
  const name = id.replace('/', '.');
  const folder = join(place.folder, name);
  const shown = await onScene(program, job, (_scene, stage) =>
    withHost(stage, folder, undefined, async (host) => {
      await settledView(host);
      const showing = await host.teach(show);
      const taught = showing.taught.catch(messageOf);
      await withHost(stage, join(folder, 'hands'), undefined, (hands) =>
        demonstrate(withValues(job.plan, values), stage, hands),
      )
        .catch(async (error) => {
          await keepView(stage, place.folder, `${name}.showing`);
          throw error;
        })
        .finally(showing.finish);
      const lesson = await taught;
      if (typeof lesson === 'string') return [lesson];
      await host.keep(lesson.routine);
      return [
        ...Object.values(routineInWords(lesson.routine, 'linux')).flat(),
        ...lesson.gaps.map((gap) => `left out: ${gap}`),
        `again: ${again}`,
      ];
    }),
  ).catch((error: Error) => error);
  if (shown instanceof Error) return notSetUp(id, shown);
  const moved = {
    ...job,
    say: again,
    second: (scene: unknown, stage: Stage) => Promise.resolve(job.second?.(scene, stage)).then(() => moveWindow(stage)),
  };
  const result = await attempt(id, program, moved, { ...place, folder, plans: true });
  const failed = result.by === 'routine' ? result.failed : 'not recognised';
  return { ...result, failed, trace: [...shown, ...result.trace] };
}
