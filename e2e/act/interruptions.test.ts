/** The built command in a real terminal device, interrupted by a user who is played by xdotool. */
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { afterAll, afterEach, beforeAll, beforeEach, expect, it } from 'vitest';
import { BIN, startFarthing } from '../harness/cli.ts';
import { openBrowser, PrivateDesktop, tool, until } from '../harness/desktop.ts';
import { type Site, servePages } from '../harness/pages.ts';

/** Capitals, so that a Shift left held would show. Far longer than it takes to interrupt. */
const ENDLESS = 'LOUD'.repeat(900);
const SENTENCE = 'the quick brown fox jumps over the lazy dog and '.repeat(8).trim();

/** F8 empties the page. The keys are reported in batches, so that the reports keep up with them. */
const PAGE = `<title>Pad</title><body style="margin:0">
<p><label>Notes <textarea id=notes rows=8 cols=60></textarea></label>
<input id=other aria-label=Other style="position:fixed;left:0;top:300px;width:100%;height:300px">
<script>
let held = new Set(), last = '', told = '';
onkeydown = ({ code, key }) => { held.add(code); last = key; if (key === 'F8') notes.value = other.value = ''; };
onkeyup = ({ code }) => held.delete(code);
setInterval(() => {
  const state = { notes: notes.value, other: other.value, held: [...held], last };
  if (JSON.stringify(state) !== told) report(state);
  told = JSON.stringify(state);
}, 30);
</script>`;

let desktop: PrivateDesktop;
let site: Site;
let running: ChildProcess | undefined;

const page = () => site.reports.at(-1) as { notes: string; other: string; held: string[]; last: string };
const xdotool = (...args: string[]) => tool(desktop, 'xdotool', ...args);
const typingHasBegun = () => until('the first letters', () => page().notes.length > 8);

/** `script` lends the run a terminal, where Ctrl-C and Enter are the bytes that a keyboard would send. */
function runInTerminal(text: string) {
  const env = { ...desktop.env, NODE: process.execPath, BIN, GOAL: `type "${text}" into Notes`, SHELL: '/bin/sh' };
  const child = spawn('script', ['-qec', 'exec "$NODE" "$BIN" run "$GOAL" --act --app Chromium', '/dev/null'], { env });
  const terminal = { shown: '', keys: child.stdin, code: once(child, 'close').then(([code]) => code) };
  child.stdout.setEncoding('utf8').on('data', (more) => {
    terminal.shown += more;
  });
  running = child;
  return terminal;
}

async function expectStoppedMidWord() {
  await xdotool('key', 'q');
  await expect.poll(page, { timeout: 30_000 }).toMatchObject({ last: 'q', held: [] });
  expect(page().notes).toMatch(/^[LOUD]+q$/);
  expect(page().notes.length).toBeLessThan(ENDLESS.length);
}

beforeAll(async () => {
  [desktop, site] = await Promise.all([PrivateDesktop.start(), servePages({ '/': PAGE })]);
  await openBrowser(desktop, site.url('/'), /Pad/);
  await until('the page', page);
});

afterAll(async () => {
  site?.close();
  await desktop?.stop();
});

beforeEach(async () => {
  await xdotool('mousemove', '600', '560', 'key', 'F8');
  await until('an empty page', () => page().notes === '' && page().other === '');
});

afterEach(() => {
  running?.kill();
});

it('stops mid-word on Ctrl-C, and leaves no key held', async () => {
  const terminal = runInTerminal(ENDLESS);
  await typingHasBegun();
  terminal.keys.write('\x03');
  expect(await terminal.code).toBe(1);
  await expectStoppedMidWord();
});

it('stops a run mid-word when the pointer is thrown into a corner', async () => {
  const terminal = runInTerminal(ENDLESS);
  await typingHasBegun();
  await xdotool('mousemove', '0', '0');
  expect(await terminal.code).toBe(1);
  expect(terminal.shown).toContain('You threw the pointer into a corner.');
  await expectStoppedMidWord();
});

it('stops a lone move the same way', async () => {
  await xdotool('mousemove', '200', '220', 'click', '1');
  const { child, finished } = startFarthing(desktop.env, ['act', 'type', ENDLESS, '--app', 'Chromium']);
  running = child;
  await typingHasBegun();
  await xdotool('mousemove', '0', '0');
  expect(await finished).toMatchObject({ code: 1, stderr: expect.stringContaining('corner') });
  await expectStoppedMidWord();
});

it('pauses when the user clicks, leaves them the keyboard, and on Enter finishes the text once', async () => {
  const terminal = runInTerminal(SENTENCE);
  await typingHasBegun();
  await xdotool('click', '1');
  await until('the pause', () => terminal.shown.includes('You clicked outside Farthing'));
  await xdotool('type', 'MINE');
  await until("the user's own text", () => page().other.includes('MINE'));
  const { notes, other } = page();
  expect(notes.length).toBeLessThan(SENTENCE.length);
  // What was already on its way when the click came: at most one chunk.
  expect(other.replace('MINE', '').length).toBeLessThanOrEqual(8);

  terminal.keys.write('\n');
  expect(await terminal.code, terminal.shown).toBe(0);
  await expect.poll(page, { timeout: 30_000 }).toMatchObject({ notes: SENTENCE, other });
});
