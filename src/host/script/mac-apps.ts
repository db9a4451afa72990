/** Where a Mac app is and what its dictionary holds. Finding that out takes a process, so it is kept on disk. */
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { EVENT_CODE, readDictionary } from '../../core/script/dictionary.ts';
import { writePrivate } from '../storage/private-files.ts';
import { runProgram } from './program.ts';

/** It asks Launch Services and starts nothing. The `sdef` command is no use here, as it needs Xcode. */
export const LOCATE = `ObjC.import('AppKit');
function run(argv) {
  const url = $.NSWorkspace.sharedWorkspace.URLForApplicationWithBundleIdentifier(argv[1]);
  if (url.isNil()) return 'null';
  const info = (key) => ObjC.unwrap($.NSBundle.bundleWithURL(url).objectForInfoDictionaryKey(key));
  return JSON.stringify({ path: ObjC.unwrap(url.path), sdef: info('OSAScriptingDefinition'), enabled: info('NSAppleScriptEnabled') });
}`;
const LOCATES_WITHIN_MS = 10_000;

const Located = z.object({ path: z.string(), sdef: z.string().nullish(), enabled: z.unknown().optional() }).nullable();

const MacApp = z.object({
  path: z.string(),
  /** When its Info.plist last changed, which an update does. */
  stamp: z.number(),
  scriptable: z.boolean(),
  commands: z.array(z.object({ name: z.string(), code: z.string().regex(EVENT_CODE) })),
});
export type MacApp = z.infer<typeof MacApp>;

async function stampOf(path: string): Promise<number> {
  return (await stat(join(path, 'Contents', 'Info.plist')).catch(() => null))?.mtimeMs ?? 0;
}

export class MacApps {
  readonly #file: string;
  readonly #env: NodeJS.ProcessEnv;
  #known: Promise<Map<string, MacApp>> | null = null;

  constructor(file: string, env: NodeJS.ProcessEnv) {
    this.#file = file;
    this.#env = env;
  }

  /** Null when it is not installed. */
  async find(bundle: string): Promise<MacApp | null> {
    this.#known ??= readFile(this.#file, 'utf8')
      .then((text) => new Map(Object.entries(z.record(z.string(), MacApp).parse(JSON.parse(text)))))
      .catch(() => new Map());
    const known = await this.#known;
    const kept = known.get(bundle);
    if (kept?.stamp && kept.stamp === (await stampOf(kept.path))) return kept;
    const found = await this.#locate(bundle).catch(() => null);
    if (!found) return null;
    known.set(bundle, found);
    // Only a cache: without it, the app is looked up again.
    await writePrivate(this.#file, JSON.stringify(Object.fromEntries(known)), { durable: false }).catch(() => {});
    return found;
  }

  async #locate(bundle: string): Promise<MacApp | null> {
    const options = { env: this.#env, signal: AbortSignal.timeout(LOCATES_WITHIN_MS), input: LOCATE };
    const printed = await runProgram(['osascript', '-l', 'JavaScript', '-', 'farthing', bundle], options);
    const located = Located.parse(JSON.parse(printed));
    if (!located) return null;
    const { path, sdef, enabled } = located;
    const file = sdef && join(path, 'Contents', 'Resources', sdef.replace(/(?:\.sdef)?$/, '.sdef'));
    const read = async (name: string) => readDictionary(await readFile(name, 'utf8'));
    const commands = file ? await read(file).catch(() => []) : [];
    return {
      path,
      stamp: await stampOf(path),
      scriptable: Boolean(sdef) || /^(?:true|yes|1)$/i.test(String(enabled)),
      commands,
    };
  }
}
