/** A few of the bench's jobs, in programs that the tests install anyway. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { attempt } from '../../bench/jobs/attempt.ts';
import { loadProgram } from '../../bench/jobs/load.ts';
import { attemptPlanned, recordedAnswers } from '../../bench/jobs/planned.ts';
import { deckIs } from '../../bench/jobs/rigs/impress-deck.ts';
import { SAVE } from '../../bench/jobs/rigs/libreoffice.ts';

const folder = mkdtempSync(join(tmpdir(), 'farthing-jobs-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function named(id: string, changes = {}) {
  const [name, own] = id.split('/');
  const program = await loadProgram(name);
  return [id, program, { ...program.jobs.find((job) => job.id === own), ...changes }, { folder }] as const;
}

const tried = async (id: string, changes = {}) => attempt(...(await named(id, changes)));

test.each(['mousepad/replace-all', 'text-editor/new-file'])('%s passes by its reference plan', async (id) => {
  const result = await tried(id);
  expect(result, result.trace.join('\n')).toMatchObject({ outcome: 'done', met: true, failed: null });
});

test.each(['mousepad/uppercase', 'text-editor/van-cost', 'text-editor/track-changes'])(
  '%s passes by the recorded answers of a large model',
  async (id) => {
    const result = await attemptPlanned(...(await named(id)), 'recorded');
    expect(result, result.trace.join('\n')).toMatchObject({ failed: null, replies: recordedAnswers()[id] });
  },
);

test('a plan that does something else is counted as a false done', async () => {
  const plan = { steps: [{ do: 'command', value: 'Edit > Select All' }] };
  expect(await tried('mousepad/replace-all', { plan })).toMatchObject({ falseDone: true, failed: 'wrongly verified' });
});

test('words are changed and added in the bullets of a slide, and a dropdown of its dialog takes a choice', async () => {
  const steps = [
    { do: 'select', on: 'Slide 2' },
    { do: 'set', on: { text: '12%' }, value: '15%' },
    { do: 'type', on: { text: 'North', whole: 'line' }, at: 'end', value: '\nEast flat' },
    { do: 'type', on: { text: 'South' }, at: 'start', value: 'Far ' },
    SAVE,
    { do: 'command', value: 'Slide > Slide Properties' },
    { do: 'press', on: 'Screen 16:9' },
    { do: 'press', on: 'Screen 4:3', expect: [{ on: 'Height', contains: '8.27' }] },
    { do: 'press', on: 'Cancel' },
  ];
  const check = ({ file }) =>
    deckIs(file, [
      { title: 'Quarterly Review', subtitle: 'Draft' },
      { title: 'Sales', bullets: ['North up 15%', 'East flat', 'Far South down 3%'] },
      { title: 'Risks', bullets: ['Late supplier', 'Hiring'] },
      { title: 'Next Steps', bullets: ['Launch on 6 May'] },
    ]);
  const result = await tried('impress/bullets', { id: 'bullets', say: 'edit the bullets', plan: { steps }, check });
  expect(result, result.trace.join('\n')).toMatchObject({ outcome: 'done', met: true });
});
