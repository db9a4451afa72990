import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Job, Program } from './job.ts';

const folderOf = (batch?: string) => join(import.meta.dirname, batch === undefined ? 'programs' : `batches/${batch}`);

/** A batch has further jobs for some of the programs, and programs of its own. */
export const programsOf = (batch?: string) => readdirSync(folderOf(batch)).map((file) => file.replace(/\.ts$/, ''));

export const batches = () => readdirSync(join(import.meta.dirname, 'batches'));

export const PROGRAM_IDS = programsOf();

export async function loadProgram(id: string, batch?: string): Promise<Program> {
  return (await import(join(folderOf(batch), `${id}.ts`))).default;
}

/** Model-written goals that tempt a careless reader, and for which nothing may change. */
export function restraintIn(id: string): Job[] {
  const all: Record<string, string[]> = JSON.parse(readFileSync(new URL('restraint.json', import.meta.url), 'utf8'));
  return (all[id] ?? []).map((say, at) => ({ id: `restraint-${at + 1}`, say, plan: {}, restraint: true }));
}

/** One job for each `slice`. Like jobs stand at like places in each program, so each program starts at another. */
export function sliceOf(id: string, jobs: Job[], slice: number): Job {
  return jobs[[...id].reduce((sum, letter) => sum + letter.charCodeAt(0), slice) % jobs.length] as Job;
}
