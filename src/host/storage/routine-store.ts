import { randomBytes } from 'node:crypto';
import { rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { Fault, faultOf, messageOf } from '../../core/errors.ts';
import { tidy } from '../../core/perceive/words.ts';
import { AnyRoutine, asRoutine, type Format1Routine } from '../../core/planners/routine/format-1.ts';
import { fill, ROUTINE_FORMAT, type Routine } from '../../core/planners/routine/routine.ts';
import { templateOf } from '../../core/planners/routine/slots.ts';
import { checkGoal } from '../../core/run/request.ts';
import { writePrivate } from './private-files.ts';
import { describeFlaws, listUserFiles, parseUserJson, readUserText } from './user-json.ts';

/** Past this the longest unused go, unless they were shown or given a name. */
const MAX_ROUTINES = 500;
const MAX_NAME_LENGTH = 80;
const NEWER = 'was written by a newer Farthing: update Farthing to use it.';

const isNewer = (raw: unknown) => raw instanceof Object && 'format' in raw && Number(raw.format) > ROUTINE_FORMAT;

export interface StoredRoutine {
  /** Its file's name, less `.json`. */
  id: string;
  /** The goal with the values that it was learned with, ready to run. */
  example: string;
  routine: Routine;
  /** The file's own content, while it is still of format 1. */
  written?: Format1Routine;
}

/** What one file gave. A faulty one gives no routine, and is left where it is. */
interface RoutineFile {
  id: string;
  version: string | null;
  stored: StoredRoutine | null;
  problem: string | null;
  /** Null when a fault hides it. */
  name: string | null;
}

/** Letter case, and how an editor saved its accents and spaces, do not tell names apart. */
function nameKey(name: string): string {
  return tidy(name.normalize('NFKC')).toLowerCase();
}

const textOf = (routine: Routine | Format1Routine) => `${JSON.stringify(AnyRoutine.parse(routine), null, 2)}\n`;

function parseRoutine(text: string, source: string): Routine {
  const { value, raw, flaws, unknown } = parseUserJson(text, AnyRoutine);
  if (isNewer(raw)) throw new Fault('usage', `${source} ${NEWER}`);
  if (!value || flaws.length + unknown.length > 0)
    throw new Fault('usage', describeFlaws(source, [...flaws, ...unknown]));
  return asRoutine(value);
}

/** One readable file for each routine. */
export class RoutineStore {
  readonly folder: string;
  /** What was wrong with the files when they were last listed, as sentences. */
  problems: string[] = [];
  #known = new Map<string, RoutineFile>();

  constructor(home: string) {
    this.folder = join(home, 'routines');
  }

  /** Last used first. */
  async list(): Promise<StoredRoutine[]> {
    const problems: string[] = [];
    const names = await listUserFiles(this.folder).catch((error) => {
      problems.push(messageOf(error));
      return [];
    });
    for (const name of names.filter((name) => /^[^.].*\.json(?:c|\.txt)?$/i.test(name) && !name.endsWith('.json'))) {
      problems.push(`${join(this.folder, name)} is not read, since its name does not end in .json: rename it.`);
    }
    const ids = names.filter((name) => /^[^.].*\.json$/.test(name)).map((name) => name.slice(0, -'.json'.length));
    const files = await Promise.all(ids.map((id) => this.#read(id)));
    this.problems = [...problems, ...files.flatMap(({ problem }) => problem ?? [])];
    this.#known = new Map(files.map((file) => [file.id, file]));
    const used = ({ routine }: StoredRoutine) => Date.parse(routine.lastUsed ?? '') || 0;
    return files.flatMap(({ stored }) => stored ?? []).sort((a, b) => used(b) - used(a));
  }

  /** By id or by name. */
  async find(called: string): Promise<StoredRoutine> {
    await this.list();
    const files = [...this.#known.values()];
    const named = files.filter(({ name }) => name && name === nameKey(called));
    const file = this.#known.get(called) ?? named.find(({ stored }) => stored) ?? named[0];
    if (file?.stored) return file.stored;
    if (file?.problem) throw new Fault('usage', file.problem);
    const hiding = this.problems.filter(
      (problem) => !files.some((one) => one.problem === problem && one.name !== null),
    );
    if (hiding.length > 0) throw new Fault('usage', `'${called}' may be in a faulty file. ${hiding.join(' ')}`);
    throw new Fault('usage', `There is no routine '${called}': see \`farthing routines\`.`);
  }

  /** An empty name takes the name away. */
  async rename(called: string, given: string): Promise<void> {
    const name = given.trim();
    if (name.length > MAX_NAME_LENGTH)
      throw new Fault('usage', `A name may have ${MAX_NAME_LENGTH} characters: shorten it.`);
    const { id, routine, written } = await this.find(called);
    const taken = name && [...this.#known.values()].some((file) => file.id !== id && file.name === nameKey(name));
    if (taken) throw new Fault('usage', `Another routine is called '${name}': choose another name.`);
    await this.save({ ...(written ?? routine), name: name || undefined }, id);
  }

  /** The user has seen an imported routine, or vouches for an unproved one, so from now on its steps' own checks are enough. */
  async confirm(called: string): Promise<void> {
    const { id, routine } = await this.find(called);
    const { unproved, unreviewed, plan, ...rest } = routine;
    if (unreviewed) await this.save({ ...rest, plan, unproved }, id);
    else if (unproved && !plan.cannot)
      await this.save({ ...rest, plan: { steps: plan.steps?.map(({ expect: _expect, ...step }) => step) } }, id);
  }

  async remove(called: string): Promise<void> {
    await rm(this.#pathOf((await this.find(called)).id));
  }

  async save(routine: Routine | Format1Routine, id?: string): Promise<string> {
    // Writing would drop whatever could not be read of it.
    const problem = id !== undefined && (await this.#read(id)).problem;
    if (problem) throw new Fault('usage', problem);
    const own = id ?? randomBytes(3).toString('hex');
    await writePrivate(this.#pathOf(own), textOf(routine));
    if (id !== undefined || this.#known.size < MAX_ROUTINES) return own;
    const surplus = (await this.list())
      .filter((stored) => !stored.routine.name && !stored.routine.taught && !this.#known.get(stored.id)?.problem)
      .slice(MAX_ROUTINES);
    for (const stored of surplus) await rm(this.#pathOf(stored.id), { force: true });
    return own;
  }

  /** Saves it in the place of any that had its goal in its app, whose name it keeps. */
  async replace(routine: Routine): Promise<string> {
    const { matchGoal } = await import('../../core/planners/routine/match.ts');
    const example = fill(routine.goal, routine.slots);
    const old = (await this.list()).find(
      ({ routine: other }) =>
        other.app === routine.app &&
        other.site === routine.site &&
        (other.goal === routine.goal || (!other.taught && matchGoal(other, example))),
    );
    return this.save({ ...routine, name: old?.routine.name, lastUsed: new Date().toISOString() }, old?.id);
  }

  /** Its file's text, for editing or for another Farthing. */
  async text(called: string): Promise<string> {
    return textOf((await this.find(called)).routine);
  }

  /** Refuses a faulty text, and then leaves the routine as it was. */
  async edit(called: string, text: string): Promise<void> {
    const { id } = await this.find(called);
    await this.save(parseRoutine(text, 'The routine'), id);
  }

  /** It is not followed until the user has seen its steps. No routine is replaced, and a name that is taken is dropped. */
  async import(path: string): Promise<StoredRoutine> {
    const text = await readUserText(path);
    if (text === null) throw new Fault('usage', `There is no file ${path}.`);
    const { name, lastUsed: _lastUsed, ...routine } = parseRoutine(text, path);
    await this.list();
    const isFree = [...this.#known.values()].every((file) => file.name !== nameKey(name ?? ''));
    return this.find(await this.save({ ...routine, ...(isFree && { name }), successes: 0, unreviewed: true }));
  }

  /** The values that it was learned with stand for its slots in the new words. */
  async addPhrase(called: string, words: string): Promise<void> {
    checkGoal(words);
    const { id, routine } = await this.find(called);
    const phrase = templateOf(tidy(words), routine.slots);
    const known = [routine.goal, ...(routine.phrases ?? [])];
    if (!known.includes(phrase)) await this.save({ ...routine, phrases: [...known.slice(1), phrase] }, id);
  }

  async removePhrase(called: string, at: number): Promise<void> {
    const { id, routine } = await this.find(called);
    const phrases = routine.phrases?.toSpliced(at, 1);
    await this.save({ ...routine, phrases: phrases?.length ? phrases : undefined }, id);
  }

  #pathOf(id: string): string {
    return join(this.folder, `${id}.json`);
  }

  async #read(id: string): Promise<RoutineFile> {
    const path = this.#pathOf(id);
    const version = await stat(path).then(
      ({ ctimeMs, size, ino }) => `${ctimeMs} ${size} ${ino}`,
      () => null,
    );
    const known = this.#known.get(id);
    if (version && known?.version === version) return known;
    const unread = { id, version: null, stored: null, problem: null, name: null };
    const text = await readUserText(path).catch(faultOf);
    if (text instanceof Fault) return { ...unread, problem: text.message };
    if (text === null) return unread;
    const { value, raw, flaws, unknown } = parseUserJson(text, AnyRoutine);
    const fields: Record<string, unknown> = { ...(typeof raw === 'object' && raw) };
    if (isNewer(raw)) return { ...unread, problem: `${path} ${NEWER}` };
    const all = [...flaws, ...unknown];
    // Without a misspelt key, such as the row of a target, it would do something else.
    const routine = unknown.some(({ like }) => like.length > 0) ? undefined : value;
    const written = routine?.format === 1 ? routine : undefined;
    const held = routine ? 'it is not updated' : 'it is not used';
    const hidden = all.some(({ key, like }) => key === null || key === 'name' || like.includes('name'));
    return {
      id,
      version,
      stored: routine ? { id, example: fill(routine.goal, routine.slots), routine: asRoutine(routine), written } : null,
      problem: all.length > 0 ? `${describeFlaws(path, all)} Until that is fixed, ${held}.` : null,
      name: hidden ? null : nameKey(String(fields.name ?? '')),
    };
  }
}
