/** A few of the bench's jobs, in programs that the tests install anyway. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { attempt } from '../../bench/jobs/attempt.ts';
import { loadProgram } from '../../bench/jobs/load.ts';
import { attemptPlanned, recordedAnswers } from '../../bench/jobs/planned.ts';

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
