/** Reads a JSON tree as a schema means it. What is not plain stays as it was written, for the schema to refuse. */
import type { Node } from 'jsonc-parser';
import { z } from 'zod';
import { nameSpelled, namesLike } from './spelling.ts';

type Schema = z.core.$ZodType;

/** A key that was left out of a reading. */
export interface StrayKey {
  name: string;
  key: Node;
  value: Node;
  /** `forbidden` is unknown to a strict object. */
  why: 'unknown' | 'forbidden' | 'repeated';
  /** The known keys that it may stand for, likeliest first. */
  like: string[];
}

/** A value with the place that it came from, so that a complaint about it can be traced to its line. */
export interface Reading {
  node: Node;
  value: unknown;
  /** By key or index, as in `value`. */
  parts: Map<string | number, Reading>;
  strays: StrayKey[];
  /** How many values in it were taken as another type than they were written in. */
  conversions: number;
  /** In a union, the option that it is nearest to. */
  option?: Schema;
}

/** What editors and people add to a file as a note. */
const NOTE_KEY = /^(?:\$schema|[$_]?comments?|\/\/.*)$/i;
const NUMBER = /^[+-]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?$/i;
/** `1.000` is one to some and a thousand to others. */
const MAYBE_GROUPED = /^[+-]?[1-9]\d{0,2}\.\d{3}$/;
/** It may be one name or several. */
const MAYBE_LIST = /[,;\n]|^\s*\[.*\]\s*$/;
const YesOrNo = z.stringbool();
const ANYTHING = z.unknown();

function truthOf(value: unknown): boolean | undefined {
  return YesOrNo.safeParse(String(value).trim()).data;
}

function numberOf(value: unknown): number | undefined {
  const text = String(value).trim();
  return NUMBER.test(text) && !MAYBE_GROUPED.test(text) ? Number(text) : undefined;
}

/** `"No"` and `false` are both the choice `no`. */
function choiceOf(value: unknown, choices: unknown[]): unknown {
  if (choices.includes(value)) return value;
  const names = choices.filter((choice) => typeof choice === 'string');
  const [truth, number] = [truthOf(value), numberOf(value)];
  const alike = choices.filter((choice) =>
    typeof choice === 'number' ? choice === number : truth !== undefined && truthOf(choice) === truth,
  );
  return nameSpelled(String(value), names) ?? (alike.length === 1 ? alike[0] : undefined);
}

function choicesOf(schema: Schema): unknown[] {
  return [...(schema._zod.values ?? [])];
}

/** Under whatever only wraps it. */
function defOf(schema: Schema): z.core.$ZodTypes['_zod']['def'] {
  if (schema instanceof z.core.$ZodLazy) return defOf(schema._zod.innerType);
  const { def } = (schema as z.core.$ZodTypes)._zod;
  if (def.type === 'pipe') return defOf(def.in);
  return 'innerType' in def ? defOf(def.innerType) : def;
}

function leaf(node: Node, value: unknown = node.value): Reading {
  return { node, value, parts: new Map(), strays: [], conversions: typeof value === typeof node.value ? 0 : 1 };
}

function holding(node: Node, value: unknown, parts: Reading['parts'], strays: StrayKey[] = []): Reading {
  return {
    node,
    value,
    parts,
    strays,
    conversions: [...parts.values()].reduce((sum, part) => sum + part.conversions, 0),
  };
}

function listOf(node: Node, items: Reading[]): Reading {
  const values = items.map(({ value }) => value);
  return holding(node, values, new Map(items.entries()));
}

/** How far a reading is from an option of a union, gravest measure first. */
function distanceOf(reading: Reading, option: Schema): number[] {
  const issues = z.safeParse(option, reading.value).error?.issues ?? [];
  const wrongType = issues.some(({ code, path }) => path.length === 0 && /^invalid_(?:type|value|union)$/.test(code));
  const wrongTag = issues.some(
    (issue) => issue.code === 'invalid_value' && issue.path.length === 1 && issue.values.length === 1,
  );
  // A list of one is judged by its item.
  const only = reading.parts.get(0);
  const { strays } = only?.node === reading.node ? only : reading;
  const foreign = strays.filter(({ why }) => why !== 'repeated');
  const unlike = foreign.filter(({ like }) => like.length === 0);
  return [wrongType, wrongTag, foreign.length, unlike.length, issues.length, reading.conversions].map(Number);
}

function compare(a: number[], b: number[]): number {
  return a.map((measure, index) => measure - (b[index] ?? 0)).find(Boolean) ?? 0;
}

class Reader {
  readonly #text: string;
  /** Each option of a union reads the same nodes, which in a recursive schema would multiply with depth. */
  readonly #known = new Map<Node, Map<Schema, Reading>>();

  constructor(text: string) {
    this.#text = text;
  }

  read(node: Node, schema: Schema): Reading {
    const known = this.#known.get(node) ?? new Map<Schema, Reading>();
    const reading = known.get(schema) ?? this.#readAs(node, schema, true);
    this.#known.set(node, known.set(schema, reading));
    return reading;
  }

  #readAs(node: Node, schema: Schema, mayWrap: boolean): Reading {
    const def = defOf(schema);
    const children = node.children ?? [];
    // It may mean "none", "no limit" or "the default".
    if (node.type === 'null') return leaf(node, null);
    if (node.type === def.type && !node.children) return leaf(node);
    if (def.type === 'union') return this.#union(node, def, mayWrap);
    if (node.type === 'array') {
      const at = (index: number) =>
        def.type === 'array' ? def.element : def.type === 'tuple' ? (def.items[index] ?? def.rest) : null;
      return listOf(
        node,
        children.map((child, index) => this.read(child, at(index) ?? ANYTHING)),
      );
    }
    if (def.type === 'array' && mayWrap) return this.#listOfOne(node, def.element) ?? this.read(node, ANYTHING);
    if (node.type === 'object') return this.#object(node, def);
    switch (def.type) {
      case 'number':
        return leaf(node, numberOf(node.value));
      case 'boolean':
        return leaf(node, truthOf(node.value));
      case 'string':
        // As it was typed, since 1.50 and 1.5 are not the same text.
        return leaf(
          node,
          node.type === 'number' ? this.#text.slice(node.offset, node.offset + node.length) : undefined,
        );
      case 'enum':
        return leaf(node, choiceOf(node.value, z.core.util.getEnumValues(def.entries)));
      case 'literal':
        return leaf(node, choiceOf(node.value, def.values));
      default:
        return leaf(node);
    }
  }

  #listOfOne(node: Node, element: Schema): Reading | null {
    // `false`, `0`, `""` and `{}` more likely mean no list than a list of that.
    const blank = node.type === 'object' ? !node.children?.length : /^\s*0?$/.test(node.value);
    if (blank || node.type === 'boolean' || (node.type === 'string' && MAYBE_LIST.test(node.value))) return null;
    const item = this.#readAs(node, element, false);
    if (node.type === 'number' && item.conversions > 0) return null;
    return { ...listOf(node, [item]), conversions: item.conversions + 1 };
  }

  #object(node: Node, def: ReturnType<typeof defOf>): Reading {
    const shape: z.core.$ZodShape = def.type === 'object' ? def.shape : {};
    const names = def.type === 'record' ? choicesOf(def.keyType).map(String) : Object.keys(shape);
    const others = def.type === 'object' ? def.catchall : def.type === 'record' ? def.valueType : ANYTHING;
    const strict = others instanceof z.core.$ZodNever;
    const parts: Reading['parts'] = new Map();
    const strays: StrayKey[] = [];
    for (const [key, value] of (node.children ?? []).map((property) => property.children ?? [])) {
      if (!key || !value) continue;
      const name = nameSpelled(key.value, names) ?? String(key.value);
      const schema = Object.hasOwn(shape, name) ? shape[name] : strict ? undefined : others;
      if (parts.has(name)) strays.push({ name, key, value, why: 'repeated', like: [] });
      else if (schema) parts.set(name, this.read(value, schema));
      else if (!NOTE_KEY.test(name)) {
        // Known keys may have been put one level too deep.
        const inner = value.type === 'object' ? (value.children ?? []).map(({ children }) => children?.[0]?.value) : [];
        const like = [name, ...inner].flatMap((given) => namesLike(String(given), names));
        strays.push({ name, key, value, why: strict ? 'forbidden' : 'unknown', like });
      }
    }
    return holding(node, Object.fromEntries([...parts].map(([name, { value }]) => [name, value])), parts, strays);
  }

  #union(node: Node, def: z.core.$ZodUnionDef, mayWrap: boolean): Reading {
    // Ranking every option is slow, and a single value that fits as it is written needs none.
    const fits = (value: unknown) => def.options.some((option) => z.safeParse(option, value).success);
    const typed = this.#text.slice(node.offset, node.offset + node.length);
    if (node.type === 'number' && typed !== String(node.value) && fits(typed)) return leaf(node, typed);
    if (!node.children && fits(node.value)) return leaf(node);
    const tag = 'discriminator' in def ? String(def.discriminator) : null;
    const ranked = def.options
      .map((option) => ({ option, reading: this.#readAs(node, option, mayWrap) }))
      .filter(
        ({ option, reading }) =>
          !tag || option._zod.propValues?.[tag]?.has(reading.parts.get(tag)?.value as z.core.util.Primitive),
      )
      .map(({ option, reading }) => ({ option, reading, distance: distanceOf(reading, option) }))
      .sort((a, b) => compare(a.distance, b.distance));
    const [best, next] = ranked;
    if (!best) return this.read(node, tag ? z.looseObject({ [tag]: ANYTHING }) : ANYTHING);
    const tied = next && compare(best.distance, next.distance) === 0;
    const agreed =
      best.distance.slice(0, -1).every((measure) => measure === 0) &&
      JSON.stringify(best.reading.value) === JSON.stringify(next?.reading.value);
    // With two meanings, neither is plain.
    if (tied && !agreed) return this.read(node, ANYTHING);
    return { ...best.reading, option: best.reading.option ?? best.option };
  }
}

export function readPlainly(text: string, tree: Node, schema: Schema): Reading {
  return new Reader(text).read(tree, schema);
}
