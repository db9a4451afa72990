/** Runs with a random fault at a random moment. FARTHING_RUNS and FARTHING_SEED change how many, and which. */
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { type Attempt, DIGITS, FAULTS, type Injected, Rig } from '../e2e/faults/rig.ts';
import { messageOf } from '../src/core/errors.ts';

type Name = keyof typeof FAULTS;

const RUNS = Number(process.env.FARTHING_RUNS ?? 200);
const SEED = Number(process.env.FARTHING_SEED ?? 1);
const HANG_MS = 60_000;
/** These are noticed only when a deadline passes, so they are drawn less often. */
const SLOW: Name[] = ['the target freezes', 'the helper hangs'];

const names = Object.keys(FAULTS) as Name[];
const plan = fc.record({
  name: fc.oneof(...names.map((name) => ({ arbitrary: fc.constant(name), weight: SLOW.includes(name) ? 1 : 7 }))),
  step: fc.integer({ min: 1, max: DIGITS.length - 2 }),
  delayMs: fc.integer({ min: 0, max: 80 }),
});

/** What is wrong with how a run ended, or null. */
function flawOf({ end, shown, recorded }: Attempt, rig: Rig, fault: Injected): string | null {
  if (!DIGITS.startsWith(shown?.replace(/^0$/, '') ?? '')) return `the calculator shows ${shown}`;
  if (!DIGITS.startsWith(recorded)) return `the record holds ${recorded}`;
  if (end.outcome === 'done' && (shown ?? recorded) !== DIGITS) return `done with ${shown ?? recorded}`;
  return !fault.fatal && rig.bystander.child.exitCode !== null ? 'another window was pressed' : null;
}

const rows = new Map(names.map((name) => [name, { runs: 0, done: 0, flawed: 0, slowest: 0, said: new Set<string>() }]));
let leftBehind = 0;
let rig = await Rig.start();
for (const { name, step, delayMs } of fc.sample(fc.noBias(plan), { numRuns: RUNS, seed: SEED })) {
  const fault: Injected = FAULTS[name];
  const row = rows.get(name);
  if (!row) continue;
  const hang = sleep(HANG_MS, 'it hung', { ref: false });
  const attempt = await Promise.race([rig.attempt(fault, step, delayMs).catch(messageOf), hang]);
  const flaw = typeof attempt === 'string' ? attempt : flawOf(attempt, rig, fault);
  row.runs++;
  if (flaw) {
    row.flawed++;
    process.exitCode = 1;
    console.error(`${name}, ${delayMs} ms into step ${step}: ${flaw}`);
  }
  if (typeof attempt !== 'string') {
    if (!attempt.struck) console.error(`${name}: the run ended before the fault, with: ${attempt.end.reason}`);
    row.slowest = Math.max(row.slowest, attempt.seconds);
    if (attempt.end.outcome === 'done') row.done++;
    else row.said.add(attempt.end.reason.replace(/[:.,].*/, ''));
  }
  if (fault.fatal || flaw) {
    leftBehind += (await rig.stop()).length;
    rig = await Rig.start();
  }
}
leftBehind += (await rig.stop()).length;

console.log(
  '| Fault | Runs | Recovered | Cause named by the rest | Slowest end | Hung, repeated a move or lost its record |',
);
console.log('|---|---|---|---|---|---|');
for (const [name, { runs, done, said, slowest, flawed }] of rows) {
  console.log(`| ${name} | ${runs} | ${done} | ${[...said].join('; ')} | ${slowest.toFixed(1)} s | ${flawed} |`);
}
console.log(`\nHelpers left behind: ${leftBehind}.`);
