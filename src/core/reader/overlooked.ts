/** The tagger sometimes takes a condition, a denial or second thoughts for part of an order, a ban or an aside. That must not make the order unconditional. */

import type { Kind } from '../knowledge/markup.ts';
import type { Wish } from './reading.ts';

/** Each with the kinds of clause in which it is heeded, or limits nothing. */
const LIMITS: [RegExp, Kind[]][] = [
  [
    /\b(?:if(?! (?:you (?:can|could|would|please|don'?t mind)|possible|that'?s ok)\b)|unless|whether|provided that|as long as|in (?:that|which) (?:case|event))\b[^,.;]*/gi,
    ['if', 'when', 'not', 'drop', 'whether', 'ask'],
  ],
  [/\bhow (?:one|do|does|would|can|could|should|to)\b[^,.;]*/gi, ['ask', 'count', 'sum', 'whether', 'advice']],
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
