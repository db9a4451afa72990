/**
 * The panel: how soon it is on screen, and what the app costs while it waits.
 *
 * Hotkey to paint is measured from outside. The clock starts just before the chord is sent through XTEST, and stops
 * when the X server's own picture of the panel's place holds the text of the goal box: read again and again from
 * the root window, so that a blank window does not count. The same loop with nothing to wait for gives the cost of
 * the measurement. Idle use is the processor time of all the app's processes, from /proc.
 */
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { App } from '../e2e/app/launch.ts';
import { watchScreen } from '../e2e/app/root-window.ts';
import { processesFrom, proportionalMegabytes } from '../e2e/faults/processes.ts';
import { connectHelper, openProgram, PrivateDesktop, until } from '../e2e/harness/desktop.ts';
import { quantile } from './perception/rig.ts';

const OPENINGS = 30;
const TARGET_MS = 100;
const IDLE_SECONDS = 15;
/** Long enough for the hidden page to give up its frame, as it has by the time a user comes back. */
const REST_MS = 600;
/** The helper and the threads end after half a minute. */
const AT_REST_MS = 45_000;
const TICKS_PER_SECOND = 100;

const desktop = await PrivateDesktop.start({ tray: true });
const helper = connectHelper(desktop);
const app = await App.launch(desktop);
const screen = await watchScreen(desktop);
try {
  await app.hasKeyboard();
  const { x, y } = await app.inMain(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds());
  /** Whether the placeholder's row has both light ground and dark ink. */
  async function painted() {
    const greens = (await screen.read({ x: x + 24, y: y + 16, width: 160, height: 18 })).filter(
      (_, at) => at % 4 === 1,
    );
    return greens.some((green) => green > 230) && greens.some((green) => green > 60 && green < 130);
  }
  const chord = (key: string, ...modifiers: ('alt' | 'shift')[]) => helper.call('chord', { key, modifiers });
  async function hide() {
    await app.hasKeyboard();
    await chord('Escape');
    await until('the panel to go', async () => !(await painted()));
  }
  async function timed(start: () => Promise<unknown>) {
    const began = performance.now();
    const sent = start();
    while (!(await painted())) if (performance.now() - began > 60_000) throw new Error('The panel was never painted.');
    const ms = performance.now() - began;
    await sent;
    return ms;
  }

  // The models load in the background at first.
  await sleep(5000);
  const openings: number[] = [];
  const floors: number[] = [];
  for (let round = 0; round < OPENINGS; round++) {
    await hide();
    await sleep(REST_MS);
    openings.push(await timed(() => chord(' ', 'alt', 'shift')));
    floors.push(await timed(async () => {}));
  }
  await hide();

  await sleep(AT_REST_MS);
  const pids = processesFrom(app.electron.process().pid as number);
  const ticks = () =>
    pids.reduce((total, pid) => {
      const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').replace(/.*\) /s, '').split(' ');
      return total + Number(fields[11]) + Number(fields[12]);
    }, 0);
  const megabytes = () =>
    processesFrom(app.electron.process().pid as number)
      .reduce((total, pid) => total + proportionalMegabytes(pid), 0)
      .toFixed(0);
  const before = ticks();
  await sleep(IDLE_SECONDS * 1000);
  const idle = (100 * (ticks() - before)) / TICKS_PER_SECOND / IDLE_SECONDS;
  const resting = megabytes();

  await openProgram(desktop, ['mousepad'], /Mousepad/);
  await app.run('show the line numbers');
  await app.ending();
  const working = megabytes();
  await app.summon();
  await hide();
  await sleep(AT_REST_MS + IDLE_SECONDS * 1000);
  const afterwards = megabytes();

  console.log(`| Measure | Result | Target |
|---|---|---|
| Hotkey to paint, median of ${OPENINGS} | ${quantile(openings, 0.5).toFixed(0)} ms | ${TARGET_MS} ms |
| Hotkey to paint, 95th percentile | ${quantile(openings, 0.95).toFixed(0)} ms | ${TARGET_MS} ms |
| One look at the screen, which is the measurement's own cost | ${quantile(floors, 0.5).toFixed(1)} ms | |
| Processor while idle, ${pids.length} processes over ${IDLE_SECONDS} s | ${idle.toFixed(2)}% of one core | |
| Memory while idle (proportional set size) | ${resting} MB | 300 MB |
| As a run ends | ${working} MB | |
| A minute later | ${afterwards} MB | 300 MB |`);
} finally {
  screen.close();
  await Promise.all([app.close(), helper.close()]);
  await desktop.stop();
}
