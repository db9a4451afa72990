/**
 * Reading from pixels: how much of the drawn text is found, and what a step costs against OCR of the whole window.
 * The method is in docs/benchmarks.md. FARTHING_SEED gives other generated pages.
 */
import { openProgram } from '../e2e/harness/desktop.ts';
import type { WindowInfo } from '../native/protocol.ts';
import type { Reading } from '../src/core/perceive/pixels/pixel-reader.ts';
import { progressOf } from '../src/core/ports.ts';
import { createPixelReader } from '../src/host/pixels/index.ts';
import { median, medianOf, printTable, times, wholeWindowOcr } from './perception/rig.ts';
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

async function stepRows(name: string, window: WindowInfo, changes: Record<string, string>): Promise<string[][]> {
  const reader = createPixelReader(helper);
  await look(reader, window);
  const whole = await medianOf(WHOLE_ROUNDS, () => wholeWindowOcr(helper, window));
  const rows: string[][] = [];
  for (const [change, key] of Object.entries(changes)) {
    const steps: { ms: number; value: Reading }[] = [];
    while (steps.length < ROUNDS) {
      await stage.press(key);
      steps.push(await timed(() => look(reader, window)));
    }
    const same = textOf(steps.at(-1).value) === textOf(await freshLook(window));
    const ms = median(steps.map(({ ms }) => ms));
    const read = median(steps.map(({ value }) => value.cost.rects));
    rows.push([name, change, String(read), ms.toFixed(0), whole.toFixed(0), times(whole / ms), same ? 'yes' : 'NO']);
    if (!same) process.exitCode = 1;
  }
  await reader.close();
  return rows;
}

async function accuracy(): Promise<void> {
  const rows: (string | number)[][] = [];
  const reader = createPixelReader(helper);
  const all = { labels: 0, missed: 0, lines: 0, junk: 0, times: [] as number[] };
  const add = (name: string, { labels, missed, lines, junk, times: reads }: typeof all) =>
    rows.push([name, labels, percent(labels - missed, labels), percent(junk, lines), median(reads).toFixed(0)]);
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
    add(name, set);
  }
  add('All', all);
  printTable(
    'Labels found with no tree (target: 95%, under 3% junk)',
    ['Pages', 'Labels', 'Found, exactly', 'Junk', 'First read, median ms'],
    rows,
    'Each page reports the text that it drew, and a label is found when one line has exactly that text in that place. The reader was tuned on the ordinary pages and on other seeds of the generator.',
  );
  await reader.close();
}

try {
  const rows: string[][] = [];
  for await (const { window } of stage.show([LIVE])) {
    rows.push(...(await stepRows('Chromium, 1280×900', window, { 'one digit': 'c', 'everything moved': 's' })));
  }
  const terminal = await openProgram(stage.desktop, ['xterm', '-T', 'Shell', '-e', 'sh', '-c', TERMINAL], /Shell/);
  rows.push(...(await stepRows('xterm', await stage.watch(terminal.window), { 'a typed letter': 'e' })));
  await terminal.close();
  const calculator = await openProgram(stage.desktop, ['galculator'], /galculator/);
  rows.push(...(await stepRows('galculator', await stage.watch(calculator.window), { 'a typed digit': '7' })));
  await calculator.close();
  printTable(
    'A step in a pixels-only window (target: 10×, with the same text)',
    ['Window', 'Change', 'Labels read', 'Step, ms', 'Whole window, ms', 'Speed', 'Same text as a fresh read'],
    rows,
    `A step is timed from the damage to the finished reading, as the median of ${ROUNDS}. The baseline is a capture and Tesseract's own analysis of the whole window, in the same warm engine.`,
  );
  await accuracy();
} finally {
  await stage.stop();
}
