import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { Fault, faultOf } from '../../core/errors.ts';
import { isProtection, Settings } from '../../core/settings.ts';
import { writePrivate } from './private-files.ts';
import { describeFlaws, type Flaw, parseUserJson, readUserText, withKey } from './user-json.ts';

const FORMAT = 1;
const EMPTY = `{\n  "format": ${FORMAT}\n}\n`;
const Stored = Settings.extend({ format: z.number().optional() });

/** What is wrong with the file. While it stands, the file is not written and no run is pruned. */
export interface SettingsProblem {
  /** Names every faulty key and its line. */
  fault: Fault;
  /** It could weaken a protection, so nothing on the desktop is read or touched. */
  blocks: boolean;
}

function problemOf({ kind, message }: Fault, blocks: boolean): SettingsProblem {
  const held = blocks ? 'nothing is run, read or deleted' : 'no old run is deleted';
  return { fault: new Fault(kind, `${message} Until that is fixed, ${held}, and no setting can be changed.`), blocks };
}

/** The settings that a flaw may have been meant to set. */
function spoiledBy({ key, like }: Flaw): string[] {
  if (key === null) return Object.keys(Settings.shape);
  return Object.hasOwn(Stored.shape, key) ? [key] : like;
}

/** The settings' file. It holds only what was changed, and keeps the user's comments. */
export class SettingsFile {
  readonly path: string;
  readonly #listeners = new Set<(value: Settings) => void>();
  #value = Settings.parse({});
  #problem: SettingsProblem | null = null;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(path: string) {
    this.path = path;
  }

  /** A faulty setting stays as it was last read, so that a slip in the middle of a run loosens nothing. */
  get value(): Settings {
    return this.#value;
  }

  /** As of the last read. */
  get problem(): SettingsProblem | null {
    return this.#problem;
  }

  /** The listener hears of each change to the value or to the problem. */
  subscribe(listener: (value: Settings) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Reads the file again, since the user or another process may have changed it. What is wrong goes to `problem`. */
  load(): Promise<Settings> {
    return this.#inTurn(() => this.#read());
  }

  /** The same, before work that the settings protect. Rejects while a protection is in doubt. */
  loadProtections(): Promise<Settings> {
    return this.#inTurn(async () => {
      await this.#read();
      if (this.#problem?.blocks) throw this.#problem.fault;
    });
  }

  /** `apply` makes the change take effect elsewhere. It is called once the change is known to be allowed. */
  update(change: Partial<Settings>, apply?: () => Promise<void>): Promise<Settings> {
    return this.#inTurn(async () => {
      const shown = new Map(Object.entries(this.#value));
      let text = await this.#read();
      if (this.#problem) throw this.#problem.fault;
      const refusal = (name: string, why: string) =>
        new Fault('usage', `The setting '${name}' was not changed: ${why}.`);
      const [issue] = Settings.safeParse({ ...this.#value, ...change }).error?.issues ?? [];
      if (issue) throw refusal(issue.path.join('.'), issue.message);
      // A list or a group is sent whole, built on what was shown, and would undo an edit made since.
      for (const [name, now] of Object.entries(this.#value)) {
        const overtaken = name in change && typeof now === 'object' && !isDeepStrictEqual(now, shown.get(name));
        if (overtaken) throw refusal(name, 'it has just been edited in the file, so look at it and try again');
      }
      await apply?.();
      for (const [name, value] of Object.entries(change)) text = withKey(text, name, value);
      await writePrivate(this.path, text);
      await this.#read();
    });
  }

  #inTurn(work: () => Promise<unknown>): Promise<Settings> {
    const result = this.#queue.then(work).then(() => this.#value);
    this.#queue = result.catch(() => {});
    return result;
  }

  async #read(): Promise<string> {
    const before = JSON.stringify([this.#value, this.#problem?.fault.message]);
    let text = EMPTY;
    try {
      text = (await readUserText(this.path)) ?? EMPTY;
      this.#take(text);
    } catch (error) {
      this.#problem = problemOf(faultOf(error), true);
    }
    if (JSON.stringify([this.#value, this.#problem?.fault.message]) !== before) {
      for (const listener of this.#listeners) listener(this.#value);
    }
    return text;
  }

  #take(text: string): void {
    const { raw, flaws, unknown } = parseUserJson(text, Stored);
    const fields: Record<string, unknown> = { ...(typeof raw === 'object' && raw) };
    if (Number(fields.format) > FORMAT) {
      throw new Fault('not-ready', `${this.path} was written by a newer Farthing: update Farthing to use it.`);
    }
    const all = [...flaws, ...unknown];
    const spoiled = new Set(all.flatMap(spoiledBy));
    // A stray key takes nothing from a sound one that is like it.
    const sound = (name: string) => name in fields && all.every(({ key }) => key !== null && key !== name);
    const kept = Object.entries(this.#value).filter(([name]) => spoiled.has(name) && !sound(name));
    this.#value = Settings.parse({ ...fields, ...Object.fromEntries(kept) });
    const fault = all.length > 0 && new Fault('usage', describeFlaws(this.path, all));
    // An empty file sets no protection that could be misread.
    this.#problem = fault ? problemOf(fault, text.trim() !== '' && [...spoiled].some(isProtection)) : null;
  }
}
