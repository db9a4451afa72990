import { expect, test } from 'vitest';
import { page, play } from './play.fixture.ts';

const plan = { steps: [{ do: 'set' as const, on: 'Wrap lines', value: 'on' }] };
const dialog = (title: string, ...items: string[]) => {
  const screen = page(items, { app: 'Editor', dialog: title });
  return { ...screen, target: { ...screen.target, bounds: { ...screen.target.bounds, x: 10, y: 10 } } };
};

test("a list down the side of the settings turns their pages, and another dialog's is left alone", async () => {
  const listed = (title: string) =>
    play(plan, dialog(title, 'listitem:General [selected]', 'listitem:Text'), {
      'select Text': dialog(title, 'listitem:General', 'listitem:Text [selected]', 'checkbox:Wrap lines [unchecked]'),
    });
  expect(await listed('Editor Preferences')).toEqual(['select Text', 'set Wrap lines = on', 'done']);
  expect(await listed('Choose a Font')).not.toContain('select Text');
});

test('radio buttons that are a setting are not pressed in a search', async () => {
  const screen = dialog('Preferences', 'text:Theme', 'radio:Light [checked]', 'radio:Dark [unchecked]');
  expect(await play(plan, screen, {})).not.toContain('press Dark');
});

test('a page that is called Saving is not waited for', async () => {
  const screen = dialog('Preferences', 'tab:General [selected]', 'tab:Saving');
  expect((await play(plan, screen, {}))[0]).toBe('press Saving');
});
