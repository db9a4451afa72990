import { expect, test } from 'vitest';
import { page, play, playOut } from './play.fixture.ts';

function sheet(address: string, content: string) {
  const screen = page([`textfield:Address=${address}`, `textfield:Content=${content}`, 'canvas:'], { app: 'Sheet' });
  screen.items[1].bounds = { ...screen.items[0].bounds, x: 240 };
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
