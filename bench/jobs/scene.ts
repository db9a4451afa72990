import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { screenshot } from '../../e2e/harness/desktop.ts';
import { createHost, type Host } from '../../src/host/host.ts';
import { Stage } from '../eval/stage/stage.ts';
import type { Job, Program } from './job.ts';

/** Does `work` on a new desktop, since programs leave daemons behind that remember their settings. */
export async function onScene<T>(
  program: Program,
  job: Job | undefined,
  work: (scene: unknown, stage: Stage) => Promise<T>,
): Promise<T> {
  const stage = await Stage.start(program.desktop);
  try {
    const scene = await program.open(stage);
    await job?.second?.(scene, stage);
    return await work(scene, stage);
  } finally {
    await stage.stop();
  }
}

/** The product on the stage's desktop, with `folder` as its home. Unless `settings` say so, it learns nothing. */
export async function withHost<T>(
  stage: Pick<Stage, 'desktop'>,
  folder: string,
  settings: object | undefined,
  work: (host: Host) => Promise<T>,
): Promise<T> {
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, 'settings.json'),
    JSON.stringify({ learnRoutines: false, keepPictures: false, ...settings }),
  );
  const host = createHost({ env: { ...stage.desktop.env, FARTHING_HOME: folder } });
  return work(host).finally(() => host.close());
}

/** Keeps a picture of the desktop, and text beside it. */
export async function keepView(stage: Stage, folder: string, name: string, text?: string): Promise<void> {
  mkdirSync(folder, { recursive: true });
  await screenshot(stage.desktop, join(folder, `${name}.png`));
  if (text !== undefined) writeFileSync(join(folder, `${name}.txt`), text);
}
