import { setTimeout as sleep } from 'node:timers/promises';
import { openProgram } from '../../e2e/harness/desktop.ts';
import type { Session } from '../../e2e/perceive/session.ts';
import { cpuMs } from '../processes.ts';
import { helperPid, printTable } from './rig.ts';

const SPAN_MS = 4000;
const TICKING = 'while :; do date +%T.%N; sleep 0.1; done';

export async function idleCost(session: Session): Promise<void> {
  const terminal = await openProgram(session.desktop, ['xterm', '-T', 'Ticking', '-e', 'sh', '-c', TICKING], /Ticking/);
  let captures = 0;
  const perceiver = session.perceiverOn({
    platform: session.helper.platform,
    subscribe: (listener) => session.helper.subscribe(listener),
    call(method, params, options) {
      if (method === 'capture') captures++;
      return session.helper.call(method, params, options);
    },
  });
  const look = () => perceiver.observe({}, session.progress);
  await look();
  const pids = [process.pid, helperPid()];
  const spent = () => pids.reduce((sum, pid) => sum + cpuMs(pid), 0);

  async function during(name: string, work: () => Promise<unknown>) {
    globalThis.gc();
    await sleep(1000);
    const [cpu, start] = [spent(), performance.now()];
    captures = 0;
    await work();
    return [name, `${((100 * (spent() - cpu)) / (performance.now() - start)).toFixed(2)}%`, captures];
  }

  const rows = [
    await during('Looking once a second', async () => {
      for (let passed = 0; passed < SPAN_MS; passed += 1000) await Promise.all([look(), sleep(1000)]);
    }),
    await during('In a run, between looks', () => sleep(SPAN_MS)),
  ];
  await perceiver.detach();
  rows.push(await during('Idle', () => sleep(SPAN_MS)));
  await terminal.close();
  printTable(
    'Idle (target: no measurable CPU, and nothing captured)',
    ['State', 'Share of one core', 'Captures'],
    rows,
    `The CPU time of the host, its workers and the helper over ${SPAN_MS / 1000} s, while the window in front prints ten lines a second.`,
  );
}
