/** Files that users write, of which one with a flaw is left out whole. */
import { join } from 'node:path';
import type { z } from 'zod';
import { Fault, faultOf, messageOf } from '../../core/errors.ts';
import { describeFlaws, listUserFiles, parseUserJson, readUserText } from './user-json.ts';

/** With neither `value` nor `fault`, there is no such file. */
export interface Opened<T> {
  value?: T;
  fault?: string;
  /** What could be read of a faulty file. */
  raw?: unknown;
}

export async function open<T>(path: string, schema: z.ZodType<T>, held = 'the file is not used'): Promise<Opened<T>> {
  const faulty = (sentence: string) => `${sentence} Until that is fixed, ${held}.`;
  const text = await readUserText(path).catch(faultOf);
  if (text instanceof Fault) return { fault: faulty(text.message) };
  if (text === null) return {};
  const { value, raw, flaws, unknown } = parseUserJson(text, schema);
  // A misspelt key may be the one that makes a recipe safe.
  const all = [...flaws, ...unknown];
  return all.length > 0 ? { fault: faulty(describeFlaws(path, all)), raw } : { value };
}

export async function openAll<T>(folder: string, schema: z.ZodType<T>, except?: string): Promise<Opened<T>[]> {
  try {
    const files = (await listUserFiles(folder)).filter((file) => /^[^.].*\.jsonc?$/i.test(file) && file !== except);
    return await Promise.all(files.sort().map((file) => open(join(folder, file), schema)));
  } catch (error) {
    return [{ fault: messageOf(error) }];
  }
}
