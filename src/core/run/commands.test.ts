/** A `command` step and the entries that the command index remembers. */
import { expect, test } from 'vitest';
import { page, play, showing } from './play.fixture.ts';

const MENUS = ['menu:File [collapsed]', 'menu:Edit [collapsed]', 'menu:Tools [collapsed]'];
const editor = (...more) => page([...MENUS, ...more], { app: 'Editor' });
const [entry] = editor('menuitem:Word Count [in-closed-menu, group=Tools]').items.slice(-1);
const remembering = editor([{ ...entry, id: 'remembered', handle: undefined, remembered: true }]);
const plan = { steps: [{ do: 'command' as const, value: 'Word Count' }] };
const counted = { 'press Word Count': showing('text:12 words') };

test('only the menu that holds it is opened', async () => {
  const log = await play(plan, remembering, { 'press Tools': editor('menuitem:Word Count'), ...counted });
  expect(log).toEqual(['press Tools', 'press Word Count', 'done']);
});

test('when it has moved, the other menus are searched', async () => {
  const reactions = { 'press Tools': editor('menuitem:Options'), 'press File': editor('menuitem:Word Count') };
  const log = await play(plan, remembering, { ...reactions, ...counted });
  expect(log).toEqual(['press Tools', 'press File', 'press Word Count', 'done']);
});

test('it is never pressed unseen', async () => {
  expect(await play(plan, remembering, counted)).toEqual(['press Tools', 'press File', 'press Edit', 'not-found']);
});
