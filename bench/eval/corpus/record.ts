import { hostname } from 'node:os';
import type { Host } from '../../../src/host/host.ts';
import { MINIWOB_TASKS } from '../miniwob/download.ts';
import { miniwobGoal } from '../miniwob/goals.ts';
import { settledView } from '../settle.ts';
import type { Stage } from '../stage/stage.ts';
import { type Arrange, PAGE_SCREENS, PROGRAM_SCREENS } from './screens.ts';
import { Screen, saveScreen } from './store.ts';

/** Enough to meet most tasks' several forms of instruction. */
const MINIWOB_SEEDS = [0, 1, 2];

/** Records the corpus's screens as the product sees them, unpruned. */
export async function recordCorpus(stage: Stage, host: Host, wanted: (name: string) => boolean): Promise<void> {
  const episodes = MINIWOB_TASKS.flatMap((task) =>
    MINIWOB_SEEDS.map((seed): [string, Arrange] => [`${task}.${seed}`, miniwobGoal(task, seed).setUp]),
  );
  const sources = { page: Object.entries(PAGE_SCREENS), program: Object.entries(PROGRAM_SCREENS), miniwob: episodes };
  const local = {
    [stage.desktop.home]: '/home/user',
    [stage.desktop.folder]: '/home',
    [stage.desktop.folder.replace(/.*\//, '')]: 'home',
    [new URL(stage.site.origin).host]: '127.0.0.1:8000',
    [`@${hostname()}`]: '@desktop',
  };
  for (const source of Screen.shape.source.options) {
    for (const [name, arrange] of sources[source].filter(([name]) => wanted(name))) {
      const episode = Screen.shape.episode.safeParse(await stage.prepare(0, arrange)).data;
      const view = await settledView(host);
      const { snapshot: all } = await host.inspect({ reach: 'all' });
      saveScreen({ name, source, now: Date.now(), view, all, episode }, local);
      console.error(`${name}: ${view.items.length} items in view, ${all.items.length} in all`);
    }
  }
}
