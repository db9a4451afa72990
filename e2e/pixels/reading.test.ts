import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { Rect, WindowInfo } from '../../native/protocol.ts';
import { centre, contains } from '../../src/core/geometry.ts';
import type { Reading } from '../../src/core/perceive/pixels/pixel-reader.ts';
import { progressOf } from '../../src/core/ports.ts';
import type { HelperDesktop } from '../../src/host/helper/helper-desktop.ts';
import { createPixelReader } from '../../src/host/pixels/index.ts';
import {
  connectHelper,
  type Opened,
  openBrowser,
  openProgram,
  PrivateDesktop,
  tool,
  until,
} from '../harness/desktop.ts';
import { type Site, servePages } from '../harness/pages.ts';

const icon = (path: string) => `<svg width=18 height=18 viewBox="0 0 24 24"><path d="${path}"/></svg>`;
const ICONS = [
  'M4 10a6 6 0 1012 0 6 6 0 10-12 0M15 15l6 6',
  'M3 11l9-8 9 8v10h-6v-6H9v6H3z',
  'M3 5h18v14H3zM3 6l9 7 9-7',
  'M12 3l3 6 6 1-4 5 1 6-6-3-6 3 1-6-4-5 6-1z',
].map(icon);

/** Keys stand in for what the app would do by itself. Buttons report their own presses. */
const SHOP = `<title>Shop</title><style>
body { font: 14px 'DejaVu Sans'; margin: 20px; background: #fff; color: #111; width: 460px }
body.dark { background: #1e1e1e; color: #ddd }
div { display: flex; gap: 14px; margin: 12px 0; align-items: center }
svg { fill: none; stroke: currentColor; stroke-width: 2 }
a { color: #3b82f6 }
button { font: inherit; border: 0; border-radius: 6px; padding: 7px 14px; background: #1a73e8; color: #fff }
button:hover { background: #cde; color: #000 }
input:not([checked]) { font: inherit; width: 120px; background: none; color: inherit; border: 1px solid #888 }
s { width: 40px; height: 22px; border-radius: 11px; background: radial-gradient(circle at 11px, #fff 8px, #999 9px) }
</style>
<div><span>File</span><span>Edit</span><span>View</span></div>
<div>${ICONS.join('')}</div>
<div style="gap:7px">${ICONS[1]}Dashboard</div>
<div style="gap:3px"><button onclick="report('Save')">Save</button><button id=second>Send</button></div>
<div style="gap:0"><span><a href=#>Terms</a> <a href=#>Privacy</a></span></div>
<p>Ada Moreno<br>Liam Okafor</p>
<p id=total style="font-size:11px">Total due 1,303.50</p>
<div><input type=password value=hunter22 autofocus><input></div>
<div><label><input type=checkbox checked> Gift wrap</label><label><input type=radio checked> Express</label><s></s></div>
<p id=foreign hidden style="font: 16px 'Noto Sans CJK SC'">打开文件<br>사용자 이름</p>
<script>onkeydown = (event) => { event.preventDefault(); ({
  t: () => { total.textContent = 'Total due 1,308.50'; },
  d: () => document.body.classList.toggle('dark'),
  r: () => { second.textContent = 'Sell'; },
  s: () => { document.body.style.marginTop = '57px'; },
  f: () => { foreign.hidden = !foreign.hidden; },
})[event.key]?.(); };</script>`;
const LABELS = [
  'File',
  'Edit',
  'View',
  'Dashboard',
  'Save',
  'Send',
  'Terms',
  'Privacy',
  'Ada Moreno',
  'Liam Okafor',
  'Gift wrap',
  'Express',
];

let desktop: PrivateDesktop;
let helper: HelperDesktop;
let reader: ReturnType<typeof createPixelReader>;
let site: Site;
let program: Opened;
const progress = progressOf();

beforeAll(async () => {
  desktop = await PrivateDesktop.start({ accessibility: false });
  helper = connectHelper(desktop);
  reader = createPixelReader(helper);
  site = await servePages({ '/': SHOP });
  await tool(desktop, 'xdotool', 'mousemove', '1270', '890');
});

afterAll(async () => {
  await reader?.close();
  await helper?.close();
  site?.close();
  await desktop?.stop();
});

const target = (): Promise<WindowInfo> =>
  until('the window', async () => (await helper.call('windows', {})).windows.find(({ id }) => id === program.window));
const texts = ({ lines }: Reading) => lines.filter(({ masked }) => !masked).map(({ text }) => text);
const placeOf = ({ lines }: Reading, text: string) => lines.find((line) => line.text === text)?.bounds as Rect;
const press = (key: string) => tool(desktop, 'xdotool', 'key', key);
const pointAt = (rect: Rect, ...more: string[]) =>
  tool(desktop, 'xdotool', 'mousemove', ...Object.values(centre(rect)).map(String), ...more);

/** Reads until the window shows what is wanted. `recognised` counts the labels that went to the engine on the way. */
async function readUntil(wanted: string | ((reading: Reading) => unknown), languages = ['en']) {
  let recognised = 0;
  let seen: string[] = [];
  return until(`the window to show ${wanted}`, async () => {
    await reader.refresh(await target(), null, progress);
    const reading = await reader.read({ explained: [], languages }, progress);
    recognised += reading.cost.rects;
    seen = texts(reading);
    return (typeof wanted === 'string' ? seen.includes(wanted) : wanted(reading)) ? { ...reading, recognised } : null;
  }).catch((error) => {
    throw new Error(`${error.message} It shows: ${seen.join(' | ')}`);
  });
}

async function colourAt(rect: Rect): Promise<number | undefined> {
  await reader.refresh(await target(), null, progress);
  return (await reader.picture({ x: rect.x - 3, y: rect.y, width: 1, height: 1 }))?.pixels[2];
}

describe.each([1, 2])('a page with no tree, drawn at scale %i', (scale) => {
  let first: Reading;
  beforeAll(async () => {
    const flags = ['--kiosk', `--force-device-scale-factor=${scale}`];
    program = await openBrowser(desktop, site.url('/'), /Shop/, { tree: false, flags });
    await until('the whole screen', async () => (await target()).bounds.height >= 890);
    first = await readUntil('Total due 1,303.50');
  });
  afterAll(() => program.close());

  test('adjacent and stacked labels stay apart, and icons are shapes and not letters', () => {
    expect(texts(first).sort()).toEqual([...LABELS, 'Total due 1,303.50'].sort());
    expect(first.shapes.length).toBeGreaterThanOrEqual(ICONS.length + 1);
  });

  test('a password field is masked, and an empty field is found', () => {
    expect(first.lines.filter(({ masked }) => masked)).toMatchObject([{ text: '', box: expect.anything() }]);
    expect(first.emptyBoxes).toHaveLength(1);
  });

  test('a ticked box, a chosen radio button and a switch are told from icons, with their states', () => {
    expect(first.toggles.toSorted((a, b) => a.bounds.x - b.bounds.x)).toMatchObject([
      { kind: 'box', on: true },
      { kind: 'box', on: true },
      { kind: 'switch', on: false },
    ]);
  });

  test('one changed digit in 11 px text is seen, and nothing else is read again', async () => {
    await press('t');
    const after = await readUntil('Total due 1,308.50');
    expect(texts(after)).not.toContain('Total due 1,303.50');
    expect(after.recognised).toBe(1);
  });

  test('a label is still there under the pointer, and not once its text has changed', async () => {
    const [save, send] = [placeOf(first, 'Save'), placeOf(first, 'Send')];
    await pointAt(save);
    await until('the hover colour', async () => (await colourAt(save)) === 0xcc);
    expect(await reader.stillThere(await target(), save, progress)).toBe(true);
    await press('r');
    await until('the label to be missed', async () => !(await reader.stillThere(await target(), send, progress)));
    expect(await reader.stillThere(await target(), save, progress)).toBe(true);
    await pointAt({ x: 1270, y: 890, width: 0, height: 0 });
    await until('the usual colour', async () => (await colourAt(save)) === 0x1a);
    await readUntil('Sell');
  });

  test('text that has only moved is not read again, and a click on it lands', async () => {
    await press('s');
    const moved = await readUntil(
      (reading) => placeOf(reading, 'Liam Okafor')?.y > placeOf(first, 'Liam Okafor').y + 30,
    );
    expect(moved.recognised).toBe(0);
    site.reports.length = 0;
    await pointAt(placeOf(moved, 'Save'), 'click', '1', 'mousemove', '1270', '890');
    await until('the press', () => site.reports.includes('Save'));
  });

  test('a dark theme reads the same', async () => {
    await press('d');
    await until('the dark ground', async () => (await colourAt({ x: 900, y: 700, width: 1, height: 1 })) === 0x1e);
    const expected = [...LABELS.map((label) => label.replace('Send', 'Sell')), 'Total due 1,308.50'];
    expect(texts(await readUntil('Sell')).sort()).toEqual(expected.sort());
  });

  test.runIf(scale === 1)('Chinese and Korean are read beside English', async () => {
    await press('f');
    const reading = await readUntil('打开文件', ['en', 'zh-Hans', 'ko']);
    expect(texts(reading)).toEqual(expect.arrayContaining(['사용자 이름', 'Dashboard']));
  });
});

test('every key of a calculator is read, in a box of its own', async () => {
  program = await openProgram(desktop, ['galculator'], /galculator/);
  const { lines } = await readUntil('sqrt');
  const keys = lines.filter(({ box }) => box);
  expect(keys.map(({ text }) => text)).toEqual(expect.arrayContaining([...'0123456789+-*/=.()%C', 'AC', 'MS']));
  for (const key of keys)
    expect(lines.filter(({ bounds }) => contains(key.box as Rect, centre(bounds)))).toEqual([key]);
  await program.close();
});

test('a terminal is read line by line, without its cursor', async () => {
  const script = "printf '%s\\n' 'Reading package lists' '42 files copied to backup'; printf 'Continue? '; sleep 300";
  program = await openProgram(desktop, ['xterm', '-T', 'Shell', '-e', 'sh', '-c', script], /Shell/);
  expect(texts(await readUntil('Continue?'))).toEqual([
    'Reading package lists',
    '42 files copied to backup',
    'Continue?',
  ]);
});

test('a language with no data is refused with the remedy, and a stopped read ends at once', async () => {
  await expect(reader.read({ explained: [], languages: ['th'] }, progress)).rejects.toMatchObject({
    code: 'no-ocr',
    message: expect.stringContaining('tesseract-ocr-tha'),
  });
  const stop = new AbortController();
  const reading = reader.read({ explained: [], languages: ['ko'] }, progressOf(stop.signal));
  stop.abort(new Error('Stopped.'));
  await expect(reading).rejects.toThrow('Stopped.');
  expect(texts(await readUntil('Continue?'))).toHaveLength(3);
});
