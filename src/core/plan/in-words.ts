/** A plan as a person would say it: "Choose Image › Canvas Size, set Height to 900, press Resize". */

import { type Check, type Comparison, keysOf, type Plan, type Reference, type Step, type Value } from './schema.ts';

const LONGEST_TEXT = 60;
const LIST = new Intl.ListFormat('en-GB');

/** Text stays on its line, and anything that could be taken for the sentence's own words is quoted. */
function textInWords(text: string, quote: boolean): string {
  const line = text.replace(/\s*\n\s*/g, ' ↵ ');
  const short = [...line].length > LONGEST_TEXT ? `${[...line].slice(0, LONGEST_TEXT).join('')}…` : line;
  return quote || /^\s*$|[,;“”]/.test(short) ? `“${short}”` : short;
}

function textsCutIn(part: unknown): string[] {
  if (typeof part === 'string') return [...part].length > LONGEST_TEXT || part.startsWith('/') ? [part] : [];
  return Object.values(part ?? {}).flatMap(textsCutIn);
}

/** For a step that someone else wrote: its words, then whatever they leave out of a long text or a path. */
export const inFull = (words: string, step: Step) =>
  [words, ...textsCutIn(step).filter((text) => !words.includes(text))].join(' — in full: ');

export function valueInWords(value: Value, quote = false): string {
  if (typeof value === 'string') return textInWords(value, quote);
  if ('from' in value) return `‹${value.from}›`;
  if ('count' in value) return `the count of ${referenceInWords(value.count)}`;
  if ('sum' in value) return `the sum of ${referenceInWords(value.sum)}`;
  if ('write' in value) return `text to be written (${textInWords(value.write, false)})`;
  if ('calc' in value)
    return [value.calc]
      .flat()
      .map((part) => valueInWords(part))
      .join(' ');
  return textInWords(value.join.map((part) => (typeof part === 'string' ? part : valueInWords(part))).join(''), quote);
}

function comparisonInWords(test: Comparison & Pick<Check, 'format'>): string {
  const verbs = { equals: 'is', contains: 'contains', above: 'is above', below: 'is below' };
  const compared = Object.entries(verbs).flatMap(([key, verb]) => {
    const value = test[key as keyof typeof verbs];
    return value === undefined ? [] : `${verb} ${valueInWords(value, key === 'contains')}`;
  });
  if (test.format) compared.push(`is ${valueInWords(test.format, false)}`);
  const states = { present: 'is there', absent: 'is not there', on: 'is on', off: 'is off', selected: 'is selected' };
  return LIST.format(test.is ? [states[test.is], ...compared] : compared);
}

export function referenceInWords(reference: Reference): string {
  const { name, role, column, cell, text, whole, where, pick, except, in: within } = keysOf(reference);
  const kind = role ?? (where || typeof pick === 'object' || pick === 'all' ? 'row' : 'item');
  const own =
    (text !== undefined &&
      `${pick === undefined ? 'the ' : ''}${whole ? `${whole} with ` : pick === undefined ? 'text ' : ''}${valueInWords(text, true)}${name ? ` in ${valueInWords(name)}` : ''}`) ||
    (cell !== undefined && valueInWords(cell)) ||
    (name !== undefined && valueInWords(name)) ||
    (column !== undefined && valueInWords(column));
  const counted = typeof pick === 'number' ? `${own || kind} number ${pick}` : `the ${pick} ${own || kind}`;
  const head = pick === 'all' ? `every ${own || kind}` : pick && typeof pick !== 'object' ? counted : own;
  const places = [within ?? []].flat().map((place) => valueInWords(place));
  const tests = where?.map((test) => `${test.column ? valueInWords(test.column) : 'it'} ${comparisonInWords(test)}`);
  return [
    head || `the ${kind}`,
    column !== undefined && name !== undefined && `under ${valueInWords(column)}`,
    places.length > 0 && `in ${LIST.format(places)}`,
    tests?.length && `where ${LIST.format(tests)}`,
    typeof pick === 'object' &&
      ('least' in pick
        ? `with the least ${valueInWords(pick.least)}`
        : `with the greatest ${valueInWords(pick.greatest)}`),
    except?.length && `except ${LIST.format(except.map(referenceInWords))}`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function checksInWords(checks: Check[]): string {
  return LIST.format(checks.map(({ on, ...test }) => `${referenceInWords(on)} ${comparisonInWords(test)}`));
}

function actionInWords(step: Step): string {
  const on = step.on === undefined ? '' : referenceInWords(step.on);
  const value = valueInWords(step.value ?? '', step.do === 'type' || step.do === 'ask');
  const within = (link: string) => (on ? ` ${link} ${on}` : '');
  switch (step.do) {
    case 'command':
      return `choose ${value.replaceAll(' > ', ' › ')}${within('for')}`;
    case 'select':
      return `select ${on}${step.value ? ' as well' : ''}`;
    case 'press':
    case 'read':
      return `${step.do} ${on}${step.as ? ` as ‹${step.as}›` : ''}`;
    case 'double-press':
      return `double-click ${on}`;
    case 'context-menu':
      return `right-click ${on}`;
    case 'hover':
      return `point at ${on}`;
    case 'set':
      return /^(?:on|off)$/.test(value) ? `turn ${value} ${on}` : `set ${on} to ${value}`;
    case 'type':
      return `type ${value}${step.at ? ` at the ${step.at}${within('of')}` : within('into')}`;
    case 'key':
      return `press the key ${value}${within('in')}`;
    case 'drag':
      return `drag ${on} to ${referenceInWords(step.to ?? '')}`;
    case 'open':
    case 'ask':
      return `${step.do} ${value}`;
    case 'wait':
      return step.expect?.length ? `wait until ${checksInWords(step.expect)}` : 'wait';
    case 'each':
      return `for each of: ${on} (${(step.steps ?? []).map(stepInWords).join(', ')})`;
    case 'window':
      return `${value} the window`;
    case 'scroll':
      return step.value === undefined ? `scroll to ${on}` : `scroll ${value}${within('in')}`;
    case 'script': {
      const args = Object.entries(step.args ?? {}).map(([name, given]) => `${name} ${valueInWords(given, true)}`);
      return `run the recipe ${value}${args.length > 0 ? ` with ${LIST.format(args)}` : ''}`;
    }
  }
}

export function stepInWords(step: Step): string {
  return `${actionInWords(step)}${step.if?.length ? ` if ${checksInWords(step.if)}` : ''}`;
}

export function planInWords({ steps = [], expect, never, answer, unread, question, cannot }: Plan): string {
  const parts = [
    ...steps.map(stepInWords),
    expect?.length && `check that ${checksInWords(expect)}`,
    answer !== undefined && `answer with ${valueInWords(answer)}`,
    never?.length && `leave ${LIST.format(never.map(referenceInWords))} alone`,
    question && `ask “${question}”`,
    cannot && `it cannot be done: ${cannot}`,
  ].filter(Boolean);
  const sentence = parts.join(', ') || 'nothing is left to do';
  const left = unread?.length ? ` (not understood: ${LIST.format(unread.map((words) => `“${words}”`))})` : '';
  return sentence.charAt(0).toUpperCase() + sentence.slice(1) + left;
}
