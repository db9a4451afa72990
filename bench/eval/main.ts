/** `npm run eval`. The method is in docs/evaluation.md. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { createHost, type Host } from '../../src/host/host.ts';
import { packageRoot } from '../../src/host/paths.ts';
import { askingIn, PRICED_AS, serveReplies } from '../jobs/recorded-model.ts';
import { loadLabelled } from './corpus/load.ts';
import { recordCorpus } from './corpus/record.ts';
import type { Goal } from './goal.ts';
import { loadGoals } from './goals/load.ts';
import { type Bench, runGoal } from './live.ts';
import { miniwobGoals } from './miniwob/goals.ts';
import { decideOffline } from './offline.ts';
import { readOptions } from './options.ts';
import { REPEATS } from './report/summary.ts';
import { describeResult, passed, writeReport } from './report/write.ts';
import type { Result } from './result.ts';
import { playGoal } from './scripted.ts';
import { Stage } from './stage/stage.ts';

const options = readOptions();
const folder = join(packageRoot, '.cache', 'eval', `${new Date().toISOString().replace(/:|\..*/g, '')}-${process.pid}`);
const results: Result[] = [];
// Only `auto` follows routines and asks a model.
const decider = options.repeat || options.planner ? 'auto' : options.decider;

/** The run under way, which its requests to a model are named after. */
const asking = { name: '', calls: 0 };

function isWanted(name: string, skills: string[] = []): boolean {
  return options.only?.some((only) => name.startsWith(only) || skills.includes(only)) ?? true;
}

function keep(result: Result): void {
  results.push(result);
  const withTrace = !passed(result) || !!options.verbose;
  if (withTrace || result.set !== 'offline') console.error(describeResult(result, withTrace));
}

/** The product, with this evaluation's folder as its home. Routines are learned only when repeats are measured. */
async function withHost(env: NodeJS.ProcessEnv, work: (host: Host) => Promise<void>): Promise<void> {
  mkdirSync(folder, { recursive: true });
  const { planner } = options;
  const model = planner
    ? await serveReplies((request) => askingIn(planner, asking.name)(request, asking.calls++))
    : undefined;
  const writer = model && { provider: 'custom', url: model.url, model: PRICED_AS, timeoutSeconds: 600 };
  const settings = { learnRoutines: !!options.repeat, retentionMegabytes: 10_000, writer };
  writeFileSync(join(folder, 'settings.json'), JSON.stringify(settings));
  const host = createHost({ env: { ...env, FARTHING_HOME: folder } });
  await work(host).finally(() => host.close().then(model?.close));
}

async function onDesktop(work: (bench: Bench) => Promise<void>): Promise<void> {
  const stage = await Stage.start();
  await withHost(stage.desktop.env, (host) => work({ stage, host, decider })).finally(() => stage.stop());
}

async function runOffline(host: Host): Promise<void> {
  await host.settings.loadProtections();
  const decider = await host.deciders.embedded();
  for (const example of loadLabelled()) if (isWanted(example.screen)) keep(await decideOffline(decider, example));
}

async function runLive(): Promise<void> {
  const chosen: [string, Goal][] = [];
  for (const set of options.set.filter((name) => name !== 'offline')) {
    const goals = set === 'miniwob' ? miniwobGoals(options.firstSeed, options.seeds) : await loadGoals(set);
    for (const goal of goals) if (isWanted(goal.id, goal.skills)) chosen.push([set, goal]);
  }
  if (chosen.length === 0) return;
  const attempt: typeof runGoal = async (bench, set, goal, variant) => {
    Object.assign(asking, { name: `${goal.id}.${variant}`, calls: 0 });
    const result = await (options.scripted ? playGoal : runGoal)(bench, set, goal, variant);
    return { ...result, calls: asking.calls };
  };
  await onDesktop(async (bench) => {
    for (const [set, goal] of chosen) {
      const result = await attempt(bench, set, goal, 0);
      keep(result);
      // A goal that took no move, or was rightly left undone, leaves nothing to learn.
      const learned = result.success && result.outcome === 'done' && result.steps > 0;
      if (options.repeat && learned && set !== 'miniwob')
        keep(await attempt(bench, options.scripted ? set : REPEATS, goal, 1));
    }
  });
}

// Leaving through `exit` lets the private desktop end its programs, and keeps what was measured so far.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(130));
process.once('exit', () => {
  if (results.length === 0) return;
  console.log(`\n${writeReport(folder, results)}`);
  console.error(`\nResults, plot and run folders: ${relative(process.cwd(), folder)}`);
});

if (options.record) {
  await onDesktop(({ stage, host }) => recordCorpus(stage, host, isWanted));
} else {
  if (options.set.includes('offline')) await withHost(process.env, runOffline);
  await runLive();
  if (results.length === 0) {
    console.error('No goal matches --set and --only.');
    process.exitCode = 2;
  }
}
