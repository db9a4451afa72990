/** Which how-tos have been seen to work, by a digest of what was run. */
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { HowTo } from '../../src/core/knowledge/how-to.ts';
import { examplePlan } from '../../src/core/planners/learned/how-tos.ts';

const fileOf = (name: string) => join(import.meta.dirname, 'proofs', `${name}.txt`);

export const proofOf = (howTo: HowTo) =>
  `${createHash('sha256')
    .update(JSON.stringify(examplePlan(howTo)))
    .digest('hex')
    .slice(0, 12)} ${howTo.name}`;

export const readProofs = (name: string) =>
  new Set(existsSync(fileOf(name)) ? readFileSync(fileOf(name), 'utf8').trim().split('\n') : []);

export function writeProofs(name: string, howTos: HowTo[], proofs: Set<string>): void {
  writeFileSync(
    fileOf(name),
    `${howTos
      .map(proofOf)
      .filter((proof) => proofs.has(proof))
      .join('\n')}\n`,
  );
}
