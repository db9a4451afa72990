import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { z } from 'zod';
import { Snapshot } from '../../src/core/perceive/snapshot.ts';
import { bare } from '../../src/core/planners/learned/ways.ts';

export const SWEEPS = join(import.meta.dirname, 'sweeps');

/** What one program offers. Commands are paths, and controls and settings are `role: group > label`. */
export const Sweep = z.object({
  start: Snapshot,
  commands: z.array(z.string()),
  controls: z.array(z.string()),
  settings: z.array(z.string()),
});
export type Sweep = z.infer<typeof Sweep>;

export function loadSweeps(): Map<string, Sweep> {
  const read = (file: string) => Sweep.parse(JSON.parse(gunzipSync(readFileSync(join(SWEEPS, file))).toString()));
  return new Map(readdirSync(SWEEPS).map((file) => [file.replace('.json.gz', ''), read(file)]));
}

export const labelsSwept = ({ commands, controls, settings }: Sweep) =>
  [...commands, ...controls, ...settings].map((line) =>
    bare(
      line
        .replace(/^\w+: /, '')
        .split(' > ')
        .at(-1) ?? '',
    ),
  );
