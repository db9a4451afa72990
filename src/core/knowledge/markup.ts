/** A goal with its parts marked, as phrases, how-tos and training goals are written. See docs/markup.md. */

export const KINDS = [
  'aside',
  'do',
  'on',
  'off',
  'set',
  'type',
  'go',
  'press',
  'double',
  'right',
  'hover',
  'select',
  'key',
  'scroll',
  'drag',
  'calc',
  'read',
  'ask',
  'count',
  'sum',
  'whether',
  'more',
  'not',
  'if',
  'when',
  'advice',
  'drop',
] as const;
export type Kind = (typeof KINDS)[number];

export const PARTS = [
  'thing',
  'trait',
  'value',
  'name',
  'place',
  'app',
  'from',
  'write',
  'all',
  'nth',
  'least',
  'most',
  'over',
  'under',
  'but',
] as const;
export type Part = (typeof PARTS)[number];

export interface Stretch<T> {
  is: T;
  start: number;
  end: number;
  /** What a program would call the command, field or column. In a how-to, a span's slot. */
  label?: string;
}

export interface Marked {
  text: string;
  clauses: Stretch<Kind>[];
  spans: Stretch<Part>[];
}

const MARK = /([{[])(\w+)(?:=([^:{}[\]]+))?: |[{}[\]]/g;

function among<T extends string>(names: readonly T[], name: string): T {
  const found = names.find((one) => one === name);
  if (!found) throw new SyntaxError(`'${name}' is not one of ${names.join(', ')}`);
  return found;
}

/** Throws a `SyntaxError` that says what is wrong with the marks. */
export function readMarked(line: string): Marked {
  const marked: Marked = { text: '', clauses: [], spans: [] };
  let [clause, span]: [Stretch<Kind>?, Stretch<Part>?] = [];
  let at = 0;
  for (const { 0: mark, 1: opens, 2: name = '', 3: label, index } of line.matchAll(MARK)) {
    marked.text += line.slice(at, index);
    at = index + mark.length;
    const here = { start: marked.text.length, end: marked.text.length, ...(label && { label: label.trim() }) };
    if (opens === '{' && !clause && !span) clause = { is: among(KINDS, name), ...here };
    else if (opens === '[' && !span) span = { is: among(PARTS, name), ...here };
    else if (mark === ']' && span && here.end > span.start) {
      marked.spans.push({ ...span, end: here.end });
      span = undefined;
    } else if (mark === '}' && clause && !span && here.end > clause.start) {
      marked.clauses.push({ ...clause, end: here.end });
      clause = undefined;
    } else throw new SyntaxError(`'${mark.trim()}' is out of place`);
  }
  if (clause || span) throw new SyntaxError(`'${clause ? '{' : '['}' is never closed`);
  return { ...marked, text: marked.text + line.slice(at) };
}

const SIGNS: Record<string, Kind> = { '+': 'on', '-': 'off' };

/** A phrase is one clause. It needs no braces to be a `do`, or after `+` or `-` an `on` or `off`. */
export function readPhrase(line: string): Marked {
  const [, sign = '', rest = line] = /^([+-]) (.*)$/s.exec(line) ?? [];
  const marked = readMarked(rest);
  const whole = { is: SIGNS[sign] ?? 'do', start: 0, end: marked.text.length };
  return marked.clauses.length > 0 ? marked : { ...marked, clauses: [whole] };
}
