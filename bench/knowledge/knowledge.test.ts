/** What is shipped as data is well formed, proved, and what training last saw. */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readPhrase } from '../../src/core/knowledge/markup.ts';
import { slotsIn } from '../../src/core/planners/learned/how-tos.ts';
import { resourcePath } from '../../src/host/paths.ts';
import { loadGroups, loadHowTos } from '../train/reader/sources.ts';
import { proofOf, readProofs } from './proofs.ts';

const sets = loadHowTos();
const embedded = JSON.parse(readFileSync(resourcePath('reader', 'phrases.generated.json'), 'utf8'));

test.each(sets.filter(({ neverRun }) => !neverRun))(
  'each how-to for $name has been proved as it stands',
  ({ name, howTos }) => {
    const proofs = readProofs(name);
    expect(howTos.filter((howTo) => !proofs.has(proofOf(howTo))).map((howTo) => howTo.name)).toEqual([]);
  },
);

test.each(sets)('each how-to for $name uses its slots, and has its phrases embedded', ({ howTos }) => {
  const texts = new Set(embedded.texts);
  for (const { name, slots = {}, plan, say } of howTos) {
    expect(slotsIn(plan), name).toEqual(expect.arrayContaining(Object.keys(slots)));
    expect(
      say.filter((line) => !texts.has(readPhrase(line).text)),
      'run `npm run train:reader -- phrases`',
    ).toEqual([]);
  }
});

test('each concept of the phrasebook has eight phrases or more, all of them embedded', () => {
  const concepts = loadGroups().filter(({ source }) => source === 'phrasebook');
  expect(concepts.filter(({ phrases }) => phrases.length < 8).map(({ labels }) => labels[0])).toEqual([]);
  expect(embedded.concepts.slice(0, concepts.length).map(({ labels, phrases }) => [labels, phrases])).toEqual(
    concepts.map(({ labels, phrases }) => [labels, phrases.length]),
  );
});
