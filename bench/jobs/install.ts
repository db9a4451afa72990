import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder, run } from '../../scripts/setup/shell.mjs';
import { debian, installSystemPackages } from '../../scripts/setup/system-packages.mjs';
import type { Program } from './job.ts';

/** A folder that outlasts runs, for what takes long to make and holds nothing of the user's: an install, a first profile. */
export function kept(name: string): string {
  const folder = join(cacheFolder, 'jobs', name);
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** Installs conda-forge packages once, and gives their prefix. */
export function fromConda(name: string, specs: string[]): string {
  const prefix = join(kept('conda'), name);
  if (!existsSync(join(prefix, 'bin'))) {
    run('micromamba', ['create', '--yes', '--quiet', '--prefix', prefix, '-c', 'conda-forge', ...specs]);
  }
  return prefix;
}

export async function install(programs: Program[]): Promise<void> {
  const names = programs.flatMap(({ packages = [] }) => packages);
  await installSystemPackages(Object.fromEntries(names.map((name) => [name, debian(name)])));
  for (const program of programs) await program.install?.();
}
