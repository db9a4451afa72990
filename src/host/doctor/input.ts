/** The primitives that change things, tried on a dialog of the doctor's own, and each judged by its effect. */
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Platform, RawNode, Rect } from '../../../native/protocol.ts';
import { centre } from '../../core/geometry.ts';
import type { Desktop } from '../../core/ports.ts';
import { takeRunLock } from '../run-lock.ts';
import type { Findings } from './finding.ts';
import { TREE_BUDGET } from './reading.ts';
import { until } from './until.ts';

const TITLE = 'Farthing Doctor';
const NOTE = 'Trying the keyboard and the pointer. This closes by itself.';
/** The dialog ends itself after this long, should the doctor be killed. */
const DIALOG_SECONDS = 120;
/** Each has one field, and prints what it holds when OK is pressed. */
const DIALOGS: Record<Platform, [string, ...string[]]> = {
  linux: ['zenity', '--entry', `--title=${TITLE}`, `--text=${NOTE}`, `--timeout=${DIALOG_SECONDS}`],
  darwin: [
    '/usr/bin/osascript',
    '-e',
    'activate',
    '-e',
    `text returned of (display dialog "${NOTE}" with title "${TITLE}" default answer "" giving up after ${DIALOG_SECONDS})`,
  ],
};
/** Some of it is on no keyboard layout. */
const SAMPLE = 'Zoë 50% 東京';

async function tryOn(dialog: ChildProcess, desktop: Desktop, findings: Findings): Promise<void> {
  const call = desktop.call.bind(desktop);
  let printed = '';
  dialog.stdout?.setEncoding('utf8').on('data', (text: string) => {
    printed += text;
  });
  const { id: window } = await until('The test dialog did not appear.', async () =>
    (await call('windows', {})).windows.find(({ pid, title }) => pid === dialog.pid && title === TITLE),
  );
  const find = (what: string, fits: (node: RawNode) => boolean) =>
    until(`The test dialog's tree has no ${what}.`, async () =>
      (await call('tree', { window, ...TREE_BUDGET })).nodes.find(
        (node): node is RawNode & { bounds: Rect } => node.bounds !== null && fits(node),
      ),
    );
  const hasFocus = async () => (await call('focused', {})).window === window;
  await call('window', { window, op: 'raise' });
  await until('The test dialog was raised, and did not take the focus.', hasFocus);
  const { handle: node, bounds } = await find('field', ({ states }) => states.includes('editable'));
  const read = async () => (await call('text', { node, maxLength: 100 })).text;
  const holds = (text: string, failure: string) =>
    until(failure, async () => (await read()) === text).catch(async () => {
      throw new Error(`${failure} The field holds ${JSON.stringify(await read())}.`);
    });
  const checkFocus = async () => {
    if (!(await hasFocus())) throw new Error('Another window took the focus, so nothing more was sent.');
  };
  /** A selection shows in what typing replaces. */
  const typeOver = async (text: string, failure: string) => {
    await checkFocus();
    await call('typeText', { text });
    await holds(text, failure);
  };
  const attempt = (name: string, detail: string, work: () => Promise<unknown>) =>
    findings.attempt(
      name,
      () =>
        checkFocus()
          .then(work)
          .then(() => detail),
      'warning',
    );

  await attempt('values', 'focused, set, read back and selected', async () => {
    await call('reveal', { node });
    await call('focus', { node });
    await call('setValue', { node, value: 'set' });
    await holds('set', 'A value that was set did not arrive.');
    await call('selectText', { node, start: 0, end: -1 });
    await typeOver('one', 'Typing did not replace the text that was selected.');
  });
  await attempt('keys', 'a chord and Unicode text arrived', async () => {
    await call('chord', { key: 'a', modifiers: [desktop.platform === 'darwin' ? 'meta' : 'control'] });
    await typeOver(SAMPLE, 'Select All and typing did not leave the text that was sent.');
  });
  await attempt('drag and wheel', 'a drag selected the text; the wheel was turned', async () => {
    const { y } = centre(bounds);
    await call('scroll', { ...centre(bounds), dx: 0, dy: 1 });
    await call('drag', { from: { x: bounds.x + bounds.width - 12, y }, to: { x: bounds.x + 1, y } });
    await typeOver('two', 'A drag across the text did not select it.');
  });
  await attempt('clicks', 'a triple click selected the text', async () => {
    await call('click', { ...centre(bounds), button: 'left', count: 3, modifiers: [] });
    await typeOver('three', 'A triple click did not select the text.');
  });
  await attempt('recorded keys', 'keys were heard as they are when a job is shown', async () => {
    let heard = '';
    const unsubscribe = desktop.subscribe((event) => {
      if (event.event === 'key') heard += event.key;
    });
    try {
      await call('recordInput', { on: true });
      await checkFocus();
      await call('typeText', { text: 'four' });
      await until('Keys were typed, and the recording did not hear them.', async () => heard.includes('four'));
    } finally {
      unsubscribe();
      await call('recordInput', { on: false });
    }
  });
  await attempt('actions', 'a button was pressed by its action', async () => {
    const text = await read();
    const { handle, actions } = await find('OK button', ({ name, actions }) => name === 'OK' && actions.length > 0);
    await call('perform', { node: handle, action: actions.find((name) => /click|press/i.test(name)) ?? '' });
    await until('The button was pressed, and the dialog did not answer.', async () => printed === `${text}\n`);
  });
}

/** Afterwards the pointer and the focus are where they were. */
export async function tryInput(desktop: Desktop, env: NodeJS.ProcessEnv, findings: Findings): Promise<void> {
  const call = desktop.call.bind(desktop);
  const [program, ...args] = DIALOGS[desktop.platform];
  const unlock = await takeRunLock(env);
  try {
    const [{ x, y }, { window }] = await Promise.all([call('pointer', {}), call('focused', {})]);
    // The dialog's button is found by its English name.
    const dialog = spawn(program, args, { env: { ...env, LANGUAGE: 'en' }, stdio: ['ignore', 'pipe', 'ignore'] });
    if (!(await once(dialog, 'spawn').catch(() => null))) {
      return findings.note('input', 'skipped', `it is tried on a dialog of ${program}, which is not installed`);
    }
    try {
      await tryOn(dialog, desktop, findings);
    } finally {
      dialog.kill();
      await call('releaseInput', {});
      await call('movePointer', { x, y });
      if (window !== null) await call('window', { window, op: 'raise' });
    }
  } finally {
    await unlock();
  }
}
