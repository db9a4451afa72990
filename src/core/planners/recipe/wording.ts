/** A clause as a sentence that stands alone, which is what phrases are matched against. */

import { readings, type Token } from '../../script/phrase.ts';
import type { Situation } from '../decision.ts';
import type { Clause } from '../embedded/read/clause.ts';
import { literalsIn } from '../embedded/read/literals.ts';
import { readGoal } from '../embedded/read/read-goal.ts';
import { textOf } from '../embedded/read/words.ts';

export interface Wording {
  text: string;
  tokens: Token[];
}

/** Longer text is dictation, and is matched only in quotation marks, where it is one token. */
const MOST_TOKENS = 80;
const SETTING = /^(?:in|on|using|with|inside|within)$/;
const LIST_OPENER = /^.*\b(?:called|named|(?:sub)?folders|directories)\b/is;

export function wordingOf(said: string): Wording {
  const text = said.replace(/[\s.?!]+$/, '');
  const tokens: Token[] = [];
  const addPlain = (from: number, to: number) => {
    for (const { 0: word, index } of text.slice(from, to).matchAll(/\S*[^\s,:]|[,:]/g)) {
      const start = from + index;
      tokens.push({ lower: word.toLowerCase().replaceAll('’', "'"), quoted: false, start, end: start + word.length });
    }
  };
  let from = 0;
  for (const { start, end } of literalsIn(text).filter(({ kind }) => kind === 'quoted')) {
    addPlain(from, start - 1);
    tokens.push({ lower: '', quoted: true, start: start - 1, end: end + 1 });
    from = end + 1;
  }
  addPlain(from, text.length);
  return { text, tokens: tokens.length > MOST_TOKENS ? [] : tokens };
}

export function isQuotation(tokens: Token[]): boolean {
  return tokens.length === 1 && tokens[0]?.quoted === true;
}

/** The user's own text for a run of tokens; for a quotation, what is between the marks. */
export function spanText({ text }: Wording, tokens: Token[]): string {
  const margin = isQuotation(tokens) ? 1 : 0;
  return text.slice((tokens[0]?.start ?? 0) + margin, (tokens.at(-1)?.end ?? 0) - margin);
}

/**
 * The clause in full, then each other clause that shares its verb: `move a and b to C` is `move a to C` and
 * `move b to C`.
 */
export function wordingsOf(clause: Clause, { goal, guidance }: Situation): [Wording, ...Wording[]] {
  const isIt = ({ text, words }: Clause) => text === clause.text && words[0]?.start === clause.words[0]?.start;
  const source = [goal, ...guidance.map(({ text }) => text)].find((text) => readGoal(text).clauses.some(isIt));
  if (source === undefined) return [wordingOf(clause.text)];
  const list = readGoal(source).clauses.filter(
    (other) => isIt(other) || (other.verb[0] && other.verb[0].at === clause.verb[0]?.at),
  );
  const [first = clause] = list;
  const ending = list.at(-1)?.segments.slice(1) ?? [];
  const tail = textOf(
    source,
    ending.flatMap(({ linkWords, words }) => [...linkWords, ...words]),
  );
  const setting = SETTING.test(first.borrowed[0]?.lower ?? '') ? textOf(source, first.borrowed) : '';
  const inFull = (one: Clause) => {
    const head = one === first ? '' : (LIST_OPENER.exec(first.text)?.[0] ?? textOf(source, first.verb));
    const placed = one === list.at(-1) || one.segments.some(({ link }) => link === ending[0]?.link);
    return wordingOf([head, one.text, placed ? '' : tail, setting].filter(Boolean).join(' '));
  };
  return [inFull(list.find(isIt) ?? clause), ...list.filter((other) => !isIt(other)).map(inFull)];
}

/** The wording without the words that say which app to use, and the name that they give; null if there are none. */
export function withoutApp(wording: Wording, names: string[]): { rest: Wording; name: string } | null {
  const said = ` ${wording.tokens.map(({ lower }) => lower).join(' ')} `;
  for (const name of names.map((one) => one.toLowerCase()).filter((one) => said.includes(` ${one} `))) {
    const app = `${name.replace(/[^\p{L}\p{N}.' -]/gu, '')} [app|application]`;
    const forms = [`{rest} (in|on|with|using|via) ${app}`, `(in|on|with|using) ${app} {rest}`];
    const [taken] = [...forms, `(tell|ask|use|get) ${app} to {rest}`].flatMap((form) => readings(form, wording.tokens));
    if (Array.isArray(taken?.rest)) return { rest: { ...wording, tokens: taken.rest }, name };
  }
  return null;
}
