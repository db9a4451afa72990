import { join } from 'node:path';
import { applyEdits, modify, parse } from 'jsonc-parser';
import { Fault } from '../../core/errors.ts';
import { Priority } from '../../core/script/catalogue.ts';
import { errorCode, writePrivate } from '../storage/private-files.ts';
import { describeFlaw, looseName, parseUserJson, readUserText } from '../storage/user-json.ts';

export const PRIORITY = 'priority.json';

/** Changes to the user's priority list. They keep its comments, and never write over a list that cannot be read. */
export class PriorityFile {
  readonly #path: string;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(folder: string) {
    this.#path = join(folder, PRIORITY);
  }

  reorder(order: string[]): Promise<void> {
    return this.#edit('order', () => order);
  }

  allow(id: string, allowed: boolean): Promise<void> {
    return this.#edit('never', (never) => [...never.filter((other) => other !== id), ...(allowed ? [] : [id])]);
  }

  #edit(name: keyof Priority, change: (ids: string[]) => string[]): Promise<void> {
    const done = this.#queue.then(async () => {
      const text = await readUserText(this.#path).catch((error) => {
        if (errorCode(error) === 'ENOENT') return '{}\n';
        throw error;
      });
      const { value, flaws, unknown } = parseUserJson(text, Priority);
      const [flaw] = [...flaws, ...unknown];
      if (flaw) throw new Fault('usage', `${describeFlaw(this.#path, flaw)}. Fix that first.`);
      const key = Object.keys(parse(text) ?? {}).find((spelling) => looseName(spelling) === name) ?? name;
      const formattingOptions = { insertSpaces: true, tabSize: 2 };
      const edits = modify(text, [key], change(value?.[name] ?? []), { formattingOptions });
      await writePrivate(this.#path, applyEdits(text, edits));
    });
    this.#queue = done.catch(() => {});
    return done;
  }
}
