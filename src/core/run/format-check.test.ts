import { expect, test } from 'vitest';
import { page, play } from './play.fixture.ts';

const [paragraph] = page(['textarea:=Our monthly report'], { app: 'Writer' }).items;
const screen = page([[{ ...paragraph, selection: 'monthly', format: ['bold', 'partly italic', 'centred', '12 pt'] }]]);

test.each([
  [{ text: 'monthly' }, 'bold', true],
  [{ text: 'monthly' }, 'Centered', true],
  [{ text: 'monthly' }, '12pt', true],
  [{ text: 'monthly' }, 'not underlined', true],
  [{ text: 'monthly' }, 'italic', false],
  [{ text: 'monthly' }, 'not italics', false],
  [{ text: 'monthly' }, 'not red', false],
  [{ text: 'report' }, 'bold', false],
  [{ role: 'textarea' as const }, 'bold', false],
])('that %j is %s: %s', async (on, format, holds) => {
  expect(await play({ steps: [], expect: [{ on, format }] }, screen)).toEqual([holds ? 'done' : 'check-failed']);
});
