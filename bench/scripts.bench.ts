/** Five jobs by recipe, and again in the app's window with the script layer off. */
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { openProgram } from '../e2e/harness/desktop.ts';
import { ScriptStage } from '../e2e/script/stage.ts';
import { settledView } from './eval/settle.ts';
import { median } from './perception/rig.ts';

const ROUNDS = 5;
const stage = await ScriptStage.start();
const has = (name: string) => existsSync(stage.path(name));

interface Job {
  goal: string;
  setUp(): Promise<{ close(): Promise<void> }>;
  met(): boolean | Promise<boolean>;
}

function files() {
  for (const folder of ['Documents', '.local/share/Trash'])
    rmSync(stage.path(folder), { recursive: true, force: true });
  mkdirSync(stage.path('Documents/Archive'), { recursive: true });
  for (const name of ['budget.csv', 'notes.txt', 'report.txt']) stage.write(`Documents/${name}`);
  return openProgram(stage.desktop, ['pcmanfm', stage.path('Documents')], /^Documents$/);
}

const JOBS: Job[] = [
  { goal: 'make a new folder called Invoices', setUp: files, met: () => has('Documents/Invoices') },
  {
    goal: 'rename report.txt to summary.txt',
    setUp: files,
    met: () => has('Documents/summary.txt') && !has('Documents/report.txt'),
  },
  {
    goal: 'move notes.txt into Archive',
    setUp: files,
    met: () => has('Documents/Archive/notes.txt') && !has('Documents/notes.txt'),
  },
  { goal: 'move budget.csv to the trash', setUp: files, met: () => has('.local/share/Trash/files/budget.csv') },
  {
    goal: 'skip to the next track',
    setUp: () => stage.player(['Prelude', 'Nocturne']),
    met: async () => (await stage.playerSays('Metadata')).includes('Nocturne'),
  },
];

/** Null when the job was not done, or not in the way that was asked for. */
async function attempt({ goal, setUp, met }: Job, scripted: boolean) {
  await stage.host.scripts.priority.allow('*', scripted);
  const opened = await setUp();
  await settledView(stage.host);
  if (await met()) throw new Error(`'${goal}' is met before it starts.`);
  const start = performance.now();
  const { end, steps, log } = await stage.run(goal, { yes: true, maxSteps: 12 });
  const ms = performance.now() - start;
  const worked =
    end.outcome === 'done' && (await met()) && steps.every(({ layer }) => (layer === 'script') === scripted);
  if (!worked) console.error(`'${goal}' failed by ${scripted ? 'script' : 'clicks'}:\n${log}`);
  await opened.close();
  return worked ? { steps: steps.length, ms } : null;
}

async function measure(job: Job, scripted: boolean) {
  const done = [];
  for (let round = 0; round < ROUNDS; round++)
    done.push(...[await attempt(job, scripted)].filter((one) => one !== null));
  const [steps, ms] = [median(done.map((one) => one.steps)), median(done.map((one) => one.ms))];
  const figures = done.length > 0 ? `${steps} | ${Math.round(ms)} ms` : '– | –';
  return { ms, cells: `${done.length} of ${ROUNDS} | ${figures}` };
}

try {
  // The first run of each kind loads the decider and the recipes.
  for (const scripted of [true, false]) await attempt(JOBS[0], scripted);
  console.log('| Goal | By script: done | Steps | Time | By clicks: done | Steps | Time | Clicks ÷ script |');
  console.log('|---|---|---|---|---|---|---|---|');
  for (const job of JOBS) {
    const [script, clicks] = [await measure(job, true), await measure(job, false)];
    const ratio = clicks.ms / script.ms;
    console.log(`| ${job.goal} | ${script.cells} | ${clicks.cells} | ${ratio ? `${ratio.toFixed(1)}×` : '–'} |`);
  }
  console.log(`
Medians of the runs that ended \`done\` and passed a check from outside. Each is a whole run in a warm process, from the
goal's words to its end, with PCManFM or VLC freshly opened in front. "By clicks" is the same goal with recipes turned
off, so the embedded planner uses the window's controls, menus and keys. Under root VLC is started as another user, and
has no tree.`);
} finally {
  await stage.stop();
}
