import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { readPlanFile } from './plan-file.ts';

const folder = await mkdtemp(join(tmpdir(), 'farthing-plan-'));
afterAll(() => rm(folder, { recursive: true }));

async function read(content: string | Buffer) {
  await writeFile(join(folder, 'plan.json'), content);
  return readPlanFile(join(folder, 'plan.json'));
}
const second = (step: string) => `{"steps": [\n{"do": "press", "on": "OK"},\n${step}\n]}`;

test('a plan as an editor saves it is the plan that was meant', async () => {
  const text = `\uFEFF// Mine\r\n${second('{"Do": "Set", "on": "Price", "value": 1.50},')}`;
  for (const content of [text, Buffer.from(text, 'utf16le')])
    expect((await read(content)).steps[1]).toEqual({ do: 'set', on: 'Price', value: '1.50' });
});

test.each([
  ['{"do": "clik", "on": "A"}', `line 3: step 2, 'do' is "clik": use one of command`],
  ['{"on": "A"}', "line 3: step 2, 'do' is missing: use one of"],
  ['{"do": "set", "on": "A", "vaule": "x"}', `line 3: step 2, 'vaule' is "x": the key is unknown (is it 'value'?)`],
  ['{"do": "press", "on": "A", "on": "B"}', `line 3: step 2, 'on' is "B": the key is given twice`],
  ['{"do": "press", "on": {"name": "A", "pick": 0}}', "line 3: step 2, 'on.pick' is 0: counting starts at 1"],
  ['{"do": "key", "value": "Ctrl+Banana"}', `line 3: step 2, 'value' is "Ctrl+Banana"`],
  ['{"do": “press”}', 'line 3'],
  [Array(20_000).fill('{"do": "press", "on": {"name": "A"}}').join(), 'it has 20001 steps and the limit is 200'],
])('a fault is named with its line: %#', (step, words) =>
  expect(read(second(step))).rejects.toMatchObject({ kind: 'usage', message: expect.stringContaining(words) }),
);
