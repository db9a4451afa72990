/** A job that needs all of a list or a document, at a usual size and at ten times that. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openProgram, PrivateDesktop, until } from '../e2e/harness/desktop.ts';
import { COUNT_PENDING, LONG_LISTS, PENDING_EVERY } from '../e2e/harness/long-lists.ts';
import { createHost } from '../src/host/host.ts';
import { settledView } from './eval/settle.ts';
import { helperPid, printTable, times } from './perception/rig.ts';

const USUAL = 2000;
const LINE = 'The quick brown fox jumps over the lazy dog again\n';

function openDocument(desktop: PrivateDesktop, lines: number) {
  const file = join(desktop.home, 'long.txt');
  writeFileSync(file, `Order 1\n${LINE.repeat(lines)}Total: ${lines}\n`);
  return openProgram(desktop, ['mousepad', '--disable-server', file], /long\.txt/);
}

const counting = { plan: COUNT_PENDING, right: (rows: number) => String(rows / PENDING_EVERY) };
const SUBJECTS = {
  'A count over a GTK list': { open: LONG_LISTS.GTK, ...counting },
  'A count over a Chromium table': { open: LONG_LISTS.Chromium, ...counting },
  "Reading a document's last line, and adding one": {
    open: openDocument,
    plan: {
      steps: [
        { do: 'read', on: { text: 'Total' }, as: 'line' },
        { do: 'type', on: { role: 'textarea' }, value: 'Paid.', at: 'end' },
      ],
      answer: { from: 'line' },
    },
    right: (lines: number) => `Total: ${lines}`,
  },
};

const helperPeakMb = () =>
  Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${helperPid()}/status`, 'utf8'))?.[1]) / 1024;

async function measure({ open, plan, right }: (typeof SUBJECTS)[keyof typeof SUBJECTS], size: number) {
  const desktop = await PrivateDesktop.start();
  const host = createHost({ env: { ...desktop.env, FARTHING_HOME: join(desktop.folder, 'data') } });
  try {
    await open(desktop, size);
    await until('the first line', async () => JSON.stringify((await settledView(host)).items).includes('Order 1'));
    const started = performance.now();
    const { outcome, answer, reason } = await (await host.run({ goal: 'follow the plan', plan, mode: 'go' }, () => {}))
      .ended;
    const seconds = (performance.now() - started) / 1000;
    globalThis.gc?.();
    return {
      seconds,
      helper: helperPeakMb(),
      heap: process.memoryUsage().heapUsed / 2 ** 20,
      result: outcome === 'done' && answer === right(size) ? 'right' : `${outcome}: ${answer ?? reason}`,
    };
  } finally {
    await host.close();
    await desktop.stop();
  }
}

const rows = [];
for (const [name, subject] of Object.entries(SUBJECTS)) {
  const [usual, long] = [await measure(subject, USUAL), await measure(subject, USUAL * 10)];
  const both = (key: 'seconds' | 'helper' | 'heap') =>
    `${usual[key].toFixed(1)}, ${long[key].toFixed(1)} (${times(long[key] / usual[key])})`;
  rows.push([name, `${usual.result}, ${long.result}`, both('seconds'), both('helper'), both('heap')]);
}
printTable(
  `${USUAL} rows or lines, and ten times as many`,
  ['Job', 'The answer', 'Seconds', "The helper's peak, MB", "The host's heap, MB"],
  rows,
  'One run each, on a new desktop.',
);
