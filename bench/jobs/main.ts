/** `npm run jobs`. The method is in docs/evaluation.md. */
import { appendFileSync, mkdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { Command, Option } from 'commander';
import { packageRoot } from '../../src/host/paths.ts';
import { type Attempted, attempt } from './attempt.ts';
import { install } from './install.ts';
import { HELD_OUT, type Job, UNREAD_BATCHES } from './job.ts';
import { batches, loadProgram, programsOf, restraintIn, sliceOf } from './load.ts';
import { attemptPlanned, recordedAnswers } from './planned.ts';
import { isHeldOut, summarise } from './report.ts';
import { attemptTaught, lessons } from './taught.ts';
import { attemptUndone, reversibleJobs } from './undone.ts';
import { wrongVerdicts } from './verdicts.ts';

const command = new Command('npm run jobs --')
  .argument('[names...]', 'programs, or jobs as <program>/<job>; all of the development programs by default')
  .option('--held-out', 'the held-out programs instead, of which only counts are shown')
  .addOption(new Option('--batch <n>', 'the jobs of this batch instead').choices(batches()))
  .option('--verdicts', 'try the checks, with no product')
  .option('--plan <json>', "follow this plan from one program's start, and keep what is then seen")
  .option(
    '--planner <source>',
    "have the product plan: `embedded`, a server's address, `recorded`, or a folder that gets the requests",
  )
  .option('--floor <p>', 'with `--planner`, follow plans down to this confidence', Number)
  .option('--restraint', 'the goals that call for restraint instead, with `--planner`')
  .option('--taught', 'show each job that has a lesson with other values, then ask for it in other words')
  .option('--undone', 'do each reversible job by its reference plan, then undo it')
  .option('--slice <n>', 'only one job of each program, another for each n', Number)
  .option('--verbose', 'show the steps of jobs that pass, too')
  .parse();
const options = command.opts<{
  heldOut?: boolean;
  batch?: string;
  verdicts?: boolean;
  plan?: string;
  planner?: string;
  floor?: number;
  restraint?: boolean;
  taught?: boolean;
  undone?: boolean;
  slice?: number;
  verbose?: boolean;
}>();

const ids = programsOf(options.batch);
const inSet = (id: string) => HELD_OUT.includes(id) === !!options.heldOut;
const names =
  command.args.length > 0
    ? command.args
    : ids.filter((id) => inSet(id) && (!options.restraint || restraintIn(id).length > 0));
if (names.length === 0) command.error('No program is held out: name new ones in job.ts.', { exitCode: 2 });
const chosen = await Promise.all(
  [...new Set(names.map((name) => name.split('/')[0] ?? ''))].map(async (id) => {
    if (!ids.includes(id)) command.error(`There is no program ${id}.`, { exitCode: 2 });
    if (!inSet(id) && !options.verdicts) command.error(`${id} does not go with --held-out as given.`, { exitCode: 2 });
    const loaded = await loadProgram(id, options.batch);
    const program = options.restraint ? { ...loaded, jobs: restraintIn(id) } : loaded;
    const jobs: Job[] = options.plan
      ? [{ id: 'plan', say: 'follow the plan', plan: JSON.parse(options.plan), check() {} }]
      : program.jobs.filter((job) => names.includes(id) || names.includes(`${id}/${job.id}`));
    if (jobs.length === 0) command.error(`No job of ${id} has such a name.`, { exitCode: 2 });
    const isTaken = (job: Job) =>
      (options.slice === undefined || job === sliceOf(id, jobs, options.slice)) &&
      (!options.taught || `${id}/${job.id}` in lessons()) &&
      (!options.undone || reversibleJobs().includes(`${id}/${job.id}`)) &&
      (options.planner !== 'recorded' || `${id}/${job.id}` in recordedAnswers());
    return { id, program, jobs: jobs.filter(isTaken) };
  }),
);
await install(chosen.map(({ program }) => program));

const folder = join(packageRoot, '.cache', 'jobs', `${new Date().toISOString().replace(/:|\..*/g, '')}-${process.pid}`);
mkdirSync(folder, { recursive: true });
const results: Attempted[] = [];
const keepAll = options.verbose || options.plan !== undefined;

// Leaving through `exit` lets the private desktop end its programs, and keeps what was measured so far.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(130));
process.once('exit', () => {
  if (results.length > 1) console.log(`\n${summarise(results)}`);
  console.error(`\nResults, pictures and run folders: ${relative(process.cwd(), folder)}`);
});

for (const { id, program, jobs } of chosen) {
  if (options.verdicts) {
    const wrong = await wrongVerdicts(id, program, jobs, folder);
    console.log(wrong.join('\n') || `${id}: every verdict is right`);
    if (wrong.length > 0) process.exitCode = 1;
    continue;
  }
  for (const job of jobs) {
    const given = [`${id}/${job.id}`, program, job, { folder, keepAll, floor: options.floor }] as const;
    const way = options.taught ? attemptTaught : options.undone ? attemptUndone : attempt;
    const result = await (options.planner ? attemptPlanned(...given, options.planner) : way(...given));
    results.push(result);
    appendFileSync(join(folder, 'results.jsonl'), `${JSON.stringify(result)}\n`);
    if (isHeldOut(result) || UNREAD_BATCHES.includes(options.batch ?? '')) continue;
    const verdict = result.falseDone ? 'FALSE DONE' : (result.failed ?? 'ok');
    console.error(`${result.id}: ${verdict}, ${result.seconds.toFixed(1)} s`);
    if (result.failed || keepAll) console.error(result.trace.map((line) => `    ${line}`).join('\n'));
  }
}
