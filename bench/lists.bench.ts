/** A count over a list that is too long to read whole, at two lengths. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PrivateDesktop, tool, until } from '../e2e/harness/desktop.ts';
import { COUNT_PENDING, LONG_LISTS, PENDING_EVERY } from '../e2e/harness/long-lists.ts';
import { createHost } from '../src/host/host.ts';
import { table } from './eval/report/summary.ts';
import { settledView } from './eval/settle.ts';

const LENGTHS = [5000, 20_000];

async function helperPeakMb(desktop: PrivateDesktop): Promise<number> {
  const pid = await tool(desktop, 'pgrep', '-n', '-P', String(process.pid), '-f', 'helper-linux');
  return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;
}

async function measure(open: (typeof LONG_LISTS)['GTK'], count: number) {
  const desktop = await PrivateDesktop.start();
  const host = createHost({ env: { ...desktop.env, FARTHING_HOME: join(desktop.folder, 'data') } });
  try {
    await open(desktop, count);
    await until('the rows', async () => (await settledView(host)).items.some(({ label }) => label === 'Order 1'));
    const started = performance.now();
    const request = { goal: 'how many orders are pending?', plan: COUNT_PENDING, mode: 'go' } as const;
    const { outcome, answer, reason } = await (await host.run(request, () => {})).ended;
    const seconds = (performance.now() - started) / 1000;
    const isRight = outcome === 'done' && answer === String(Math.floor(count / PENDING_EVERY));
    return { seconds, mb: await helperPeakMb(desktop), result: isRight ? 'right' : `${outcome}: ${answer ?? reason}` };
  } finally {
    await host.close();
    await desktop.stop();
  }
}

const rows = [];
for (const [name, open] of Object.entries(LONG_LISTS)) {
  const runs = [];
  for (const count of LENGTHS) runs.push(await measure(open, count));
  const [short, long] = runs;
  const both = (key: 'seconds' | 'mb') =>
    `${short[key].toFixed(0)}, ${long[key].toFixed(0)} (${(long[key] / short[key]).toFixed(1)}×)`;
  rows.push([name, runs.map(({ result }) => result).join(', '), both('seconds'), both('mb')]);
}
console.log(table([`${LENGTHS.join(' and ')} rows`, 'The count', 'Seconds', "The helper's peak, MB"], rows));
