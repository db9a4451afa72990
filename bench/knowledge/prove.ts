/**
 * `npm run prove`: runs a program's changed how-tos with their examples, in the real program. One is proved when its
 * run ends `done`, and a test fails for one that has no proof and is not marked `neverRun`.
 */
import { join } from 'node:path';
import { Command } from 'commander';
import { is } from '../../src/core/act/items.ts';
import { type HowTo, HowTos } from '../../src/core/knowledge/how-to.ts';
import { describeItem } from '../../src/core/perceive/describe.ts';
import { examplePlan } from '../../src/core/planners/learned/how-tos.ts';
import type { Host } from '../../src/host/host.ts';
import { packageRoot, resourcePath } from '../../src/host/paths.ts';
import { open } from '../../src/host/storage/opened.ts';
import { settledView } from '../eval/settle.ts';
import { traceOf } from '../jobs/attempt.ts';
import { install } from '../jobs/install.ts';
import { loadProgram } from '../jobs/load.ts';
import { onScene, withHost } from '../jobs/scene.ts';
import { proofOf, readProofs, writeProofs } from './proofs.ts';

const RUN_LIMIT_MS = 90_000;
/** A step whose target is not there is searched for, and that is cut short. */
const SPARE_MOVES = 9;
const MOST_ITEMS = 130;

const command = new Command('npm run prove --')
  .argument('<file>', 'of resources/how-tos, which is named after its program')
  .argument('[names...]', 'how-tos; by default those that have changed since they were proved')
  .option('--in <program>', 'for how-tos that any program may have')
  .parse();
const [file = '', ...names] = command.args;
const { value, fault = `There are no how-tos for ${file}.` } = await open(
  resourcePath('how-tos', `${file}.json`),
  HowTos,
);
const { howTos } = value ?? command.error(fault, { exitCode: 2 });
const program = await loadProgram(command.opts<{ in?: string }>().in ?? file);
const proofs = readProofs(file);
const left = howTos.filter((howTo) => (names.length > 0 ? names.includes(howTo.name) : !proofs.has(proofOf(howTo))));

/** It has to end `done` with a move of its own, or an answer. A failure is told with the screen that it left. */
async function holds(howTo: HowTo, host: Host): Promise<boolean> {
  const [plan, trace] = [examplePlan(howTo), [] as string[]];
  const request = {
    goal: howTo.name,
    plan,
    mode: 'go',
    yes: true,
    maxSteps: 2 * (plan.steps?.length ?? 0) + SPARE_MOVES,
  } as const;
  const signal = AbortSignal.timeout(RUN_LIMIT_MS);
  const end = await (await host.run(request, (event) => trace.push(...traceOf(event)), { signal })).ended;
  if (end.outcome === 'done' && (end.steps > 0 || end.answer)) {
    console.log(`${howTo.name}: proved${end.answer ? `, with the answer ${end.answer}` : ''}`);
    return true;
  }
  const { window, items } = await host.observe({ reach: 'all', limit: 3000 });
  const shown = items.filter((item) => !is(item, 'in-closed-menu') && !is(item, 'covered')).slice(0, MOST_ITEMS);
  console.log([`${howTo.name}: NOT PROVED`, ...trace, `${end.outcome}: ${end.reason}`].join('\n  '));
  console.log(
    `  In ${window}: ${shown
      .map((item) =>
        describeItem(item)
          .slice(item.id.length + 3, 110)
          .replace(` (${item.where})`, ''),
      )
      .join('; ')}`,
  );
  return false;
}

for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(130));
await install([program]);
// They follow one another on one desktop, and a new one is started only after a failure.
while (left.length > 0)
  await onScene(program, undefined, (_, stage) =>
    withHost(stage, join(packageRoot, '.cache', 'prove', file), {}, async (host) => {
      await settledView(host);
      for (let howTo = left.shift(); howTo; howTo = left.shift()) {
        const isProved = await holds(howTo, host);
        proofs[isProved ? 'add' : 'delete'](proofOf(howTo));
        writeProofs(file, howTos, proofs);
        if (isProved) continue;
        process.exitCode = 1;
        return;
      }
    }),
  );
