/** The files that users edit. Each is read whole and as it is meant, or refused with every line that is wrong. */
import { isUtf8 } from 'node:buffer';
import { lstat, readdir, readFile, stat } from 'node:fs/promises';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { applyEdits, getLocation, getNodeValue, type JSONPath, modify, parse } from 'jsonc-parser';
import { z } from 'zod';
import { Fault } from '../../core/errors.ts';
import { parseSyntax } from './json-syntax.ts';
import { type Reading, readPlainly } from './plain-meaning.ts';
import { causeOf, errorCode } from './private-files.ts';
import { nameSpelled } from './spelling.ts';

/** Far more than any file that a person edits. */
export const MAX_USER_FILE_BYTES = 1024 * 1024;
/** More than the settings have keys. A file with more flaws is some other file. */
const MAX_FLAWS_TOLD = 50;

export interface Flaw {
  line: number;
  /** The top-level key that it spoils, or null when it is the whole text. */
  key: string | null;
  /** As the schema spells it. In broken text, that of the last key before the break. */
  path: JSONPath;
  /** Undefined when it is missing, or the text is broken. It may be a secret, so `text` never quotes it. */
  value: unknown;
  /** For an unknown key, the known ones that it may stand for. */
  like: string[];
  /** For a key that was left out of the reading, why. */
  stray?: string;
  text: string;
}

export interface UserJson<T> {
  /** Undefined when there are flaws. */
  value: T | undefined;
  /** As far as it could be read, with keys, choices and plain values as the schema has them. */
  raw: unknown;
  flaws: Flaw[];
  /** Keys that the schema does not know. Those of a strict object are flaws instead. */
  unknown: Flaw[];
}

function lineFinder(text: string): (offset: number) => number {
  let lines: Uint32Array | undefined;
  return (offset) => {
    if (!lines) {
      let line = 1;
      const startsLine = (at: number) => text[at - 1] === '\n' || (text[at - 1] === '\r' && text[at] !== '\n');
      lines = Uint32Array.from({ length: text.length + 1 }, (_, at) => (startsLine(at) ? ++line : line));
    }
    return lines[offset] ?? 1;
  };
}

/** The line of a value, or of the nearest thing that holds it where it is missing. */
export function lineOf(text: string, path: PropertyKey[]): number {
  let node = parseSyntax(text).tree;
  for (const part of path) {
    const named = node?.children?.find(({ children }) => nameSpelled(String(children?.[0]?.value), [String(part)]));
    node = (node?.type === 'array' ? node.children?.[Number(part)] : named?.children?.[1]) ?? node;
  }
  return lineFinder(text)(node?.offset ?? 0);
}

function isAbsent(error: unknown): boolean {
  return errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR';
}

function readFault(error: unknown, path: string): Fault {
  return error instanceof Fault ? error : new Fault('not-ready', `${path} could not be read: ${causeOf(error)}.`);
}

/** UTF-8, or UTF-16 with a byte order mark. Null when there is no such file, and a `Fault` for all else. */
export async function readUserText(path: string): Promise<string | null> {
  let bytes: Buffer;
  try {
    if ((await stat(path)).size > MAX_USER_FILE_BYTES) {
      throw new Fault('usage', `${path} is over the limit of 1 MB: shorten it or remove it.`);
    }
    bytes = await readFile(path);
  } catch (error) {
    if (!isAbsent(error)) throw readFault(error, path);
    // Its target may be on a disk that is not mounted, and defaults would stand in for it unseen.
    if (await lstat(path).catch(() => null)) throw new Fault('not-ready', `${path} links to a file that is missing.`);
    return null;
  }
  const text = legacyHookDecode(bytes);
  // The decoder leaves U+FFFD for what is not valid, though a screen's label may truly hold one.
  const invalid = text.search(isUtf8(bytes) ? /\0/ : /[\0\ufffd]/);
  if (invalid < 0) return text;
  const key = getLocation(text, invalid).path.join('.').replace(/\p{C}/gu, '');
  const where = `${path}, line ${lineFinder(text)(invalid)}`;
  throw new Fault('usage', `${where}: ${key ? `'${key}'` : 'this'} is not valid UTF-8. Save the file as UTF-8.`);
}

/** The names in a folder of such files. One that cannot be read is a `Fault`, and never passes for empty. */
export function listUserFiles(folder: string): Promise<string[]> {
  return readdir(folder).catch((error) => {
    if (isAbsent(error)) return [];
    throw readFault(error, folder);
  });
}

const TYPE_NAMES: Record<string, string> = {
  string: 'text in quotes',
  number: 'a number, such as 30 or 0.5',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list, such as ["a", "b"]',
  tuple: 'a list, such as ["a", "b"]',
  object: 'an object in { }',
  record: 'an object in { }',
};

/** Where a schema has no words of its own. */
function advice(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return 'this is missing';
  if (issue.code === 'invalid_type') return `give ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
  if (issue.code === 'invalid_value')
    return `give ${issue.values.length > 1 ? 'one of ' : ''}${issue.values.join(', ')}`;
  if (issue.code === 'invalid_key') return issue.issues[0]?.message;
  if (issue.code === 'invalid_union' && issue.errors.length > 0) {
    const whole = issue.errors.map(([first]) => (first?.path.length === 0 ? first.message.replace(/^give /, '') : ''));
    return whole.every(Boolean) ? `give ${[...new Set(whole)].join(', or ')}` : 'this has none of the allowed forms';
  }
  if (issue.code === 'too_big' && issue.origin === 'number')
    return issue.inclusive ? `give ${issue.maximum} or less` : `give less than ${issue.maximum}`;
  if (issue.code === 'too_small' && issue.origin === 'number')
    return issue.inclusive ? `give ${issue.minimum} or more` : `give more than ${issue.minimum}`;
  return issue.code === 'too_small' && issue.minimum === 1 ? 'this is empty' : undefined;
}

/** A flaw before its line is worked out. */
type Complaint = Pick<Flaw, 'path' | 'value' | 'like' | 'stray' | 'text'> & { offset: number };

/** Of a union's complaints, those about the option that was nearest say what to fix. */
function complaintsOf(issues: z.core.$ZodIssue[], root: Reading, above: JSONPath = [], entered?: Reading): Complaint[] {
  return issues.flatMap((issue) => {
    const path = [...above, ...issue.path.filter((part) => typeof part !== 'symbol')];
    let nearest = root;
    let found: Reading | undefined = root;
    for (const part of path) {
      found = found?.parts.get(part);
      nearest = found ?? nearest;
    }
    if (issue.code === 'invalid_union' && found?.option && found !== entered) {
      const { error } = z.safeParse(found.option, found.value, { error: advice });
      if (error) return complaintsOf(error.issues, root, path, found);
    }
    const text = path.length > 0 ? `'${path.join('.')}': ${issue.message}` : issue.message;
    return [{ offset: nearest.node.offset, path, value: found?.value, like: [], text }];
  });
}

function straysOf({ strays, parts }: Reading, above: JSONPath = []): (Complaint & { unknown: boolean })[] {
  const own = strays.map(({ name, key, value, why, like }) => {
    const path = [...above, name];
    const guess = like[0] ? ` (is it '${like[0]}'?)` : '';
    const text = `'${path.join('.')}' ${why === 'repeated' ? 'is given twice' : `is not a known key${guess}`}`;
    const stray = why === 'repeated' ? 'is given twice' : `is unknown${guess}`;
    return { offset: key.offset, path, value: getNodeValue(value), like, stray, text, unknown: why === 'unknown' };
  });
  return [...own, ...[...parts].flatMap(([part, reading]) => straysOf(reading, [...above, part]))];
}

function examine<T>(text: string, schema: z.ZodType<T>): UserJson<T> {
  const lineAt = lineFinder(text);
  const flawOf = ({ offset, path, value, like, stray, text }: Complaint): Flaw => {
    return { line: lineAt(offset), key: path[0]?.toString() ?? null, path, value, like, stray, text };
  };
  const { tree = { type: 'object', offset: 0, length: 0 }, slips } = parseSyntax(text);
  const reading = readPlainly(text, tree, schema);
  const parsed = schema.safeParse(reading.value, { error: advice });
  const strays = straysOf(reading);
  const breaks = slips.map(({ offset, path, text }) => {
    const after = path.length > 0 ? `after '${path.join('.')}', ` : '';
    return { ...flawOf({ offset, path, value: undefined, like: [], text: after + text }), key: null };
  });
  // Broken text makes sound parts look missing or misplaced, so only single values that are wrong are added to it.
  const broken = new Set(slips.map(({ path }) => path.join('.')));
  const stands = ({ path, value }: Complaint) =>
    broken.size === 0 || (value !== undefined && typeof value !== 'object' && !broken.has(path.join('.')));
  const wrong = [...complaintsOf(parsed.error?.issues ?? [], reading), ...strays.filter(({ unknown }) => !unknown)];
  const flaws = [...breaks, ...wrong.filter(stands).map(flawOf)];
  const unknown = strays.filter((stray) => stray.unknown && stands(stray)).map(flawOf);
  return { value: flaws.length === 0 ? parsed.data : undefined, raw: reading.value, flaws, unknown };
}

/**
 * JSON as people write it: comments, trailing commas, any line ends, keys and choices in any letter case, and values
 * whose meaning is plain, such as `"365"`, `"false"` or one name for a list. `excess` sees it as it is written,
 * and may refuse it before the slow search for meanings.
 */
export function parseUserJson<T>(
  text: string,
  schema: z.ZodType<T>,
  excess?: (written: unknown) => string | undefined,
): UserJson<T> {
  const refused = (text: string) => {
    const flaw = { line: 1, key: null, path: [], value: undefined, like: [], text };
    return { value: undefined, raw: undefined, flaws: [flaw], unknown: [] };
  };
  // It is what a save that failed leaves behind.
  if (text.trim() === '') return refused('the file is empty, so restore it or delete it');
  try {
    const tooMuch = excess?.(parse(text));
    return tooMuch ? refused(tooMuch) : examine(text, schema);
  } catch (error) {
    if (error instanceof RangeError) return refused('it is nested too deeply');
    throw error;
  }
}

/** One sentence that names each flaw and its line. */
export function describeFlaws(path: string, flaws: Flaw[]): string {
  const told = flaws.toSorted((a, b) => a.line - b.line).map(({ line, text }) => `line ${line}: ${text}`);
  const rest = told.splice(MAX_FLAWS_TOLD).length;
  return `${path}, ${told.join('; ')}${rest > 0 ? `; and ${rest} more` : ''}.`;
}

/** The text with one top-level key set. It keeps the user's comments, and their spelling of the key. */
export function withKey(text: string, name: string, value: unknown): string {
  const key = nameSpelled(name, Object.keys(parse(text) ?? {})) ?? name;
  return applyEdits(text, modify(text, [key], value, { formattingOptions: { insertSpaces: true, tabSize: 2 } }));
}
