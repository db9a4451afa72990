/**
 * Reading from pixels: how much of the drawn text is found, and what a step costs against OCR of the whole window.
 * The method is in docs/ocr.md. FARTHING_SEED gives other generated pages.
 */
import { openProgram } from '../e2e/harness/desktop.ts';
import type { WindowInfo } from '../native/protocol.ts';
import type { Reading } from '../src/core/perceive/pixels/pixel-reader.ts';
import { progressOf } from '../src/core/ports.ts';
import { createPixelReader } from '../src/host/pixels/index.ts';
import { ORDINARY } from './pixels/ordinary.ts';
import { type Script, scene } from './pixels/scenes.ts';
import { score } from './pixels/score.ts';
import { Stage } from './pixels/stage.ts';

const SEED = Number(process.env.FARTHING_SEED ?? 1000);
const ROUNDS = 7;
/** Whole-window OCR takes seconds, and varies little. */
const WHOLE_ROUNDS = 3;
const progress = progressOf();

const scenes = (first: number, count: number, script: Script = 'latin') =>
  Array.from({ length: count }, (_, n) => scene(SEED + first + n, script));
const SETS = [
  { name: 'Ordinary pages and a canvas', scale: 1, languages: ['en'], pages: ORDINARY },
  { name: 'Generated pages', scale: 1, languages: ['en'], pages: scenes(0, 12) },
  { name: 'Chinese beside English', scale: 1, languages: ['zh-Hans', 'en'], pages: scenes(20, 3, 'zh-Hans') },
  { name: 'Korean beside English', scale: 1, languages: ['ko', 'en'], pages: scenes(30, 3, 'ko') },
  { name: 'Generated pages, scale 2', scale: 2, languages: ['en'], pages: scenes(40, 5) },
];
/** C counts up, and S scrolls by a little. */
const LIVE = `${scene(SEED)}<p id=count>Orders 1300</p><script>
let [orders, shift] = [1300, 0];
addEventListener('keydown', ({ key }) => {
  if (key === 'c') count.textContent = 'Orders ' + ++orders;
  if (key === 's') document.body.style.marginTop = 16 + (shift += 3) + 'px';
});</script>`;
const TERMINAL = 'head -22 /usr/share/common-licenses/GPL-3; printf "Type: "; cat';

const stage = await Stage.start();
const { helper } = stage;
const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];
const percent = (part: number, all: number) => `${((100 * part) / all).toFixed(1)}%`;
const textOf = ({ lines }: Reading) => lines.map(({ text }) => text).join('\n');

async function timed<T>(work: () => Promise<T>): Promise<{ ms: number; value: T }> {
  const start = performance.now();
  const value = await work();
  return { ms: performance.now() - start, value };
}

async function look(reader: ReturnType<typeof createPixelReader>, window: WindowInfo, languages = ['en']) {
  await reader.refresh(window, stage.damage.splice(0), progress);
  return reader.read({ explained: [], languages }, progress);
}

async function freshLook(window: WindowInfo): Promise<Reading> {
  const reader = createPixelReader(helper);
  return look(reader, window).finally(() => reader.close());
}

/** The same warm engine, given a capture of the window as it is, to find the lines by itself. */
async function wholeWindow({ id }: WindowInfo) {
  const { parts, pixels: colours } = await helper.call('capture', { window: id, rects: null });
  const [{ width, height }] = parts;
  const pixels = new Uint8Array(width * height);
  for (let at = 0; at < pixels.length; at++) pixels[at] = colours[4 * at + 1];
  const request = { width, height, pixels, rects: [{ x: 0, y: 0, width, height }], languages: ['en'] };
  return helper.call('recognize', { ...request, layout: 'block' }, { timeoutMs: 120_000 });
}

async function stepRows(name: string, window: WindowInfo, changes: Record<string, string>): Promise<string[]> {
  const reader = createPixelReader(helper);
  await look(reader, window);
  const wholes: number[] = [];
  while (wholes.length < WHOLE_ROUNDS) wholes.push((await timed(() => wholeWindow(window))).ms);
  const whole = median(wholes);
  const rows: string[] = [];
  for (const [change, key] of Object.entries(changes)) {
    const steps: { ms: number; value: Reading }[] = [];
    while (steps.length < ROUNDS) {
      await stage.press(key);
      steps.push(await timed(() => look(reader, window)));
    }
    const same = textOf(steps.at(-1).value) === textOf(await freshLook(window));
    const ms = median(steps.map(({ ms }) => ms));
    const read = median(steps.map(({ value }) => value.cost.rects));
    const cells = [name, change, read, ms.toFixed(0), whole.toFixed(0), `${(whole / ms).toFixed(1)}×`];
    rows.push(`| ${cells.join(' | ')} | ${same ? 'yes' : 'NO'} |`);
    if (!same) process.exitCode = 1;
  }
  await reader.close();
  return rows;
}

async function accuracy(): Promise<void> {
  console.log('| Pages | Labels | Found, exactly | Junk | First read, median ms |\n|---|--:|--:|--:|--:|');
  const reader = createPixelReader(helper);
  const all = { labels: 0, missed: 0, lines: 0, junk: 0, times: [] as number[] };
  const print = (name: string, { labels, missed, lines, junk, times }: typeof all) => {
    const cells = [name, labels, percent(labels - missed, labels), percent(junk, lines), median(times).toFixed(0)];
    console.log(`| ${cells.join(' | ')} |`);
  };
  for (const { name, scale, languages, pages } of SETS) {
    const set: typeof all = { labels: 0, missed: 0, lines: 0, junk: 0, times: [] };
    for await (const { window, drawn } of stage.show(pages, scale)) {
      reader.forget();
      const { ms, value } = await timed(() => look(reader, window, languages));
      const lines = value.lines.filter(({ masked }) => !masked);
      const { missed, junk } = score(drawn, lines);
      for (const tally of [set, all]) {
        tally.labels += drawn.length;
        tally.missed += missed.length;
        tally.lines += lines.length;
        tally.junk += junk.length;
        tally.times.push(ms);
      }
    }
    print(name, set);
  }
  print('All', all);
  await reader.close();
}

try {
  const rows: string[] = [];
  for await (const { window } of stage.show([LIVE])) {
    rows.push(...(await stepRows('Chromium, 1280×900', window, { 'one digit': 'c', 'everything moved': 's' })));
  }
  const terminal = await openProgram(stage.desktop, ['xterm', '-T', 'Shell', '-e', 'sh', '-c', TERMINAL], /Shell/);
  rows.push(...(await stepRows('xterm', await stage.watch(terminal.window), { 'a typed letter': 'e' })));
  await terminal.close();
  const calculator = await openProgram(stage.desktop, ['galculator'], /galculator/);
  rows.push(...(await stepRows('galculator', await stage.watch(calculator.window), { 'a typed digit': '7' })));
  await calculator.close();
  console.log('| Window | Change | Labels read | Step, ms | Whole window, ms | Speed | Same text as a fresh read |');
  console.log(`|---|---|--:|--:|--:|--:|---|\n${rows.join('\n')}\n`);
  await accuracy();
} finally {
  await stage.stop();
}
