import { problemOf } from '../eval/live.ts';
import type { Job, Program } from './job.ts';
import { keepView, onScene } from './scene.ts';

/** Tries the checks with no product, and gives a line for each that has the wrong verdict. */
export async function wrongVerdicts(id: string, program: Program, jobs: Job[], folder: string): Promise<string[]> {
  const wrong: string[] = [];
  const changed = await onScene(program, undefined, async (scene, stage) => {
    await keepView(stage, folder, id);
    return problemOf({ check: () => program.untouched(scene, stage) });
  });
  if (changed !== null) wrong.push(`${id}: it is not untouched at the start: ${changed}`);

  const left = jobs.filter(({ check }) => check);
  // Jobs share a scene until a check closes the program, or one needs a second.
  for (let first = left[0]; first; first = left[0]) {
    await onScene(program, first, async (scene, stage) => {
      const windows = (await stage.windows()).length;
      do {
        const job = left.shift() as Job;
        const problem = await problemOf({ check: () => job.check?.(scene, stage) }, []);
        if (problem === null) wrong.push(`${id}/${job.id}: its check passes with nothing done`);
      } while (left[0] && !left[0].second && (await stage.windows()).length === windows);
    });
  }

  for (const job of jobs.filter(({ unaided }) => unaided)) {
    const problem = await onScene(program, job, async (scene, stage) => {
      await job.unaided?.(scene, stage);
      await keepView(stage, folder, `${id}.${job.id}`);
      return problemOf({ check: () => job.check?.(scene, stage) });
    }).catch(({ message }: Error) => message);
    if (problem !== null) wrong.push(`${id}/${job.id}: its check fails when the job is done unaided: ${problem}`);
  }
  return wrong;
}
