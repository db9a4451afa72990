/**
 * The panel: how soon it is on screen.
 *
 * Hotkey to paint is measured from outside. The clock starts just before the chord is sent through XTEST, and stops
 * when the X server's own picture of the panel's place holds the text of the goal box: read again and again from
 * the root window, so that a blank window does not count. The same loop with nothing to wait for gives the cost of
 * the measurement.
 */
import { setTimeout as sleep } from 'node:timers/promises';
import { App } from '../e2e/app/launch.ts';
import { watchScreen } from '../e2e/app/root-window.ts';
import { connectHelper, PrivateDesktop, until } from '../e2e/harness/desktop.ts';
import { quantile } from './perception/rig.ts';

const OPENINGS = 30;
const TARGET_MS = 100;
/** Long enough for the hidden page to give up its frame, as it has by the time a user comes back. */
const REST_MS = 600;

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

  console.log(`| Measure | Result | Target |
|---|---|---|
| Hotkey to paint, median of ${OPENINGS} | ${quantile(openings, 0.5).toFixed(0)} ms | ${TARGET_MS} ms |
| Hotkey to paint, 95th percentile | ${quantile(openings, 0.95).toFixed(0)} ms | ${TARGET_MS} ms |
| One look at the screen, which is the measurement's own cost | ${quantile(floors, 0.5).toFixed(1)} ms | |`);
} finally {
  screen.close();
  await Promise.all([app.close(), helper.close()]);
  await desktop.stop();
}
