import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Goal } from '../goal.ts';

/** The `goals` that every `<set>*.ts` in this folder exports. */
export async function loadGoals(set: 'dev' | 'retired' | 'held-out'): Promise<Goal[]> {
  const files = readdirSync(import.meta.dirname).filter((file) => file.startsWith(set) && file.endsWith('.ts'));
  const modules: { goals: Goal[] }[] = await Promise.all(
    files.sort().map((file) => import(pathToFileURL(join(import.meta.dirname, file)).href)),
  );
  return modules.flatMap(({ goals }) => goals);
}
