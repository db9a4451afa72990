import { expect, test } from 'vitest';
import { NOW, page } from '../run/play.fixture.ts';
import { gapsInProof, NO_CHECK } from './proof.ts';

const outset = { snapshot: page(['button:Go']), time: { now: NOW, locale: 'en', timeZone: 'UTC' }, platform: 'linux' };
const GO = { do: 'press', on: 'Go' };

test.each([
  ['*notes', [NO_CHECK]],
  ['modified', [NO_CHECK]],
  ['minutes.txt', []],
])('a title that holds %s leaves the gaps %j', (contains, gaps) => {
  expect(gapsInProof({ steps: [GO], expect: [{ on: { role: 'window' }, contains }] }, outset, false)).toEqual(gaps);
});

test.each([
  [{ name: 'Total' }, []],
  [{ column: 'Price', in: 'Pen' }, []],
  [{ text: 'total' }, [NO_CHECK]],
])('an answer that is read on an unseen screen by %j leaves the gaps %j', (on, gaps) => {
  const plan = { steps: [GO, { do: 'read', on, as: 'it' }], answer: { from: 'it' } };
  expect(gapsInProof(plan, outset, true)).toEqual(gaps);
});
