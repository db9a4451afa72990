import { STOP } from '../../words/vocabulary.ts';
import type { Clause } from '../embedded/read/clause.ts';
import { readGoal } from '../embedded/read/read-goal.ts';
import { textOf, type Word } from '../embedded/read/words.ts';
import { limitIn } from '../limits.ts';
import { choiceFor } from './choices.ts';
import { partsOf, type Routine } from './routine.ts';

/** Words that can come and go without changing what a goal means. */
const FILLERS = new Set(['a', 'an', 'the', 'my', 'our', 'please', 'button', 'field', 'box', 'checkbox', ',', '.', '!']);
const SAME_LINK: Record<string, string> = { into: 'in', inside: 'in', onto: 'on', as: 'to' };
/** Every verb of one of these classes means the same. Those of the other classes do not: `enable`, `disable`. */
const PLAIN_VERBS = new Set(['press', 'double-press', 'context-menu', 'hover', 'focus', 'enter', 'open']);

const SWITCHING = new Set(['turn', 'switch', 'flip']);

const LONGEST_LABEL = 80;
/** A number, a file's name or an address, which can be nothing but a value. */
const CODE = /^(?:\d+|[\p{L}\p{N}_-]+(?:[.@][\p{L}\p{N}_-]+)+)$/u;

const JOINS = /[,;]|\b(?:and|or|then|all|every|each|both|twice|times)\b/i;

const QUALIFIES = /\b(?:on|at|for|in|to|by|from|with)\b/;
const isName = (text: string) => !JOINS.test(text) && !limitIn([text]);

interface Span {
  start: number;
  end: number;
}

/** One clause of a routine's goal: its words, with a slot's index in place of that slot's words. */
type Pattern = (Word | number)[];

function isFiller(word: Word): boolean {
  return !word.literal && !word.proper && FILLERS.has(word.lower);
}

function sameWord(a: Word, b: Word): boolean {
  // Numbers, addresses and quotations have no word endings to forgive.
  if (a.literal || b.literal) return a.lower === b.lower;
  return a.negative === b.negative && (SAME_LINK[a.lower] ?? a.stem) === (SAME_LINK[b.lower] ?? b.stem);
}

/** The `on` or `off` of `turn on X` and `switch X off`, which belongs to the verb wherever it stands. */
function particleOf({ verb, words }: Clause): Word | undefined {
  if (verb.length !== 1 || !SWITCHING.has(verb[0]?.lower ?? '')) return undefined;
  return [words[0], words.at(-1)].find((word) => word && !word.literal && /^(on|off)$/.test(word.lower));
}

function sameVerb(a: Clause, b: Clause): boolean {
  const reversed = ({ verb }: Clause) => verb.some((word) => word.reversed);
  if (a.negated !== b.negated || reversed(a) !== reversed(b)) return false;
  if (particleOf(a) || particleOf(b)) return particleOf(a)?.lower === particleOf(b)?.lower;
  if (a.verb.length === b.verb.length && a.verb.every((word, i) => word.stem === b.verb[i]?.stem)) return true;
  if (a.verbClass === b.verbClass && PLAIN_VERBS.has(a.verbClass)) return true;
  const sense = a.verb[0]?.senses[0];
  return sense !== undefined && sense === b.verb[0]?.senses[0];
}

/** The routine's goal as it was first worded, and where each slot stands in it. */
export function exampleOf({ goal, slots }: Routine): { text: string; spans: (Span & { slot: number })[] } {
  let text = '';
  const spans = [];
  for (const part of partsOf(goal)) {
    const start = text.length;
    text += typeof part === 'string' ? part : (slots[part] ?? '');
    if (typeof part === 'number') spans.push({ slot: part, start, end: text.length });
  }
  return { text, spans };
}

/** All of a clause's words that follow its verb or were said for it elsewhere, in the goal's order. */
function wordsIn(clause: Clause): Word[] {
  const words = [...new Set([...clause.words, ...clause.borrowed, ...clause.aside])];
  return words.filter((word) => word !== particleOf(clause)).sort((a, b) => a.at - b.at);
}

/**
 * A slot that held a value the reader saw as one takes only such a value, so that it cannot swallow words that
 * change the meaning. Any other slot takes plain words that say nothing of which or how many.
 */
function mayFill(words: Word[], clause: Clause, strict: boolean): boolean {
  const [first, last] = [words[0], words.at(-1)];
  if (words.some((word, i) => i > 0 && word.at !== (words[i - 1]?.at ?? 0) + 1)) return false;
  const literal = first?.literal;
  if (literal && words.every((word) => word.literal === literal)) return true;
  const { ordinal, extreme, comparison, all, except, times } = clause.qualifiers;
  const qualifying = [ordinal, extreme, comparison, all, except, times].flatMap((one) => one?.words ?? []);
  if (words.some((word) => !word.proper && !word.literal && (word.negative || qualifying.includes(word)))) return false;
  if (words.every((word) => !word.stop)) return true;
  return strict && clause.values.some((value) => value.words[0] === first && value.words.at(-1) === last);
}

/** Undefined for a slot that is open to any value. */
function isAmongItsOwn(text: string, at: number, { slots, choices, keyed }: Routine): boolean | undefined {
  const labels = choices?.[at + 1];
  if (text === slots[at]) return true;
  if (keyed?.includes(String(at + 1))) return /^\d+(?:\.\d+)?$/.test(text);
  if (labels?.length === 0) return isName(text) && !STOP.has(text.split(' ')[0] ?? '');
  return labels && choiceFor(text, labels) !== undefined;
}

export const isEntered = (at: number, { plan }: Routine) =>
  (plan.steps ?? []).some(({ value, args }) => JSON.stringify([value, args]).includes(`{"from":"${at + 1}"}`));

/** A name has to be found on the screen, so words that are none do no harm there. */
function isPlainValue(text: string, at: number, routine: Routine, isQuoted: boolean): boolean {
  const isCode = [text, routine.slots[at] ?? ''].every((one) => CODE.test(one));
  const isProper =
    !isEntered(at, routine) && /^\p{Lu}[\p{L} '-]*$/u.test(text) && !QUALIFIES.test(text) && isName(text);
  return isAmongItsOwn(text, at, routine) ?? (isQuoted ? !/["”]/.test(text) : isCode || isProper);
}

/** A name may be any part of speech, so a goal that differs only by plain values is not read at all. */
function inSameFrame(routine: Routine, goal: string): string[] | null {
  const parts = partsOf(routine.goal);
  const values: string[] = [];
  const fits = (at: number, rest: string): boolean => {
    const part = parts[at];
    if (part === undefined) return rest === '';
    if (typeof part === 'string') return rest.startsWith(part) && fits(at + 1, rest.slice(part.length));
    return [...rest.slice(0, LONGEST_LABEL).matchAll(/\S(?![\p{L}\p{N}])/gu)].some(({ index }) => {
      values[part] = rest.slice(0, index + 1);
      const isQuoted = ['"', '“'].some((mark) => String(parts[at - 1]).endsWith(mark));
      return isPlainValue(values[part], part, routine, isQuoted) && fits(at + 1, rest.slice(index + 1));
    });
  };
  return fits(0, goal) ? values : null;
}

class Binding {
  readonly values: string[] = [];
  readonly #goal: string;
  readonly #routine: Routine;

  constructor(goal: string, routine: Routine) {
    this.#goal = goal;
    this.#routine = routine;
  }

  match(pattern: Pattern, words: Word[], clause: Clause): boolean {
    const [head, ...tail] = pattern;
    const [word, ...rest] = words;
    if (word && isFiller(word) && this.match(pattern, rest, clause)) return true;
    if (head === undefined || !word) return head === word;
    if (typeof head !== 'number') return sameWord(head, word) && this.match(tail, rest, clause);
    const before = this.values[head];
    const typed = isEntered(head, this.#routine);
    for (let length = 1; length <= words.length; length++) {
      const taken = words.slice(0, length);
      // A quotation, an address or a date goes into a slot whole or not at all.
      if (words[length]?.literal && words[length]?.literal === taken.at(-1)?.literal) continue;
      const text = textOf(this.#goal, taken);
      if (before !== undefined && before !== text) continue;
      if (!(isAmongItsOwn(text, head, this.#routine) ?? mayFill(taken, clause, typed))) continue;
      this.values[head] = text;
      if (this.match(tail, words.slice(length), clause)) return true;
    }
    if (before === undefined) delete this.values[head];
    return false;
  }
}

function valuesIn(routine: Routine, goal: string): string[] | null {
  const example = exampleOf(routine);
  if (example.text === goal) return routine.slots;
  const framed = inSameFrame(routine, goal);
  if (framed) return framed;
  const learned = readGoal(example.text).clauses;
  const { clauses } = readGoal(goal);
  if (learned.length !== clauses.length || clauses.length === 0) return null;

  const binding = new Binding(goal, routine);
  const slotAt = (word: Word) => example.spans.find(({ start, end }) => word.start >= start && word.end <= end);
  const fits = learned.every((old, index) => {
    const clause = clauses[index];
    const pattern = wordsIn(old).flatMap((word, i, all): Pattern => {
      const span = slotAt(word);
      const previous = all[i - 1];
      if (span) return previous && slotAt(previous) === span ? [] : [span.slot];
      return isFiller(word) ? [] : [word];
    });
    return clause && sameVerb(old, clause) && binding.match(pattern, wordsIn(clause), clause);
  });
  return fits && example.spans.every(({ slot }) => binding.values[slot] !== undefined) ? binding.values : null;
}

/** The value of each slot, when the goal says what one of the routine's phrases did with other values or slightly other words. */
export function matchGoal(routine: Routine, goal: string): string[] | null {
  for (const phrase of [routine.goal, ...(routine.phrases ?? [])]) {
    const values = valuesIn({ ...routine, goal: phrase }, goal);
    if (values) return routine.slots.map((old, slot) => values[slot] ?? old);
  }
  return null;
}
