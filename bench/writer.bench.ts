/** Each of the writer's jobs against a real server, the one that `FARTHING_WRITER_URL` names. */
import { rmSync } from 'node:fs';
import { buttons, field, HOMES, ladderWith, situation } from '../e2e/ladder/rig.ts';
import { shorten, tidy } from '../src/core/perceive/words.ts';
import { wordAnswer, writeAddress, writeField } from '../src/core/planners/model/compose.ts';
import type { Bill } from '../src/core/planners/model/endpoint.ts';
import { ModelFailure } from '../src/core/planners/model/endpoint.ts';
import { planByModel } from '../src/core/planners/model/planner.ts';
import { progressOf } from '../src/core/ports.ts';
import { describeMs } from '../src/core/run/format.ts';
import { tryEndpoint } from '../src/models/remote/trial.ts';

process.once('exit', () => rmSync(HOMES, { recursive: true }));
const { models } = await ladderWith(process.env, { writer: { timeoutSeconds: 300 } });
const { rungs, meter, problems } = await models.forRun('auto');
const writer = rungs?.writer;
if (!writer) {
  console.log(problems[0] ?? 'Not run: it needs a server in FARTHING_WRITER_URL. See docs/models.md.');
  process.exit(0);
}

const message = field('Message', 'textarea');
const stuck = situation('make the page dark', buttons('Daylight', 'Midnight', 'Sepia'));
const JOBS: Record<string, (bill: Bill) => Promise<string | null>> = {
  'The Test button': (bill) => tryEndpoint(bill, writer).then(() => 'passed'),
  'Text for "write a short thank-you note"': (bill) =>
    writeField(
      bill,
      writer,
      situation('write a short thank-you note', [message]),
      "What should go in 'Message'?",
      message,
    ),
  'An address for "open the Python website"': (bill) => writeAddress(bill, writer, 'open the Python website'),
  'A plan for "make the page dark"': async (bill) =>
    JSON.stringify((await planByModel(bill, writer, { situation: stuck, rest: [], byModel: 0 })).plan),
  'Wording "£42.10" for "what is the total?"': (bill) =>
    wordAnswer(bill, writer, situation('what is the total?', []), '£42.10'),
};

console.log('| Job | Tokens in | Tokens out | Time | What the checks let through |\n|---|---|---|---|---|');
for (const [name, job] of Object.entries(JOBS)) {
  const bill = meter.open(progressOf());
  const result = await job(bill).catch((error) => {
    if (error instanceof ModelFailure) return `nothing: it ${error.message}`;
    throw error;
  });
  const { tokens, ms = 0 } = bill.calls.at(-1) ?? {};
  const shown = shorten(tidy(result ?? 'nothing: it does not know'), 100).replaceAll('|', '/');
  console.log(`| ${name} | ${tokens?.input ?? '–'} | ${tokens?.output ?? '–'} | ${describeMs(ms)} | ${shown} |`);
}
console.log(`
The last request of each job to the model '${writer.model}', through the real client and checks, with the tokens that
the server reports. It shows that the two understand each other, and is no measure of how well the model writes.`);
