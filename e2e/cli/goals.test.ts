import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { farthing, runGoal } from '../harness/cli.ts';
import { type Opened, openBrowser, openProgram, PrivateDesktop, tool, until } from '../harness/desktop.ts';
import { type Site, servePages } from '../harness/pages.ts';

const FORM = `<title>Booking</title>
<form onsubmit="report(Object.fromEntries(new FormData(this))); this.outerHTML = '<p>Booking saved</p>'; return false">
  <p><label>Full name <input name="name"></label>
  <p><label>Room <select name="room"><option>Single<option>Double<option>Suite</select></label>
  <p><label><input type="checkbox" name="breakfast"> Breakfast</label>
  <p><label><input type="checkbox" name="parking"> Parking</label>
  <p><button>Save booking</button> <button type="reset">Clear</button>
</form>`;

const CANVAS = `<title>Player</title><body style="margin:0"><canvas width="700" height="300"></canvas><script>
const pen = document.querySelector('canvas').getContext('2d'), names = ['Previous', 'Shuffle', 'Repeat'];
function draw(status) {
  pen.fillStyle = '#1e2430'; pen.fillRect(0, 0, 700, 300); pen.font = '18px sans-serif';
  names.forEach((name, i) => {
    pen.fillStyle = '#3d5a99'; pen.fillRect(30 + i * 200, 40, 170, 50);
    pen.fillStyle = '#fff'; pen.fillText(name, 70 + i * 200, 72);
  });
  pen.fillText(status, 30, 160);
}
let presses = 0;
onclick = ({ x, y }) => { if (y > 40 && y < 90) { report(names[Math.floor((x - 30) / 200)]); draw('Changes made: ' + ++presses); } };
draw('Nothing changed yet');
</script>`;

let desktop: PrivateDesktop;
let site: Site;
let opened: Opened | undefined;

beforeAll(async () => {
  desktop = await PrivateDesktop.start();
  site = await servePages({ '/form': FORM, '/canvas': CANVAS });
});
afterEach(async () => {
  await opened?.close();
  site.reports.length = 0;
});
afterAll(async () => {
  site?.close();
  await desktop?.stop();
});

describe('a goal given to `farthing run`', () => {
  test('keys a sum into galculator', async () => {
    opened = await openProgram(desktop, ['galculator'], /galculator/);
    const { code, log } = await runGoal(desktop.env, 'work out 77 times 12');
    expect(code, log).toBe(0);
    await tool(desktop, 'xdotool', 'key', 'ctrl+c');
    const copied = () => tool(desktop, 'xclip', '-o', '-selection', 'clipboard').catch(() => '');
    expect(await until('the copied result', copied)).toBe('924');
  });

  test('writes and saves a file in mousepad', async () => {
    const file = join(desktop.home, 'note.txt');
    writeFileSync(file, '');
    opened = await openProgram(desktop, ['mousepad', file], /note\.txt/);
    const { code, log } = await runGoal(desktop.env, 'type "Buy milk & eggs" and then save the file');
    expect(code, log).toBe(0);
    expect(readFileSync(file, 'utf8').trim()).toBe('Buy milk & eggs');
  });

  test('saves under a new name, through the modal dialog that a menu command opens', async () => {
    const file = join(desktop.home, 'draft.txt');
    writeFileSync(file, 'Dear all');
    opened = await openProgram(desktop, ['mousepad', file], /draft\.txt/);
    const { code, log } = await runGoal(desktop.env, 'save this as final.txt');
    expect(code, log).toBe(0);
    expect(readFileSync(join(desktop.home, 'final.txt'), 'utf8')).toBe('Dear all');
  });

  test('fills in and confirms a zenity dialog', async () => {
    const command = ['zenity', '--entry', '--title=Question', '--text=City'];
    opened = await openProgram(desktop, command, /Question/, { stdio: ['ignore', 'pipe', 'ignore'] });
    const printed = text(opened.child.stdout);
    const { code, log } = await runGoal(desktop.env, 'enter Lisbon as the city and press OK');
    expect(code, log).toBe(0);
    expect(await printed).toBe('Lisbon\n');
  });

  test('presses drawn buttons on a canvas that has no tree', async () => {
    opened = await openBrowser(desktop, site.url('/canvas'), /Player/, { tree: false });
    const { code, steps, log } = await runGoal(desktop.env, 'click Shuffle, then Repeat');
    expect(code, log).toBe(0);
    expect(site.reports).toEqual(['Shuffle', 'Repeat']);
    expect(steps.map((step) => step.layer)).toEqual(['ocr', 'ocr']);
    expect(steps[0].ocr.rects).toBeGreaterThan(0);
  });

  test('is previewed, done, recorded and replayed on a Chromium form', async () => {
    opened = await openBrowser(desktop, site.url('/form'), /Booking/);
    const goal = 'Put Ana Costa as the full name, choose the Suite room, tick breakfast and save the booking';

    const preview = await farthing(desktop.env, 'run', goal, '--json');
    expect(preview.code, preview.stderr).toBe(0);
    expect(preview.json).toMatchObject([
      {
        type: 'plan',
        by: 'embedded',
        text: 'Set Full name to Ana Costa, set Room to Suite, turn on Breakfast, press Save booking',
      },
      { verb: 'type', value: 'Ana Costa', effect: null },
      { outcome: 'preview' },
    ]);

    const { code, steps, end, log } = await runGoal(desktop.env, goal);
    expect(code, log).toBe(0);
    expect(await until('the form', () => site.reports[0])).toEqual({
      name: 'Ana Costa',
      room: 'Suite',
      breakfast: 'on',
    });
    expect(steps[0]).toMatchObject({
      type: 'step',
      step: 1,
      target: { role: 'textfield', label: 'Full name', source: 'ax' },
      layer: 'ax',
      decidedBy: 'embedded',
      effect: 'changed',
      usd: 0,
    });
    expect(end).toMatchObject({ type: 'end', outcome: 'done', steps: steps.length, usd: 0, answer: null });

    const files = readdirSync(end.run);
    expect(files).toEqual(expect.arrayContaining(['run.json', 'steps.jsonl', 'picture-001.png']));
    for (const name of ['.', ...files]) expect(statSync(join(end.run, name)).mode & 0o077).toBe(0);

    const replayed = await farthing({ ...desktop.env, DISPLAY: undefined }, 'replay', end.run, '--json');
    expect(replayed.code, replayed.stderr).toBe(0);
    const choices = (list) => list.map(({ verb, target, value, confidence }) => ({ verb, target, value, confidence }));
    expect(choices(replayed.json.filter(({ type }) => type === 'step'))).toEqual(choices(steps));
    expect(replayed.json.at(-1)).toMatchObject({ outcome: 'done', differences: 0 });

    const header = join(end.run, 'run.json');
    writeFileSync(header, readFileSync(header, 'utf8').replace('Ana Costa', 'Bo Berg'));
    const changed = await farthing(desktop.env, 'replay', end.run, '--step', '1');
    expect(changed.stdout).toMatch(/type "Bo Berg".*\n.*differs: embedded chose type "Ana Costa"/);
  });
});

describe('`observe` and `act`', () => {
  test('share ids across processes, and refuse one that is stale', async () => {
    opened = await openBrowser(desktop, site.url('/form'), /Booking/);
    const [seen] = (await farthing(desktop.env, 'observe', '--json')).json;
    expect(seen).toMatchObject({ app: 'Chromium', url: site.url('/form'), omitted: 0 });
    const idOf = (label: string) => seen.items.find((item) => item.label === label).id;
    expect((await farthing(desktop.env, 'observe')).stdout).toContain(`[${idOf('Clear')}] button 'Clear' (`);

    const act = (...words: string[]) => farthing(desktop.env, 'act', '--json', ...words);
    expect((await act('type', idOf('Full name'), '--', '-$(x) "y"')).json).toMatchObject([{ effect: 'changed' }]);
    expect((await act('set', idOf('Parking'), 'on')).code).toBe(0);
    expect((await act('press', idOf('Save booking'))).code).toBe(0);
    expect(await until('the form', () => site.reports[0])).toEqual({
      name: '-$(x) "y"',
      room: 'Single',
      parking: 'on',
    });

    const stale = await act('press', idOf('Save booking'));
    expect([stale.code, stale.json[0].effect]).toEqual([1, 'refused']);
    expect(site.reports).toHaveLength(1);
  });
});
