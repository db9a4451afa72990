/** What the app costs while it waits. No debugger is attached, since one keeps the hidden panel drawing. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { familyOf } from '../e2e/app/processes.ts';
import { proportionalMegabytes } from '../e2e/faults/processes.ts';
import { runGoal } from '../e2e/harness/cli.ts';
import { openProgram, PrivateDesktop, tool, until } from '../e2e/harness/desktop.ts';
import { electronRuntime } from '../scripts/setup/electron.mjs';
import { homeFolder, packageRoot } from '../src/host/paths.ts';
import { printTable } from './perception/rig.ts';
import { cpuMs } from './processes.ts';

/** The threads end after half a minute. */
const AT_REST_MS = 45_000;
const IDLE_SECONDS = 15;

const desktop = await PrivateDesktop.start({ tray: true });
try {
  const home = homeFolder(desktop.env);
  mkdirSync(home, { recursive: true });
  writeFileSync(join(home, 'settings.json'), JSON.stringify({ allowAgents: 'yes' }));
  const { executable, flags } = electronRuntime();
  const app = desktop.launch(executable, [packageRoot, ...flags]);
  const total = (of: (pid: number) => number) => familyOf(app.pid as number).reduce((sum, pid) => sum + of(pid), 0);
  const megabytes = () => `${total(proportionalMegabytes).toFixed(0)} MB`;
  const isShown = () => tool(desktop, 'xdotool', 'search', '--onlyvisible', '--name', '^Farthing$').catch(() => '');
  await until('the panel', isShown);
  await until('the panel to go', async () => {
    await tool(desktop, 'xdotool', 'key', 'Escape');
    return !(await isShown());
  });
  await sleep(AT_REST_MS);
  const before = total(cpuMs);
  await sleep(IDLE_SECONDS * 1000);
  const share = (total(cpuMs) - before) / 1000 / IDLE_SECONDS;
  const resting = megabytes();

  await openProgram(desktop, ['mousepad'], /Mousepad/);
  const { end } = await runGoal(desktop.env, 'show the line numbers');
  if (end.outcome !== 'done') throw new Error(`The run ended ${end.outcome}: ${end.reason}`);
  const working = megabytes();
  await sleep(AT_REST_MS + IDLE_SECONDS * 1000);
  printTable(
    'The idle app (target: no measurable CPU, and under 300 MB before and after a run)',
    ['Share of one core', 'Memory', 'As a run ends', 'A minute later'],
    [[`${(share * 100).toFixed(2)}%`, resting, working, megabytes()]],
    'All of its processes. Memory is the proportional set size.',
  );
} finally {
  await desktop.stop();
}
