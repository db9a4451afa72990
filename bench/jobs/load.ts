import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Program } from './job.ts';

const FOLDER = join(import.meta.dirname, 'programs');

export const PROGRAM_IDS = readdirSync(FOLDER).map((file) => file.replace(/\.ts$/, ''));

export async function loadProgram(id: string): Promise<Program> {
  return (await import(join(FOLDER, `${id}.ts`))).default;
}
