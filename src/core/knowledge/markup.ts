/**
 * A goal with its parts marked, as phrases, how-tos and training goals are written. Without its marks, a line is
 * exactly what was typed:
 *
 *     Wrong name, so {do=Rename: rename [thing: tom.jpg] to [value=Name: Felix]} and {do=Print: print it}
 *
 * `{kind: …}` is a clause and `[part: …]` a span, and neither nests in its own sort. After `=` stands the label that a
 * program would have for it. Words outside braces are an aside, which may hold spans that an order needs.
 */

/**
 * A clause is one command's worth. Two things to be done are two clauses, even with one verb; one form's values, or one
 * command on several things, are one.
 * - `do`: a wish that a command, button or dialog meets. Its label is the first of those.
 * - `on`, `off`: a setting, view or tick box, whose label is worded positively.
 * - `set`: values for fields or cells, and no command. `type`: words to add to a document.
 * - `go`: opening a page, tab, folder, file, item or program. `select`: picking words, rows, cells or entries.
 * - `press`, `double`, `right`, `hover`, `key`, `scroll`, `drag`: those, asked for as such.
 * - `calc`: arithmetic. `read`: taking something from the screen for a later clause.
 * - `ask`: a question, labelled by what shows the answer. `count`, `sum`, `whether`: how many, the total, yes or no.
 * - `more`: further details of the order before it. `not`: what must not be done or touched.
 * - `if`, `when`: a condition, and something to wait for. `advice`: a question about doing, which is no order.
 * - `drop`: words that the user takes back, with the taking back.
 */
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

/**
 * A span has no article, quotation mark or closing stop.
 * - `thing`: the words that tell which existing item is meant, without the noun for its sort unless nothing else tells,
 *   and never a pronoun. Each further item is another `thing`. `trait`: more words that tell the same item.
 * - `value`: exactly what is entered or chosen, with its unit. Its label is its field's.
 * - `name`: the user's word for a control, field, setting, page or column.
 * - `place`: where to, or where in. `app`: a program or window.
 * - `from`: a value that has to be read from the screen. `write`: text that has to be composed.
 * - `all`, `nth`: every one, or one by its place. `but`: what is left out.
 * - `least`, `most`: one by a column, which is the label. `over`, `under`: a bound on such a column.
 */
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
