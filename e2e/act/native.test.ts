import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { anyMove, keeps, unlessMalformed } from '../../src/core/act/editor.fixture.ts';
import { progressOf } from '../../src/core/ports.ts';
import { Control } from '../../src/core/run/control.ts';
import { type Opened, openProgram, tool, until } from '../harness/desktop.ts';
import { type Rig, startRig } from './rig.ts';

const OFFICE = 'urn:oasis:names:tc:opendocument:xmlns';

let rig: Rig;
let opened: Opened[] = [];

const inHome = (...path: string[]) => join(rig.desktop.home, ...path);
const contents = (path: string) =>
  expect.poll(() => existsSync(path) && readFileSync(path, 'utf8'), { timeout: 20_000 });
const titles = () => tool(rig.desktop, 'wmctrl', '-l');

async function start(command: string[], title: RegExp) {
  const program = await openProgram(rig.desktop, command, title, { stdio: ['ignore', 'pipe', 'ignore'] });
  opened.push(program);
  await rig.attach(program.window);
  return { ...program, output: text(program.child.stdout).then((printed) => printed.trim()) };
}

const zenity = (title: string, ...args: string[]) => start(['zenity', `--title=${title}`, ...args], new RegExp(title));

beforeAll(async () => {
  rig = await startRig();
});
afterAll(() => rig?.stop());
beforeEach(() => rig.newRun());
afterEach(async () => {
  await rig.detach();
  await Promise.all(opened.map((program) => program.close()));
  opened = [];
});

describe('GTK dialogs', () => {
  it('fills a form, chooses from a combo box, and leaves the password alone', async () => {
    const fields = [
      '--add-entry=Name',
      '--add-password=Password',
      '--add-combo=Size',
      '--combo-values=Small|Medium|Large',
    ];
    const { output } = await zenity('Order', '--forms', ...fields);
    expect(await rig.act('type', 'textfield:Name', 'Zoë 李')).toMatchObject({ verified: true });
    expect(await rig.act('type', 'password:Password', 'hunter2')).toMatchObject({ refusal: 'secret' });
    expect(await rig.act('select', (item) => item.role === 'combobox', 'Large')).toMatchObject({ verified: true });
    expect(await rig.act('window', null, 'close')).toMatchObject({ effect: 'refused', refusal: 'unconfirmed' });
    expect((await rig.act('press', 'button:OK')).changes).toEqual(["closed window 'Order'"]);
    expect(await output).toBe('Zoë 李||Large');
  });

  it('sets a slider, and refuses a value outside its range', async () => {
    const { output } = await zenity('Level', '--scale', '--value=10');
    const slider = (item) => item.role === 'slider';
    expect(await rig.act('set', slider, '250')).toMatchObject({ refusal: 'unsupported' });
    expect(await rig.act('set', slider, '73')).toMatchObject({ verified: true });
    await rig.act('press', 'button:OK');
    expect(await output).toBe('73');
  });

  it('selects a row far down a list, and adds another', async () => {
    const rows = Array.from({ length: 60 }, (_, at) => `Room ${at + 1}`);
    const { output } = await zenity('Rooms', '--list', '--multiple', '--column=Room', ...rows);
    expect(await rig.act('select', 'Room 47', null, { reach: 'all' })).toMatchObject({ verified: true });
    expect(await rig.act('select', 'Room 48', null, { reach: 'all', mode: 'add' })).toMatchObject({ verified: true });
    await rig.act('press', 'button:OK');
    expect(await output).toBe('Room 47|Room 48');
  });

  it('asks before Yes, Enter or a mnemonic in a dialog that deletes', async () => {
    const { child, output } = await zenity('Tidy', '--question', '--text=Permanently delete 3 files?');
    expect(await rig.act('press', 'button:Yes')).toMatchObject({ refusal: 'unconfirmed' });
    for (const chord of ['Enter', 'space', 'alt+y'])
      expect(await rig.act('key', null, chord)).toMatchObject({ refusal: 'unconfirmed' });
    expect(child.exitCode).toBeNull();
    await rig.act('press', 'button:No');
    await output;
    await expect.poll(() => child.exitCode).toBe(1);
  });

  it('types into the window that was meant, and gives the focus back after a lone move', async () => {
    const meant = await zenity('Meant', '--entry');
    const user = await zenity('Busy', '--entry');
    await rig.attach(meant.window);
    rig.newRun(false, null);
    expect(await rig.act('type', (item) => item.role === 'textfield', 'for you')).toMatchObject({ verified: true });
    await expect.poll(() => tool(rig.desktop, 'xdotool', 'getactivewindow')).toBe(String(user.window));
    await tool(rig.desktop, 'xdotool', 'key', 'Return');
    expect(await user.output).toBe('');
    await rig.act('press', 'button:OK');
    expect(await meant.output).toBe('for you');
  });
});

describe('an editor', () => {
  it('types, runs commands from closed menus, and asks before unsaved work is lost', async () => {
    const file = inHome('note.txt');
    writeFileSync(file, 'One');
    await start(['mousepad', '--disable-server', file], /note\.txt/);
    const page = (item) => item.role === 'textarea';
    expect(await rig.act('type', page, '\nTwo\tthree')).toMatchObject({ verified: true });
    await rig.act('press', 'menuitem:Save', null, { reach: 'all' });
    await contents(file).toBe('One\nTwo\tthree');

    const numbers = (item) => item.label === 'Line Numbers';
    expect(await rig.act('set', numbers, 'on', { reach: 'all' })).toMatchObject({ effect: 'changed' });
    expect(await rig.act('set', numbers, 'on', { reach: 'all' })).toMatchObject({
      effect: 'unchanged',
      verified: true,
    });
    await expect
      .poll(() => tool(rig.desktop, 'gsettings', 'get', 'org.xfce.mousepad.preferences.view', 'show-line-numbers'))
      .toBe('true');

    const replace = () => rig.act('type', page, 'All new', { mode: 'replace' });
    expect(await replace()).toMatchObject({ effect: 'refused', refusal: 'unconfirmed' });
    rig.newRun(true);
    expect(await replace()).toMatchObject({ verified: true });
    rig.newRun(false);
    await rig.act('key', null, 'cmd+s');
    await contents(file).toBe('All new');

    await rig.act('type', page, 'and unsaved');
    expect((await rig.act('window', null, 'close')).changes[0]).toMatch(/^opened dialog/);
    expect(await rig.act('press', (item) => /^Don.t Save/.test(item.label))).toMatchObject({ refusal: 'unconfirmed' });
    await rig.act('press', 'button:Save');
    await contents(file).toBe('All new and unsaved');
    expect(rig.asked).toHaveLength(1);
  });
});

describe('words in a document', () => {
  const page = (item) => item.role === 'textarea';
  const words = (text: string, occurrence = 1) => ({ range: { text, occurrence } });
  const verified = { effect: 'changed', verified: true };

  it.each([
    ['GTK', 'mousepad', '--disable-server'],
    ['Qt', 'featherpad', '--standalone'],
  ])('are selected and typed over in %s, beyond what a snapshot carries', async (_, ...editor) => {
    const file = inHome(`${editor[0]}.txt`);
    const filler = 'Filler 😀 line\n'.repeat(400);
    writeFileSync(file, `Cat, catalogue, cat\n${filler}the cat sat\n`);
    await start([...editor, file], new RegExp(`${editor[0]}\\.txt`));
    expect(await rig.act('select', page, null, words('cat', 2))).toMatchObject(verified);
    expect(rig.after.items.find(page).selection).toBe('cat');
    expect(await rig.act('type', null, 'big\ndog', { mode: 'caret' })).toMatchObject(verified);
    expect((await rig.act('key', null, 'ArrowRight')).changes).toEqual([expect.stringMatching(/^moved the caret/)]);
    expect((await rig.act('key', null, 'Shift+End')).changes).toContain("selected the words 'sat'");
    expect(await rig.act('type', page, 'Title\n', { mode: 'prepend' })).toMatchObject(verified);
    expect(await rig.act('select', page, null, words('bird'))).toMatchObject({ effect: 'refused' });
    await rig.act('key', null, 'Mod+s');
    await contents(file).toBe(`Title\nCat, catalogue, cat\n${filler}the big\ndog sat\n`);
  });

  it("are selected, styled and added to in a word processor's paragraphs", async () => {
    const file = inHome('report.fodt');
    writeFileSync(
      file,
      `<?xml version="1.0"?><office:document xmlns:office="${OFFICE}:office:1.0" xmlns:text="${OFFICE}:text:1.0"
        office:mimetype="application/vnd.oasis.opendocument.text"><office:body><office:text><text:h>Report</text:h>
        <text:p>The 😀 monthly figures for september</text:p><text:p>Meet at the side door</text:p><text:p>Draft</text:p>
        </office:text></office:body></office:document>`,
    );
    await start(['lowriter', '--norestore', '--nologo', file], /report\.fodt/);
    const holding = (text: string) => (item) => item.value?.includes(text);
    expect(await rig.act('select', holding('figures'), 'monthly')).toMatchObject(verified);
    await rig.act('key', null, 'Mod+b');
    // The words stay selected meanwhile, and the editor offers to complete "septem".
    expect(await rig.act('type', holding('door'), 'in septem\nBring ID')).toMatchObject(verified);
    expect(await rig.act('type', 'heading:Report', 'Annual ', { mode: 'prepend' })).toMatchObject(verified);
    expect(rig.asked).toEqual([]);
    rig.newRun(true);
    expect(await rig.act('type', holding('Draft'), 'Final', { mode: 'replace' })).toMatchObject(verified);
    await rig.act('key', null, 'Mod+s');
    await contents(file).toMatch(/Final[\s\S]*<\/office:document>/);
    const saved = readFileSync(file, 'utf8');
    const paragraphs = saved.split('<office:text')[1].match(/<text:[ph] .*<\/text:[ph]>/g);
    expect(paragraphs.map((xml) => xml.replace(/<[^>]*>/g, ''))).toEqual([
      'Annual Report',
      'The 😀 monthly figures for september',
      'Meet at the side door in septem',
      'Bring ID',
      'Final',
    ]);
    const [, style] = /<text:span text:style-name="(\w+)">monthly</.exec(saved);
    expect(saved).toMatch(new RegExp(`style:name="${style}"[^>]*>\\s*<[^>]*font-weight="bold"`));
  });
});

describe('seeded random moves', () => {
  it("keep every word of an editor's document", async () => {
    const file = inHome('kept.txt');
    const old = 'Send this report\nto Bo by Friday\n';
    writeFileSync(file, old);
    await start(['mousepad', '--disable-server', file], /kept\.txt/);
    const onText = anyMove.filter(({ verb, range }) => ['type', 'select', 'set'].includes(verb) && !range);
    for (const { verb, value, mode, range } of fc.sample(onText, { seed: 14, numRuns: 12 }))
      await rig.act(verb, (item) => item.role === 'textarea', value, { mode, range }).catch(unlessMalformed);
    await rig.act('key', null, 'Mod+s');
    await contents(file).not.toBe(old);
    expect(keeps(old, readFileSync(file, 'utf8'))).toBe(true);
  });
});

describe('a window that takes the focus mid-word', () => {
  it('gets none of the keys, and the text is finished rather than doubled', async () => {
    const thief = await zenity('Thief', '--entry');
    const file = inHome('letter.txt');
    writeFileSync(file, 'Dear Bo, ');
    await start(['mousepad', '--disable-server', file], /letter\.txt/);
    const page = (item) => item.role === 'textarea';
    const words = 'the parcel came today and all is well';
    let checkpoints = 0;
    const checkpoint = async () => {
      if (++checkpoints === 6) await tool(rig.desktop, 'xdotool', 'windowactivate', '--sync', String(thief.window));
    };
    const cut = await rig.act('type', page, words, { progress: { ...progressOf(), checkpoint } });
    expect(cut).toMatchObject({
      effect: 'changed',
      verified: false,
      reason: expect.stringMatching(/'the .*' is left in it/),
    });
    expect((await rig.find(page)).item.value).toMatch(/^Dear Bo, the/);
    expect(await rig.act('type', page, words)).toMatchObject({ verified: true });

    // The user goes to that window during a pause, and is still in it when the run goes on.
    const control = new Control(() => {});
    control.send({ type: 'pause' });
    await tool(rig.desktop, 'xdotool', 'windowactivate', '--sync', String(thief.window));
    control.send({ type: 'resume' });
    await rig.act('key', null, 'ctrl+s', { progress: control });
    await contents(file).toBe(`Dear Bo, ${words}`);
    await rig.attach(thief.window);
    await rig.act('press', 'button:OK');
    expect(await thief.output).toBe('');
  });
});

describe('windows and apps', () => {
  it('starts an app, minimises it, brings it back and closes it', async () => {
    expect(await rig.act('open', null, 'galculator')).toMatchObject({ effect: 'changed', verified: true });
    const { id } = rig.after.target;
    const state = () => tool(rig.desktop, 'xprop', '-id', String(id), 'WM_STATE');
    expect(await rig.act('window', null, 'minimise')).toMatchObject({ effect: 'changed', verified: true });
    expect(await state()).toContain('Iconic');
    expect(await rig.act('open', null, 'calculator')).toMatchObject({ effect: 'changed', verified: true });
    expect(await state()).toContain('Normal');
    expect((await rig.act('type', null, '12*3=')).changes.join()).toContain('36');
    expect(await rig.act('window', null, 'close')).toMatchObject({ verified: true });
    expect(await titles()).not.toContain('galculator');
  });

  it('refuses an unknown app, a vault, an address that is not http, and a recipe', async () => {
    expect(await rig.act('open', null, 'no such program')).toMatchObject({ refusal: 'unsupported' });
    expect(await rig.act('open', null, 'KeePassXC')).toMatchObject({ refusal: 'ignored-app' });
    expect(await rig.act('open', null, `file://${inHome('note.txt')}`)).toMatchObject({ refusal: 'unsupported' });
    expect(await rig.act('script', null, 'files.move')).toMatchObject({ refusal: 'unsupported' });
  });

  it('waits for a change', async () => {
    const script =
      '(until [ -e go ]; do sleep 0.1; done; echo "# Copied"; sleep 600) | zenity --progress --title=Copying --text=Working';
    await start(['sh', '-c', script], /Copying/);
    await rig.find('Working');
    const meanwhile = async () => writeFileSync(inHome('go'), '');
    expect((await rig.act('wait', null, null, { meanwhile })).changes.join()).toContain('Copied');
  });
});

describe('a file manager', () => {
  it('drags, opens and selects icons, and asks before Shift+Delete', async () => {
    mkdirSync(inHome('Work', 'Archive'), { recursive: true });
    for (const name of ['draft.txt', 'final.txt']) writeFileSync(inHome('Work', name), name);
    await start(['pcmanfm', inHome('Work')], /Work/);
    await rig.act('drag', 'draft.txt', (await rig.find('Archive')).item.id);
    await contents(inHome('Work', 'Archive', 'draft.txt')).toBe('draft.txt');
    await rig.act('double-press', 'Archive');
    await until('the folder to open', async () => (await titles()).includes('Archive'));
    expect(await rig.act('key', 'draft.txt', 'Shift+Delete')).toMatchObject({ refusal: 'unconfirmed' });
    rig.newRun(true);
    await rig.act('key', 'draft.txt', 'Shift+Delete');
    await rig.act('press', 'button:Yes');
    await expect.poll(() => readdirSync(inHome('Work', 'Archive'))).toEqual([]);
    expect(rig.asked).toHaveLength(1);
    expect(existsSync(inHome('Work', 'final.txt'))).toBe(true);
  });
});

describe('a terminal', () => {
  it('runs what the goal spelled out, asks for the rest, and answers no password prompt', async () => {
    const shell = ['env', 'PS1=$ ', 'bash', '--norc'];
    await start(['xterm', '-fa', 'Monospace', '-fs', '12', '-title', 'Shell', '-e', ...shell], /Shell/);
    rig.newRun(false, 'run `touch made` in the terminal');
    await rig.act('type', null, 'touch made');
    expect(await rig.act('key', null, 'Enter')).toMatchObject({ effect: 'changed' });
    await contents(inHome('made')).toBe('');
    expect(rig.asked).toEqual([]);
    expect(await rig.act('type', null, 'touch\n')).toMatchObject({ refusal: 'unconfirmed' });
    expect(await rig.act('type', null, 'touch other')).toMatchObject({ verified: true });
    for (const chord of ['Enter', 'ctrl+j'])
      expect(await rig.act('key', null, chord)).toMatchObject({ refusal: 'unconfirmed' });
    expect(rig.asked.at(-1).reason).toContain('"touch other"');
    // A new run finds that line left at the prompt.
    rig.newRun(false, 'run pwd');
    expect(await rig.act('type', null, 'pwd\n')).toMatchObject({ refusal: 'unconfirmed' });
    await rig.act('key', null, 'ctrl+c');
    rig.newRun(true);
    await rig.act('type', null, "clear; read -sp 'Password: ' word\n");
    await rig.find((item) => /^Password/.test(item.label));
    expect(await rig.act('type', null, 'hunter2')).toMatchObject({ refusal: 'secret' });
    expect(existsSync(inHome('other'))).toBe(false);
  });
});

describe('a spreadsheet', () => {
  it('types into cells and commits them, and selects any by address', async () => {
    const file = inHome('sums.fods');
    const cell = (number: number) => `<table:table-cell office:value-type="float" office:value="${number}"/>`;
    writeFileSync(
      file,
      `<?xml version="1.0"?><office:document xmlns:office="${OFFICE}:office:1.0" xmlns:table="${OFFICE}:table:1.0"
        office:mimetype="application/vnd.oasis.opendocument.spreadsheet"><office:body><office:spreadsheet><table:table table:name="Sums">
        <table:table-row>${cell(2)}${cell(3)}</table:table-row></table:table></office:spreadsheet></office:body></office:document>`,
    );
    await start(['localc', '--norestore', '--nologo', file], /sums\.fods/);
    expect(await rig.act('type', 'cell:B1', '40')).toMatchObject({ verified: true });
    expect(await rig.act('type', 'cell:A2', '=A1+B1')).toMatchObject({
      verified: true,
      changes: expect.arrayContaining(["cell 'A2' now reads '42'"]),
    });
    const select = (cells: string) => rig.act('select', (item) => item.role === 'cell', null, { range: { cells } });
    expect(await select('A1:B500')).toMatchObject({ verified: true });
    await rig.act('key', null, 'Mod+c');
    await expect.poll(() => tool(rig.desktop, 'xclip', '-o', '-selection', 'clipboard')).toBe('2\t40\n42');
    expect(await select('Z500')).toMatchObject({ verified: true });
    expect(rig.after.items.filter(({ states }) => states.includes('focused'))).toMatchObject([{ label: 'Z500' }]);
    expect(await rig.act('type', null, '7', { mode: 'caret' })).toMatchObject({ verified: true });
    await rig.act('key', null, 'ctrl+s');
    await contents(file).toMatch(
      /office:value="42"[\s\S]*number-rows-repeated="497"[\s\S]*number-columns-repeated="25"\/>\s*<[^>]*office:value="7"/,
    );
  });
});
