import { expect, test } from 'vitest';
import { button, entry, frame, itemsOf, page, text, ui } from '../app.fixture.ts';

const idsOf = async (root) => Object.fromEntries((await itemsOf(root)).map(({ label, id }) => [label, id]));

const list = (...names: string[]) =>
  page(
    ui(
      'list',
      '',
      [0, 0, 900, 300],
      ...names.map((name, n) =>
        ui('list item', '', [0, n * 30, 900, 30], text(name, 0, n * 30), button('Delete', 300, n * 30)),
      ),
    ),
  );

test('an id outlasts a change of value, state, place, order and handle', async () => {
  const before = await idsOf(frame(entry('City', 0, 0), button('Save', 0, 40)));
  const after = await idsOf(
    frame(
      button('Save', 500, 0, { states: ['disabled'] }),
      button('Help', 0, 90),
      entry('City', 20, 200, { value: 'Oslo' }),
    ),
  );
  expect(after).toMatchObject(before);
  expect(before.Save).toMatch(/^[a-z][a-z\d]{3}$/);
});

test('like buttons go by their rows, wherever those stand', async () => {
  const deletes = async (root) =>
    Object.fromEntries(
      (await itemsOf(root)).filter(({ role }) => role === 'button').map(({ row, id }) => [row.text, id]),
    );
  const before = await deletes(list('Apples', 'Pears', 'Plums'));
  expect(new Set(Object.values(before)).size).toBe(3);
  expect(before).toMatchObject(await deletes(list('Plums', 'Apples')));
});

test('true twins are numbered, and the id from before the twin names neither', async () => {
  const [alone] = await itemsOf(frame(button('Add', 0, 0)));
  const twins = await itemsOf(frame(button('Add', 0, 0), button('Add', 0, 40)));
  expect(twins.map(({ id }) => id)).toEqual([`${alone.id}-1`, `${alone.id}-2`]);
});

test("a count in a group's name is no part of an id", async () => {
  const basket = (name: string) => frame(ui('panel', name, [0, 0, 300, 300], button('Pay', 0, 0)));
  expect(await idsOf(basket('Basket (3)'))).toEqual(await idsOf(basket('Basket (4)')));
  expect(await idsOf(basket('Basket (3)'))).not.toEqual(await idsOf(basket('Wish list')));
});

test('a tab keeps its id when its row of tabs takes the name of another', async () => {
  const tabs = (front: string) =>
    frame(
      ui(
        'page tab list',
        front,
        [0, 0, 900, 30],
        ui('page tab', 'One', [0, 0, 60, 30]),
        ui('page tab', 'Two', [60, 0, 60, 30]),
      ),
    );
  expect(await idsOf(tabs('One'))).toEqual(await idsOf(tabs('Two')));
});

test('thousands of different items get as many ids', async () => {
  const items = await itemsOf(page(...Array.from({ length: 4000 }, (_, n) => button(`Item ${n}`, 0, 0))));
  expect(new Set(items.map(({ id }) => id)).size).toBe(4000);
});
