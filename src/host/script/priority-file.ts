import { join } from 'node:path';
import { Fault } from '../../core/errors.ts';
import { Priority } from '../../core/script/catalogue.ts';
import { writePrivate } from '../storage/private-files.ts';
import { describeFlaws, parseUserJson, readUserText, withKey } from '../storage/user-json.ts';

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
      const text = (await readUserText(this.#path)) ?? '{}\n';
      const { value, flaws, unknown } = parseUserJson(text, Priority);
      if (!value || unknown.length > 0) {
        throw new Fault('usage', `${describeFlaws(this.#path, [...flaws, ...unknown])} Fix that first.`);
      }
      await writePrivate(this.#path, withKey(text, name, change(value[name])));
    });
    this.#queue = done.catch(() => {});
    return done;
  }
}
