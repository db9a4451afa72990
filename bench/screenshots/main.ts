/**
 * `npm run screenshots` remakes `docs/images` from one real run of the app on a private desktop: real keys, a real
 * Chromium, and the embedded planner. It fails, and keeps the old pictures, unless the page says the goal was met.
 */
import { deepStrictEqual } from 'node:assert';
import { cpSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { App } from '../../e2e/app/launch.ts';
import { watchScreen } from '../../e2e/app/root-window.ts';
import { openBrowser, PrivateDesktop, tool, until } from '../../e2e/harness/desktop.ts';
import { servePages } from '../../e2e/harness/pages.ts';
import { packageRoot } from '../../src/host/paths.ts';

const GOAL = 'Set the name to "Ada", choose Four guests, click Terrace, tick High chair and pay the deposit';
const SCREEN = { x: 0, y: 0, width: 1120, height: 640 };
const FRAME_MS = 100;
/** Long enough to read what the panel says. */
const LINGER_MS = 1800;
/** With more, ImageMagick passes its memory limit and works from the disk for minutes. */
const MOST_FRAMES = 28;

const desktop = await PrivateDesktop.start({ ...SCREEN, tray: true });
const site = await servePages({ '/': readFileSync(join(import.meta.dirname, 'booking.html'), 'utf8') });
const made = mkdtempSync(join(desktop.folder, 'images-'));
const screen = await watchScreen(desktop);
const convert = (...args: string[]) => tool(desktop, 'convert', ...args);
/** A palette keeps the files small, and the interface has few colours. */
const keep = (from: string, name: string, ...steps: string[]) =>
  convert(from, ...steps, '+dither', '-colors', '255', '-strip', `PNG8:${join(made, name)}`);

/** Films the screen at its real pace. A frame that repeats only lengthens the one before. */
function film() {
  const frames: { file: string; at: number }[] = [];
  let rolling = true;
  const rolled = (async () => {
    for (let last: Buffer | undefined; rolling; await sleep(FRAME_MS)) {
      const pixels = await screen.read(SCREEN);
      if (last?.equals(pixels)) continue;
      last = pixels;
      frames.push({ file: join(desktop.folder, `frame-${frames.length}`), at: performance.now() });
      writeFileSync(frames[frames.length - 1].file, pixels);
    }
  })();
  return async (name: string) => {
    rolling = false;
    await rolled;
    const end = performance.now();
    const kept = frames.filter(
      (_, index) => (frames.length - 1 - index) % Math.ceil(frames.length / MOST_FRAMES) === 0,
    );
    const timed = kept.flatMap(({ file, at }, index) => {
      const hundredths = Math.round(((kept[index + 1]?.at ?? end) - at) / 10);
      return ['-delay', String(hundredths), '(', `bgra:${file}`, '-alpha', 'off', '-resize', '75%', ')'];
    });
    const raw = ['-size', `${SCREEN.width}x${SCREEN.height}`, '-depth', '8'];
    await convert(
      ...raw,
      ...timed,
      '-alpha',
      'off',
      '+dither',
      '-remap',
      join(made, 'panel.png'),
      '-layers',
      'Optimize',
      join(made, name),
    );
  };
}

const app = await App.launch(desktop);
try {
  await tool(desktop, 'xsetroot', '-solid', '#51647a');
  await app.hasKeyboard();
  const flags = ['--window-position=28,36', '--window-size=668,570'];
  await openBrowser(desktop, site.url('/'), /Book a table/, { flags });
  await until('the browser to be in front', async () => (await app.focusedTitle()).startsWith('Book a table'));
  await tool(desktop, 'xdotool', 'mousemove', '900', '620');
  // The page and the models finish loading, as they would have long before a user's first goal.
  await sleep(5000);

  const cut = film();
  await sleep(LINGER_MS / 3);
  await app.summon();
  await sleep(LINGER_MS / 3);
  await tool(desktop, 'xdotool', 'type', '--delay', '40', GOAL);
  await sleep(LINGER_MS / 3);
  await app.press('Return');
  await app.panel.getByRole('alertdialog', { name: 'Allow this move?' }).waitFor();
  await sleep(LINGER_MS);
  await keep('x:root', 'panel.png');
  await app.press('ctrl+Return');
  await app.panel.getByRole('heading', { name: 'Done' }).waitFor();
  await sleep(LINGER_MS * 1.5);
  await cut('demo.gif');
  deepStrictEqual(site.reports, [{ name: 'Ada', guests: 'Four', room: 'Terrace', chair: true }]);

  const shot = join(desktop.folder, 'shot.png');
  await app.panel.emulateMedia({ colorScheme: 'dark' });
  await app.panel.screenshot({ path: shot });
  await keep(shot, 'done-dark.png');
  await app.panel.getByRole('button', { name: 'Show details' }).click();
  const library = await app.page('library');
  await library.setViewportSize({ width: 1080, height: 720 });
  await library
    .getByRole('listbox', { name: 'Timeline' })
    .getByRole('option', { name: /Terrace/ })
    .click();
  await library
    .getByRole('list', { name: 'Distribution' })
    .getByRole('listitem')
    .first()
    .getByText('Terrace')
    .waitFor();
  await library.screenshot({ path: shot });
  await keep(shot, 'inspector.png');

  const images = join(packageRoot, 'docs', 'images');
  cpSync(made, images, { recursive: true });
  console.log(`The pictures are in ${images}.`);
} finally {
  screen.close();
  site.close();
  await app.close();
  await desktop.stop();
}
