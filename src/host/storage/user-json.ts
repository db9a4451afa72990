import { readFile, rename, stat } from 'node:fs/promises';
import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import { z } from 'zod';
import { Fault } from '../../core/errors.ts';

/** Far more than any file that a person edits. */
export const MAX_USER_FILE_BYTES = 1024 * 1024;

export interface Flaw {
  line: number;
  /** The top-level key that it spoils, or null when the text itself is broken. */
  key: string | null;
  text: string;
}

export interface UserJson<T> {
  /** Undefined when there are flaws. */
  value: T | undefined;
  /** As far as it could be read, with keys and choices spelled as the schema spells them. */
  raw: unknown;
  flaws: Flaw[];
  /** Keys that the schema does not know, which are likely slips. */
  unknown: Flaw[];
}

/** Editors on other systems add a byte order mark, and some write UTF-16. */
export function decodeText(bytes: Uint8Array): string {
  const mark = ((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0);
  return new TextDecoder(mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : 'utf-8').decode(bytes);
}

export async function readUserText(path: string): Promise<string> {
  if ((await stat(path)).size > MAX_USER_FILE_BYTES) {
    throw new Fault('usage', `${path} is over the limit of 1 MB: shorten it or remove it.`);
  }
  return decodeText(await readFile(path));
}

export function looseName(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}

/** Spells keys and choices as the schema does, in place, so that errors can still be traced to their lines. */
function respell(node: Node, schema: z.core.$ZodType, onUnknown: (key: Node) => void): void {
  const like = (names: unknown[], given: unknown) =>
    names.find((name) => typeof name === 'string' && typeof given === 'string' && looseName(name) === looseName(given));
  if (schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault) respell(node, schema.unwrap(), onUnknown);
  else if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable)
    respell(node, schema.unwrap(), onUnknown);
  else if (schema instanceof z.ZodEnum || schema instanceof z.ZodLiteral) {
    const choices = schema instanceof z.ZodEnum ? schema.options : [...schema.values];
    Object.assign(node, { value: like(choices, node.value) ?? node.value });
  } else if (schema instanceof z.ZodUnion) {
    for (const option of schema.options) respell(node, option, () => {});
  } else if (schema instanceof z.ZodArray && node.type === 'array') {
    for (const child of node.children ?? []) respell(child, schema.element, onUnknown);
  } else if ((schema instanceof z.ZodObject || schema instanceof z.ZodRecord) && node.type === 'object') {
    for (const [key, value] of (node.children ?? []).map((property) => property.children ?? [])) {
      if (!key || !value) continue;
      if (schema instanceof z.ZodRecord) {
        respell(value, schema.valueType, onUnknown);
        continue;
      }
      const name = like(Object.keys(schema.shape), key.value);
      if (typeof name !== 'string') onUnknown(key);
      else {
        Object.assign(key, { value: name });
        respell(value, schema.shape[name], onUnknown);
      }
    }
  }
}

/** JSON as people write it: comments, trailing commas, any line ends, keys and choices in any letter case. */
export function parseUserJson<T>(text: string, schema: z.ZodType<T>): UserJson<T> {
  const lineAt = (offset: number) => text.slice(0, offset).split(/\r\n|\r|\n/).length;
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const flaws: Flaw[] = errors.slice(0, 1).map(({ error, offset, length }) => {
    const what = printParseErrorCode(error).replace(/\B[A-Z]/g, ' $&');
    // Curly quotes, a code fence or a bare word: the parser's name for them all does not say what to fix.
    const symbol = what === 'Invalid Symbol' ? ` '${text.slice(offset, offset + Math.min(length, 20))}'` : '';
    return { line: lineAt(offset), key: null, text: what.toLowerCase() + symbol };
  });
  const unknown: Flaw[] = [];
  if (tree) {
    respell(tree, schema, ({ offset, value }) => {
      unknown.push({ line: lineAt(offset), key: String(value), text: `'${value}' is not a known key` });
    });
  }
  const raw: unknown = tree ? getNodeValue(tree) : {};
  const parsed = schema.safeParse(raw);
  for (const issue of parsed.error?.issues ?? []) {
    const path = issue.path.filter((part) => typeof part !== 'symbol');
    const node = tree && (findNodeAtLocation(tree, path) ?? findNodeAtLocation(tree, path.slice(0, -1)));
    const subject = path.length > 0 ? `'${path.join('.')}': ` : '';
    flaws.push({ line: lineAt(node?.offset ?? 0), key: path[0]?.toString() ?? null, text: subject + issue.message });
  }
  return { value: flaws.length === 0 ? parsed.data : undefined, raw, flaws, unknown };
}

export function describeFlaw(path: string, { line, text }: Flaw): string {
  return `${path}, line ${line}: ${text}`;
}

/** A file that a user edits, or a `Fault` that names the line. */
export async function readUserJson<T>(path: string, schema: z.ZodType<T>): Promise<T> {
  const { value, flaws } = parseUserJson(await readUserText(path), schema);
  if (value === undefined) throw new Fault('usage', `${flaws.map((flaw) => describeFlaw(path, flaw))[0]}.`);
  return value;
}

/** Moves a damaged file out of the way without losing it, and gives its new path. */
export async function keepAside(path: string): Promise<string> {
  const aside = `${path}.damaged-${Date.now()}`;
  await rename(path, aside);
  return aside;
}
