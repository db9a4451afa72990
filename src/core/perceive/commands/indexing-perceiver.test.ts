import { expect, test } from 'vitest';
import { screenOf } from '../../act/screen.fixture.ts';
import { progressOf } from '../../ports.ts';
import { describeSnapshot } from '../describe.ts';
import { commandsOf } from './index.ts';
import { withCommandIndex } from './indexing-perceiver.ts';

const BAR = ['menu:Tools', 'button:Main Menu', 'button:Bold [chrome, checked]'];

/** A program whose menus are in its tree only while they are open, with no word of what they hang from. */
function program(bar = BAR) {
  let [shown, kept] = [[], []];
  const inner = {
    observe: async ({ reach = 'view' }) => ({ ...screenOf([...bar, ...shown]), reach }),
    recheck: async (item) => item,
    expectChange: () => {},
  };
  const perceiver = withCommandIndex(inner as never, {
    load: async () => kept,
    async save(_, menus) {
      kept = menus;
    },
  });
  const look = () => perceiver.observe({ reach: 'all' }, progressOf());
  return {
    look,
    /** With no label, it is a key that brings the entries up. */
    async press(label: string | null, then: string[]) {
      const { items } = await look();
      if (label) await perceiver.recheck(items.find((item) => item.label === label) as never, progressOf());
      perceiver.expectChange();
      shown = then;
      await look();
    },
    paths: async () => commandsOf(await look()).map(({ path }) => path.join(' > ')),
  };
}

test('the entries of a menu that was opened once are listed by their paths, and once while it is open', async () => {
  const { press, paths, look } = program();
  await press('Main Menu', ['menuitem:Print [shortcut=Ctrl+P]', 'menu:More']);
  await press('More', ['menuitem:Print [shortcut=Ctrl+P]', 'menu:More', 'menuitem:Task Manager']);
  expect(await paths()).toEqual(['Print', 'Task Manager', 'Bold']);
  await press(null, []);
  expect(await paths()).toEqual(['Main Menu > Print', 'Main Menu > More > Task Manager', 'Bold']);
  expect(commandsOf(await look())).toMatchObject([{ shortcut: 'Ctrl+P' }, {}, { state: 'on' }]);
  expect(describeSnapshot(await look())).toContain(
    "menuitem 'Task Manager' (menu) in-closed-menu, in 'Main Menu > More'",
  );
});

test('a menu that has changed is learned anew, and what hung from a lost entry goes', async () => {
  const { press, paths } = program();
  await press('Tools', ['menu:Macros']);
  await press('Macros', ['menu:Macros', 'menuitem:Record']);
  await press(null, []);
  await press('Tools', ['menuitem:Options']);
  await press(null, []);
  expect(await paths()).toEqual(['Tools > Options', 'Bold']);
});

test("a context menu, of a row or by a key, is not the program's", async () => {
  const { press, paths } = program([...BAR, 'button:Report [row=Report]']);
  await press('Report', ['menuitem:Rename']);
  await press(null, []);
  await press('Bold', []);
  await press(null, ['menuitem:Paste']);
  await press(null, []);
  expect(await paths()).toEqual(['Bold']);
});
