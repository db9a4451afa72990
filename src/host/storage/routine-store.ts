import { randomBytes } from 'node:crypto';
import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { Fault, messageOf } from '../../core/errors.ts';
import type { Format1Routine } from '../../core/planners/routine/format-1.ts';
import { AnyRoutine, asRoutine } from '../../core/planners/routine/format-1.ts';
import { fill, ROUTINE_FORMAT, type Routine } from '../../core/planners/routine/routine.ts';
import { writePrivate } from './private-files.ts';
import { describeFlaw, keepAside, parseUserJson, readUserText } from './user-json.ts';

/** Past this the longest unused go, unless they were given a name. */
const MAX_ROUTINES = 500;
const MAX_NAME_LENGTH = 80;

export interface StoredRoutine {
  /** Its file's name, less `.json`. */
  id: string;
  /** The goal with the values that it was learned with, ready to run. */
  example: string;
  routine: Routine;
  /** The file's own content, while it is still of format 1. */
  written?: Format1Routine;
}

/** One readable file for each routine. */
export class RoutineStore {
  readonly folder: string;
  /** What was wrong with the files when they were last listed, as sentences. */
  problems: string[] = [];
  #known = new Map<string, { version: string; stored: StoredRoutine }>();

  constructor(home: string) {
    this.folder = join(home, 'routines');
  }

  /** Last used first. */
  async list(): Promise<StoredRoutine[]> {
    const names = (await readdir(this.folder).catch(() => [])).filter((name) => /^[^.].*\.json$/.test(name));
    const problems: string[] = [];
    const read = await Promise.all(
      names.map((name) =>
        this.#read(name.slice(0, -'.json'.length)).catch((error) => {
          problems.push(messageOf(error));
          return null;
        }),
      ),
    );
    const found = read.filter((entry) => entry !== null);
    this.problems = problems;
    this.#known = new Map(found.map((entry) => [entry.stored.id, entry]));
    const used = ({ routine }: StoredRoutine) => routine.lastUsed ?? '';
    return found.map(({ stored }) => stored).sort((a, b) => used(b).localeCompare(used(a)));
  }

  /** By id or by name. */
  async find(called: string): Promise<StoredRoutine> {
    const all = await this.list();
    const found =
      all.find(({ id }) => id === called) ??
      all.find(({ routine }) => routine.name?.toLowerCase() === called.trim().toLowerCase());
    if (!found) throw new Fault('usage', `There is no routine '${called}': see \`farthing routines\`.`);
    return found;
  }

  /** An empty name takes the name away. */
  async rename(called: string, given: string): Promise<void> {
    const name = given.trim();
    if (name.length > MAX_NAME_LENGTH)
      throw new Fault('usage', `A name may have ${MAX_NAME_LENGTH} characters: shorten it.`);
    const { id, routine, written } = await this.find(called);
    const taken = [...this.#known.values()].some(
      ({ stored }) => stored.id !== id && stored.routine.name?.toLowerCase() === name.toLowerCase(),
    );
    if (taken) throw new Fault('usage', `Another routine is called '${name}': choose another name.`);
    await this.save({ ...(written ?? routine), name: name || undefined }, id);
  }

  /** The user vouches for an unproved routine, so from now on its steps' own checks are enough. */
  async confirm(called: string): Promise<void> {
    const { id, routine } = await this.find(called);
    const { unproved, plan, ...rest } = routine;
    if (unproved && !plan.cannot)
      await this.save({ ...rest, plan: { steps: plan.steps?.map(({ expect: _expect, ...step }) => step) } }, id);
  }

  async remove(called: string): Promise<void> {
    await rm(this.#pathOf((await this.find(called)).id));
  }

  async save(routine: Routine | Format1Routine, id?: string): Promise<void> {
    await writePrivate(
      this.#pathOf(id ?? randomBytes(3).toString('hex')),
      `${JSON.stringify(AnyRoutine.parse(routine), null, 2)}\n`,
    );
    if (id !== undefined || this.#known.size < MAX_ROUTINES) return;
    const surplus = (await this.list()).filter((stored) => !stored.routine.name).slice(MAX_ROUTINES);
    for (const stored of surplus) await rm(this.#pathOf(stored.id), { force: true });
  }

  #pathOf(id: string): string {
    return join(this.folder, `${id}.json`);
  }

  async #read(id: string): Promise<{ version: string; stored: StoredRoutine }> {
    const path = this.#pathOf(id);
    const { mtimeMs, size, ino } = await stat(path);
    const version = `${mtimeMs} ${size} ${ino}`;
    const known = this.#known.get(id);
    if (known?.version === version) return known;
    const { value: routine, raw, flaws } = parseUserJson(await readUserText(path), AnyRoutine);
    if (routine) {
      const written = routine.format === 1 ? routine : undefined;
      return {
        version,
        stored: { id, example: fill(routine.goal, routine.slots), routine: asRoutine(routine), written },
      };
    }
    if (typeof raw === 'object' && raw !== null && 'format' in raw && Number(raw.format) > ROUTINE_FORMAT) {
      throw new Fault('usage', `${path} was written by a newer Farthing: update Farthing to use it.`);
    }
    const [flaw] = flaws.map((one) => describeFlaw(path, one));
    throw new Fault('usage', `${flaw}. It is kept as ${await keepAside(path)}.`);
  }
}
