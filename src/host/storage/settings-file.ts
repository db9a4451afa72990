import { applyEdits, modify, parse } from 'jsonc-parser';
import { z } from 'zod';
import { Fault } from '../../core/errors.ts';
import { errorCode, writePrivate } from './private-files.ts';
import { describeFlaw, keepAside, looseName, parseUserJson, readUserText } from './user-json.ts';

const FORMAT = 1;
const EMPTY = `{\n  "format": ${FORMAT}\n}\n`;

/** A file of settings that all have defaults. It holds only what was changed, and keeps the user's comments. */
export class SettingsFile<Schema extends z.ZodObject> {
  readonly path: string;
  /** What was wrong with the file when it was last read, as sentences. */
  problems: string[] = [];
  readonly #schema: Schema;
  readonly #listeners = new Set<(value: z.infer<Schema>) => void>();
  #value: z.infer<Schema>;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(path: string, schema: Schema) {
    this.path = path;
    this.#schema = schema;
    this.#value = schema.parse({});
  }

  get value(): z.infer<Schema> {
    return this.#value;
  }

  subscribe(listener: (value: z.infer<Schema>) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Reads the file again, since the user or another process may have changed it. */
  load(): Promise<z.infer<Schema>> {
    return this.#inTurn(() => this.#read());
  }

  update(change: Partial<z.infer<Schema>>): Promise<z.infer<Schema>> {
    return this.#inTurn(async () => {
      let text = await this.#read();
      const checked = this.#schema.safeParse({ ...this.#value, ...change });
      const [issue] = checked.error?.issues ?? [];
      if (issue) throw new Fault('usage', `The setting '${issue.path.join('.')}' was not changed: ${issue.message}.`);
      const written = Object.keys(parse(text) ?? {});
      for (const [name, value] of Object.entries(change)) {
        const key = written.find((spelling) => looseName(spelling) === looseName(name)) ?? name;
        text = applyEdits(text, modify(text, [key], value, { formattingOptions: { insertSpaces: true, tabSize: 2 } }));
      }
      await writePrivate(this.path, text);
      await this.#read();
    });
  }

  #inTurn(work: () => Promise<unknown>): Promise<z.infer<Schema>> {
    const result = this.#queue.then(work).then(() => this.#value);
    this.#queue = result.catch(() => {});
    return result;
  }

  async #read(): Promise<string> {
    let text = await readUserText(this.path).catch((error) => {
      if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return EMPTY;
      throw error;
    });
    const { raw, flaws, unknown } = parseUserJson(text, this.#schema.extend({ format: z.number().optional() }));
    const fields = typeof raw === 'object' && raw !== null && !Array.isArray(raw) ? Object.entries(raw) : [];
    if (fields.some(([key, value]) => key === 'format' && Number(value) > FORMAT)) {
      throw new Fault('not-ready', `${this.path} was written by a newer Farthing: update Farthing to use it.`);
    }
    // Whatever can still be read is kept, so that one slip does not undo the list of ignored apps.
    const sound = Object.fromEntries(fields.filter(([key]) => !flaws.some((flaw) => flaw.key === key)));
    this.problems = unknown.map((flaw) => `${describeFlaw(this.path, flaw)}, and is ignored.`);
    if (flaws[0]) {
      const aside = await keepAside(this.path);
      text = `${JSON.stringify({ format: FORMAT, ...sound }, null, 2)}\n`;
      await writePrivate(this.path, text);
      this.problems.unshift(
        `${describeFlaw(this.path, flaws[0])}. It is kept as ${aside}, and what could be read of it is in use.`,
      );
    }
    const value = this.#schema.parse(sound);
    if (JSON.stringify(value) !== JSON.stringify(this.#value)) {
      this.#value = value;
      for (const listener of this.#listeners) listener(value);
    }
    return text;
  }
}
