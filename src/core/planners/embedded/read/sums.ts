import { bookOf } from './lexicon.ts';
import type { Word } from './words.ts';

const OPERATORS = bookOf({
  '+': '+, plus',
  '-': '-, −, minus, less, take away',
  '*': '*, ×, x, times, multiplied by',
  '/': '/, ÷, divided by, over',
  '(': '(',
  ')': ')',
  squared: 'squared',
  '%': '% of, percent of, per cent of',
});
/** A verb that is the operator: the links that stand between its operands, and those after which they swap. */
const VERB_OPERATORS: Record<string, { key: string; links: RegExp; swaps?: string }> = {
  add: { key: '+', links: /^(?:and|to|,)$/ },
  sum: { key: '+', links: /^(?:and|,)$/ },
  subtract: { key: '-', links: /^from$/, swaps: 'from' },
  take: { key: '-', links: /^from$/, swaps: 'from' },
  multiply: { key: '*', links: /^(?:by|and|with)$/ },
  product: { key: '*', links: /^and$/ },
  split: { key: '/', links: /^(?:between|among|amongst|by|into)$/ },
  divide: { key: '/', links: /^(?:by|into)$/, swaps: 'into' },
};
const FILLER =
  /^(?:if|i|we|that|each|people|ways|what|whats|s|is|how|much|calculate|compute|work|figure|out|away|evaluate|solve|do|tell|me|find|get|the|of|up|result|answer|value|total|together|equals|=|\?|:|use|using|on|in|with|a|calculator|key|punch|enter|type|numbers?|math|maths|for|amount|price|square|root|make|makes|\$|€|£)$/;

const isOperand = (key: string | undefined) => key !== undefined && /^(?:it|\)|-?\d.*)$/.test(key);

/** The keys of a sum that is all that the words ask for, ending in `=`. */
export function sumIn(words: Word[]): string[] | null {
  let keys: string[] = [];
  const addsUp = words.some(
    ({ lower }, i) => /^adds?$/.test(lower) && words[i + 1]?.lower === 'up' && words[i + 2]?.lower === 'to',
  );
  let byVerb = addsUp ? VERB_OPERATORS.sum : undefined;
  for (let i = 0; i < words.length; i++) {
    const word = words[i] as Word;
    if (word.literal && !/^(?:number|amount)$/.test(word.literal.kind)) return null;
    const operator = OPERATORS.at(word.literal ? [{ lower: word.lower }] : words, word.literal ? 0 : i);
    const afterOperand = isOperand(keys.at(-1));
    if (/^\d+(?:\.\d+)?$/.test(word.stem)) {
      if (afterOperand) return null;
      keys.push(word.stem);
    } else if (/^(?:it|that|this)$/.test(word.lower) && !afterOperand) keys.push('it');
    else if (operator && (afterOperand || operator.meaning === '(')) {
      i += operator.length - 1;
      if (operator.meaning === 'squared') keys.push('*', keys.at(-1) ?? '');
      else keys.push(...(operator.meaning === '%' ? ['/', '100', '*'] : [operator.meaning]));
    } else if (byVerb?.links.test(word.lower) && afterOperand)
      keys.push(byVerb.swaps === word.lower ? 'swap' : byVerb.key);
    else if (Object.hasOwn(VERB_OPERATORS, word.lower) && keys.length === 0) byVerb = VERB_OPERATORS[word.lower];
    else if (!FILLER.test(word.lower) && !(addsUp && /^(?:adds?|to)$/.test(word.lower))) return null;
  }
  if (keys.length === 3 && keys[1] === 'swap') keys = [keys[2] ?? '', byVerb?.key ?? '', keys[0] ?? ''];
  if (keys.length === 1 && words.some((word) => word.lower === 'root')) return [...keys, '√'];
  if (keys.length === 1 && byVerb && keys[0] !== 'it' && byVerb.key !== '+') keys = ['it', byVerb.key, ...keys];
  const whole = keys.length >= 3 && isOperand(keys.at(-1)) && !keys.includes('swap');
  return whole && keys.some((key) => /\d/.test(key)) ? [...keys, '='] : null;
}

/** A sum on something that a screen shows: `multiply my total hours by 45`. */
export function sumOfSeen(words: Word[]): { keys: string[]; operand: Word[] } | null {
  const arithmetic =
    /^(?:multiply|divide|subtract)$/.test(words[0]?.lower ?? '') || words.some(({ lower }) => lower === 'calculator');
  const from = words.findIndex(
    ({ lower }, i) => /^(?:the|my|our|that)$/.test(lower) && words[i + 1]?.lower !== 'calculator',
  );
  const length = words
    .slice(from + 1)
    .findIndex((word, i) => word.stop || word.literal || OPERATORS.at(words, from + 1 + i));
  const end = length < 0 ? words.length : from + 1 + length;
  if (!arithmetic || from < 0 || end === from + 1) return null;
  const keys = sumIn([...words.slice(0, from), { ...(words[from] as Word), lower: 'it' }, ...words.slice(end)]);
  return keys && { keys, operand: words.slice(from, end) };
}
