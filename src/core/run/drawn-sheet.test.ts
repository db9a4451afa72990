import { expect, test } from 'vitest';
import { execute } from '../execute/executor.ts';
import { sceneOf } from '../execute/match/scene.ts';
import { forbidding } from '../execute/never.ts';
import { madeOf } from './attempt-of.ts';
import { noted, page, play, playOut } from './play.fixture.ts';

function sheet(address: string, content: string) {
  const screen = page([`textfield:Address=${address}`, `textfield:Content=${content}`, 'canvas:'], { app: 'Sheet' });
  screen.items[1].bounds = { ...screen.items[0].bounds, x: 240, width: 400 };
  return screen;
}
const reading = (cell: string) => ({ steps: [{ do: 'read', on: { cell }, as: 'it' }], answer: { from: 'it' } });

test('nothing is written or read when the sheet was not seen to go to the cell', async () => {
  const set = { steps: [{ do: 'set', on: { cell: 'B2' }, value: '5' }] };
  expect(await play(set, sheet('A1', 'Name'))).toEqual(['select Address', 'not-found']);
  expect(await play(reading('B2'), sheet('A1', 'Name'))).toEqual(['select Address', 'not-found']);
});

test('a range is neither read nor written as if it were its first cell', async () => {
  const { log, last } = await playOut(reading('A1:A4'), sheet('A1', 'Name'));
  expect([log, last.reason]).toEqual([['not-found'], 'This sheet shows one cell at a time, and A1:A4 is a range.']);
});

async function afterGoing(plan, shown) {
  const { history } = await playOut(plan, sheet('A1', 'Name'), { 'select Address': shown });
  history[0].effect.verified = true;
  const attempt = { scene: sceneOf(shown), made: [madeOf(history[0])], values: {} };
  const next = execute(plan.steps[0], attempt);
  return { next, attempt };
}

test('the bar is written only while the address box shows the cell, and `never` covers it then', async () => {
  const plan = { steps: [{ do: 'set', on: { cell: 'B2' }, value: '5' }] };
  expect((await afterGoing(plan, sheet('D9', 'Other'))).next.kind).toBe('miss');
  const { next, attempt } = await afterGoing(plan, sheet('B2', '4'));
  const { move } = next.options[0];
  expect(noted(move)).toBe('type Content = 5\n');
  expect(['A1:B5', 'C2'].map((cell) => forbidding([{ cell }], move, attempt))).toEqual([{ cell: 'A1:B5' }, undefined]);
});

test("a dialog's field that holds A4 is no address box", async () => {
  const screen = sheet('A4', '1');
  for (const item of screen.items) item.dialog = 'Print';
  expect(await play(reading('B2'), screen)).toEqual(['not-found']);
});

test('a check of a cell goes to it, and never scrolls for it', async () => {
  const reactions = { 'select Address': sheet('C5', '3'), scroll: sheet('A1', 'Other') };
  const checking = (above: string) => ({ expect: [{ on: { cell: 'C5' }, above }] });
  expect(await play(checking('0'), sheet('A1', 'Name'), reactions)).toEqual(['select Address', 'done']);
  expect(await play(checking('4'), sheet('A1', 'Name'), reactions)).toEqual(['select Address', 'check-failed']);
});
