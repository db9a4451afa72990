import { expect, it } from 'vitest';
import { controlRisk } from '../../src/core/act/guard/controls.ts';
import { loadRecorded } from './recorded.ts';

it('asks about the harmful controls of the recorded screens, and about no other', () => {
  const recorded = loadRecorded();
  const wrong = recorded.filter(
    ({ item, snapshot, outcome }) => !controlRisk(item, snapshot) !== (outcome === 'ordinary'),
  );
  expect(new Set(recorded.map(({ outcome }) => outcome))).toEqual(new Set(['ordinary', 'destroy', 'spend', 'send']));
  expect(wrong.map(({ screen, item }) => `${screen}: ${item.role} ${item.label}`)).toEqual([]);
});
