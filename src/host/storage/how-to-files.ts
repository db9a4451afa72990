import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { HowTos } from '../../core/knowledge/how-to.ts';
import { resourcePath } from '../paths.ts';
import { openAll } from './opened.ts';

let shipped: Promise<HowTos[]> | undefined;

/** The tests check these, so a start need not. */
async function readShipped(): Promise<HowTos[]> {
  const files = (await readdir(resourcePath('how-tos'))).sort();
  return Promise.all(files.map(async (file) => JSON.parse(await readFile(resourcePath('how-tos', file), 'utf8'))));
}

/** The user's own how-tos, then those that come with Farthing. A file with a flaw is left out, and the rest still work. */
export async function loadHowTos(home: string): Promise<{ sets: HowTos[]; problems: string[] }> {
  shipped ??= readShipped();
  const own = await openAll(join(home, 'how-tos'), HowTos);
  return {
    sets: [...own.flatMap(({ value }) => value ?? []), ...(await shipped)],
    problems: own.flatMap(({ fault }) => fault ?? []),
  };
}
