/** The tagger sometimes takes a condition, a denial or second thoughts for part of an order, a ban or an aside. That must not make the order unconditional. */

import { KINDS, type Kind } from '../knowledge/markup.ts';
import { logChances } from './decode.ts';
import type { TaggedWord } from './language.ts';
import type { Wish } from './reading.ts';

/** Each with the kinds of clause in which it is heeded, or limits nothing. */
const LIMITS: [RegExp, Kind[]][] = [
  [
    /\b(?:if(?! (?:you (?:can|could|would|please|don'?t mind)|possible|that'?s ok)\b)|unless|whether|provided that|as long as|in (?:that|which) (?:case|event))\b[^,.;]*/gi,
    ['if', 'when', 'not', 'drop', 'whether', 'ask'],
  ],
  [/\bhow (?:do|does|would|can|could|should|to)\b[^,.;]*/gi, ['ask', 'count', 'sum', 'whether', 'advice']],
  [/^\W*(?:please )?(?:don['’]?t|do not) (?!forget|need|want|like|use)[^,.;]*/gi, ['not', 'off', 'aside', 'drop']],
  [/(?<=, )(?:which|where|what|why)\b[^,.;]*\?/gi, ['ask', 'count', 'sum', 'whether', 'advice', 'aside']],
  [/\b(?:only (?:when|after|once)|as soon as(?! (?:possible|you can)))\b[^,.;]*/gi, ['if', 'when']],
  [/\b(?:until|(?:when|after|once) \p{Lu}\p{Ll}+ \p{Ll}+(?:s|ed))\b[^,.;]*/gu, ['if', 'when', 'aside']],
  [
    /\b(?:neither|nor|none of|(?<!\b(?:I|we|they|he|she|it) )never(?! mind)|(?:is|are) not to|must(?: not|n'?t))\b[^,.;]*/gi,
    ['not', 'off', 'aside', 'drop', 'if'],
  ],
  [
    /\b(?:nah|actually,? no|no,? wait|wait,? no|never mind|on second thoughts?|forget (?:it|that)|scratch that)\b(?<!n'?t forget \w+)[^.;]*/gi,
    ['drop'],
  ],
];
const EXCEPTS = /\b(?:except|apart from|other than)\b[^,.;]*/gi;

export function limitsOverlooked(goal: string, clauses: Wish[]): string[] {
  const spans = clauses.flatMap((clause) => clause.spans);
  const limits = spans.some(({ is }) => is === 'but')
    ? LIMITS
    : [...LIMITS, [EXCEPTS, ['drop']] as (typeof LIMITS)[number]];
  // With nothing in its place, what is taken back may be the order itself.
  const last = clauses.findLast(({ kind, spans }) => kind !== 'aside' && (kind !== 'more' || spans.length > 0));
  if (last?.kind === 'drop') return [last.text];
  return limits.flatMap(([pattern, kinds]) => {
    const heeded = [
      ...clauses.filter(({ kind }) => kinds.includes(kind)),
      ...spans.filter(({ is }) => /^(?:value|write)$/.test(is)),
    ];
    return [...goal.matchAll(pattern)].flatMap(({ 0: words, index }) =>
      heeded.some(({ start, end }) => start <= index && index < end) ? [] : words,
    );
  });
}

const HOLDING = (['if', 'when', 'advice', 'drop'] as const).map((kind) => KINDS.indexOf(kind));
const RUN = 4;
/**
 * The chances, of a run of words and of a whole order, from which it may be a limit after all. They stop under one in a
 * hundred of the plain orders that were kept back from training.
 */
const SUSPECT = { run: 0.2, order: 0.15 };

/** What the tagger took for an order or an aside, but not by much. */
export function limitsSuspected(goal: string, words: TaggedWord[], clauses: Wish[], orders: Wish[]): string[] {
  const isHeeded = (at: number) =>
    clauses.some(({ kind, start, end }) => /^(?:not|if|when|advice|drop)$/.test(kind) && start <= at && at < end);
  const chances = words.map(({ kinds, start }) => {
    const all = logChances(kinds);
    return isHeeded(start) ? 0 : HOLDING.reduce((sum, kind) => sum + Math.exp(all[kind] ?? -Infinity), 0);
  });
  const from = chances.findIndex((_, at) => chances.slice(at, at + RUN).reduce((a, b) => a + b, 0) > SUSPECT.run * RUN);
  const isDoubted = ({ chances: own }: Wish) => own.not + own.if + own.when + own.advice + own.drop > SUSPECT.order;
  const run = from < 0 ? [] : words.slice(from, from + RUN);
  return [
    ...orders.filter(isDoubted).map(({ text }) => text),
    ...(from < 0 ? [] : [goal.slice(run[0]?.start, run.at(-1)?.end)]),
  ];
}
