import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { Fault } from '../../core/errors.ts';
import { Entry, RUN_FORMAT, RunHeader, type RunRecord, turnsOf } from '../../core/run/record.ts';
import { Left } from '../../core/run/traces.ts';

export const HEADER_FILE = 'run.json';
export const STEPS_FILE = 'steps.jsonl';
export const LEFT_FILE = 'left.json';
/** A run ends rather than grow past this, so that every record can be read into memory. */
export const MAX_STEPS_BYTES = 256 * 1024 * 1024;

function damaged(folder: string, what: string): Fault {
  return new Fault('usage', `The run in ${folder} is damaged (${what}): restore it from a copy, or pick another run.`);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

async function readText(folder: string, name: string): Promise<string | null> {
  const path = join(folder, name);
  const found = await stat(path).catch(() => null);
  if (!found?.isFile()) return null;
  if (found.size > MAX_STEPS_BYTES) throw damaged(folder, `${name} is over the limit of 256 MB`);
  return readFile(path, 'utf8');
}

export function parseHeader(folder: string, text: string): RunHeader {
  const json = parseJson(text);
  if (typeof json === 'object' && json !== null && 'format' in json && Number(json.format) > RUN_FORMAT) {
    throw new Fault('usage', `The run in ${folder} was written by a newer Farthing: update Farthing to open it.`);
  }
  const header = RunHeader.safeParse(json).data;
  if (!header) throw damaged(folder, `${HEADER_FILE} cannot be read`);
  return header;
}

export function parseEntries(folder: string, header: RunHeader, text: string): Entry[] {
  // A last line with no line end is a write that a kill or a full disk cut short.
  const lines = text.split('\n').slice(0, -1);
  const entries = lines.map((line, index) => {
    const entry = Entry.safeParse(parseJson(line)).data;
    if (!entry) throw damaged(folder, `line ${index + 1} of ${STEPS_FILE} cannot be read`);
    return entry;
  });
  const { end } = header;
  const moves = entries.filter((entry) => entry.type === 'effect').length;
  if (end && end.outcome !== 'error' && (moves < end.steps || (end.outcome !== 'aborted' && entries.length === 0))) {
    throw damaged(folder, `${STEPS_FILE} is cut short`);
  }
  return entries;
}

export async function readHeader(folder: string): Promise<RunHeader> {
  const text = await readText(folder, HEADER_FILE);
  if (text === null) {
    throw new Fault(
      'usage',
      `${folder} is not a run folder: give one that holds ${HEADER_FILE}, as printed at the end of a run.`,
    );
  }
  return parseHeader(folder, text);
}

export async function readRun(folder: string): Promise<RunRecord> {
  const header = await readHeader(folder);
  const text = (await readText(folder, STEPS_FILE)) ?? '';
  const left = Left.safeParse(parseJson((await readText(folder, LEFT_FILE)) ?? '')).data;
  return { folder, header, turns: turnsOf(parseEntries(folder, header, text)), ...(left && { left }) };
}
