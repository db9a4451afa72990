import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { z } from 'zod';
import { Snapshot } from '../../../src/core/perceive/snapshot.ts';

const FOLDER = join(import.meta.dirname, 'snapshots');
const SUFFIX = '.json.gz';

export const Screen = z.object({
  /** `family`, `family.state` or, for MiniWoB, `task.seed`. */
  name: z.string(),
  source: z.enum(['page', 'program', 'miniwob']),
  /** When it was recorded, which its date facts count from. */
  now: z.number(),
  view: Snapshot,
  all: Snapshot,
  /** A MiniWoB episode's own instruction and way. */
  episode: z.object({ say: z.string(), moves: z.array(z.string()) }).optional(),
});
export type Screen = z.infer<typeof Screen>;

/** `replace` maps what is particular to this machine to what stands for it. Handles mean nothing later, and are dropped. */
export function saveScreen(screen: Screen, replace: Record<string, string>): void {
  let text = JSON.stringify(screen, (key, value) => (key === 'handle' ? undefined : value));
  for (const [local, general] of Object.entries(replace)) text = text.replaceAll(local, general);
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(join(FOLDER, screen.name + SUFFIX), gzipSync(text, { level: 9 }));
}

export function loadScreens(): Screen[] {
  return readdirSync(FOLDER)
    .filter((file) => file.endsWith(SUFFIX))
    .sort()
    .map((file) => Screen.parse(JSON.parse(gunzipSync(readFileSync(join(FOLDER, file))).toString())));
}
