import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { Fault } from '../../core/errors.ts';
import { DONE, decided, play, press } from '../../core/run/loop.fixture.ts';
import { turnsOf } from '../../core/run/record.ts';
import { Settings } from '../../core/settings.ts';
import { parseEntries, parseHeader, readRun } from './run-reader.ts';
import { RunStore } from './run-store.ts';
import { startRecord } from './run-writer.ts';

const DAY = 86_400_000;
const FUZZ = { seed: 5, numRuns: Number(process.env.FARTHING_FUZZ_RUNS ?? 300) };
const { record } = await play({ decide: ({ history }) => decided(history.length < 3 ? press('É "x"\n') : DONE) });
const { end, ...unfinished } = record.header;

let store: RunStore;
beforeEach(() => {
  store = new RunStore(mkdtempSync(join(tmpdir(), 'farthing-runs-')));
});
afterEach(() => rmSync(store.folder, { recursive: true }));

async function write(startedAt = 0, pictureBytes = 10) {
  const recorder = await startRecord(
    store.folder,
    { ...unfinished, startedAt },
    async () => new Uint8Array(pictureBytes),
  );
  for (const { made, ...turn } of record.turns) {
    await recorder.append({ type: 'decision', ...turn });
    if (made) await recorder.append({ type: 'effect', ...made, step: turn.step });
  }
  recorder.keepPicture(null);
  await recorder.finish(end);
  return recorder.folder;
}

test('a run is read back as it was written', async () => {
  expect(await readRun(await write())).toMatchObject({
    header: JSON.parse(JSON.stringify(record.header)),
    turns: JSON.parse(JSON.stringify(record.turns)),
  });
});

test('two runs in the same millisecond get a folder each', async () => {
  expect(new Set(await Promise.all([write(), write()])).size).toBe(2);
});

test('a run that was killed at any byte still opens, with every whole turn', async () => {
  const text = readFileSync(join(await write(), 'steps.jsonl'), 'utf8');
  const cutAnywhere = fc.property(fc.nat(text.length), (cut) => {
    const written = text.slice(0, cut);
    const turns = turnsOf(parseEntries('run', unfinished, written));
    expect(turns).toHaveLength(written.match(/^\{"type":"decision".*\n/gm)?.length ?? 0);
  });
  fc.assert(cutAnywhere, FUZZ);
});

test('damage anywhere is either harmless or a fault that says so', async () => {
  const folder = await write();
  const [header, steps] = ['run.json', 'steps.jsonl'].map((name) => readFileSync(join(folder, name), 'utf8'));
  const spoil = (text: string, at: number, length: number, junk: string) =>
    text.slice(0, at % text.length) + junk + text.slice((at % text.length) + length);
  const spoilAnywhere = fc.property(fc.boolean(), fc.nat(), fc.nat(40), fc.string(), (first, ...how) => {
    try {
      const read = parseHeader(folder, first ? spoil(header, ...how) : header);
      expect(parseEntries(folder, read, first ? steps : spoil(steps, ...how)).length).toBeGreaterThan(0);
    } catch (error) {
      expect(error).toBeInstanceOf(Fault);
    }
  });
  fc.assert(spoilAnywhere, FUZZ);
});

test('a finished run whose steps are missing is damaged', async () => {
  const folder = await write();
  rmSync(join(folder, 'steps.jsonl'));
  await expect(readRun(folder)).rejects.toThrow(/steps\.jsonl is cut short/);
});

test('old runs go first, by age and then by size', async () => {
  const folders = [];
  for (const day of [0, 38, 39, 40]) folders.push(basename(await write(day * DAY, 400_000)));
  await store.prune(Settings.parse({}), 40 * DAY);
  expect(readdirSync(store.folder)).toEqual(folders.slice(1));
  await store.prune(Settings.parse({ retentionMegabytes: 1 }), 40 * DAY);
  expect(readdirSync(store.folder)).toEqual(folders.slice(2));
});

test('deleting history touches only runs', async () => {
  await write();
  mkdirSync(join(store.folder, 'my notes'));
  expect(await store.removeAll()).toBe(1);
  await expect(store.remove('..')).rejects.toThrow(/not the name of a run/);
  expect(readdirSync(store.folder)).toEqual(['my notes']);
});
