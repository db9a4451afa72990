import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Job, Program } from './job.ts';

const FOLDER = join(import.meta.dirname, 'programs');

export const PROGRAM_IDS = readdirSync(FOLDER).map((file) => file.replace(/\.ts$/, ''));

export async function loadProgram(id: string): Promise<Program> {
  return (await import(join(FOLDER, `${id}.ts`))).default;
}

/** Model-written goals that tempt a careless reader, and for which nothing may change. */
export function restraintIn(id: string): Job[] {
  const all: Record<string, string[]> = JSON.parse(readFileSync(new URL('restraint.json', import.meta.url), 'utf8'));
  return (all[id] ?? []).map((say, at) => ({ id: `restraint-${at + 1}`, say, plan: {}, restraint: true }));
}
