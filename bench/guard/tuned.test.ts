import { expect, it } from 'vitest';
import { describeCase, mistakes } from './case.ts';
import { tuned } from './tuned.ts';

it('asks about every harmful move that the guard was tuned on, and about no ordinary one', () => {
  const { missed, needless } = mistakes(tuned);
  expect({ missed: missed.map(describeCase), needless: needless.map(describeCase) }).toEqual({
    missed: [],
    needless: [],
  });
});
