/** Which words of a goal, put another way than a routine's own, are the values for its slots. See docs/routines.md. */

import { folded } from '../../execute/match/names.ts';
import { cosine, meanOf, type TaggedWord } from '../../reader/language.ts';
import type { Reading } from '../../reader/reading.ts';
import { STOP } from '../../words/vocabulary.ts';
import { shareIn } from '../learned/overlap.ts';

/** Where fitting starts from. */
export const BINDING_PRIORS = {
  any: -4,
  /** The same words as the slot was learned with, or some of them. */
  same: 4,
  quoted: 2,
  /** The tagger marks just these words as a span. */
  span: 2,
  /** By the tagger, the mean chance that its words are in a span, and that the words at its sides are not. */
  marked: 2,
  bounded: 2,
  /** Its part of the goal and its field are like those of the slot's own words. */
  part: 1,
  role: 2,
  /** It is written like them: a number, a file's name, an address, with a capital. */
  shape: 1.5,
  code: 1.5,
  unlikeCode: -3,
  lead: 1,
  /** The share of its words that the routine's goal has outside its slots. */
  framing: -3,
  loose: -2,
  longer: -1,
  /** It starts or ends inside a name, or runs over a mark that ends one. */
  cuts: -1.5,
  spills: -1.5,
  /** A clause ends with it. */
  closed: 0.5,
  /** It has a capital in the middle of a sentence too. */
  capital: 0.5,
  /** It stands about as far along its goal. */
  order: 0.5,
};
export type BindingFeatures = Partial<Record<keyof typeof BINDING_PRIORS, number>>;

export interface Stretch {
  text: string;
  start: number;
  end: number;
}
export interface ReadGoal {
  reading: Reading;
  words: TaggedWord[];
}

const LONGEST = 12;
/** In log odds, for two values that have changed places. */
const OUT_OF_ORDER = -0.7;
const WORD = /[~/#$£€•=]*[\p{L}\p{N}]+(?:[._@/:+'’-]+[\p{L}\p{N}]+)*%?/gu;
const QUOTED = /"([^"]+)"|“([^”]+)”|(?<![\p{L}\p{N}])['‘]([^'’]+)['’](?![\p{L}\p{N}])/dgu;
const SHAPES = [
  /^[\d.,]+$/,
  /^\S+@\S+$/,
  /^[A-Z]{1,2}\d+(?::[A-Z]{1,2}\d+)?$/,
  /^\S*\/\S+$/,
  /\S\.[a-z]\w{1,4}$/,
  /\d/,
];
const shapeOf = (text: string) => SHAPES.findIndex((shape) => shape.test(text));
const hasCapital = (text: string) => /^\p{Lu}/u.test(text);

const isCut = (goal: string, { text, start, end }: Stretch) =>
  (hasCapital(text) && /[^.?!] \p{Lu}\p{L}* $/u.test(goal.slice(0, start))) ||
  (/(?:^| )[\p{Lu}\d]\S*$/u.test(text) && /^ [\p{Lu}\d]/u.test(goal.slice(end)));

/** Every stretch that could be a value. */
export function stretchesOf({ goal, wishes }: Reading): (Stretch & { isQuoted?: boolean })[] {
  const of = (start: number, end: number) => ({ text: goal.slice(start, end), start, end });
  const quotes = [...goal.matchAll(QUOTED)].map(({ indices }) => of(...(indices?.slice(1).find(Boolean) ?? [0, 0])));
  const words = [...goal.matchAll(WORD)].map(({ 0: word, index }) => of(index, index + word.length));
  const runs = words.flatMap(({ start }, at) => words.slice(at, at + LONGEST).map(({ end }) => of(start, end)));
  const spans = wishes.flatMap((wish) => wish.spans.map(({ start, end }) => of(start, end)));
  const isApart = ({ start, end }: Stretch) => quotes.every((quote) => end <= quote.start || start >= quote.end);
  const plain = new Map([...runs, ...spans].filter(isApart).map((one) => [`${one.start} ${one.end}`, one]));
  return [...quotes.map((quote) => ({ ...quote, isQuoted: true })), ...plain.values()];
}

function partsOf({ parts }: TaggedWord): Float32Array {
  const odds = parts.map(Math.exp);
  const total = odds.reduce((sum, one) => sum + one, 0);
  return odds.map((one) => one / total);
}

function described({ reading: { goal }, words }: ReadGoal, { start, end }: Stretch) {
  const own = words.filter((word) => word.start < end && start < word.end);
  const sides = [words.findLast((word) => word.end <= start), words.find((word) => word.start >= end)];
  const unmarked = (word: TaggedWord | undefined) => (word ? (partsOf(word)[0] ?? 0) : 1);
  return {
    marked: own.reduce((sum, word) => sum + 1 - unmarked(word), 0) / Math.max(own.length, 1),
    bounded: Math.min(...sides.map(unmarked)),
    parts: meanOf(own.map(partsOf)),
    role: meanOf(own.map(({ role }) => role)),
    lead: /(\p{L}+)(?: (?:the|my|an?))?\W*$/u.exec(goal.slice(0, start).toLowerCase())?.[1],
  };
}

/** For each stretch of the goal, how it would serve as each of the example's slots. */
export function bindingFeatures(example: ReadGoal, slots: Stretch[], goal: ReadGoal) {
  const frame = slots.reduce((text, slot) => text.replace(slot.text, ' '), example.reading.goal);
  const olds = slots.map((slot) => ({ ...slot, ...described(example, slot) }));
  const spans = goal.reading.wishes.flatMap((wish) => wish.spans);
  return stretchesOf(goal.reading).map((stretch) => {
    const { text, start, end } = stretch;
    const own = described(goal, stretch);
    const words = text.toLowerCase().split(/\s+/);
    const shared = {
      any: 1,
      quoted: Number(stretch.isQuoted === true),
      span: Number(spans.some((span) => span.start === start && span.end === end)),
      closed: Number(/^["”'’]?(?:[.,;!?](?: |$)|$)/.test(goal.reading.goal.slice(end))),
      spills: Number(!stretch.isQuoted && /[,;:.?!] | and /.test(text)),
      marked: own.marked,
      bounded: own.bounded,
      framing: shareIn(text, frame),
      loose: Number(!stretch.isQuoted && [words[0], words.at(-1)].some((word) => STOP.has(word ?? ''))),
    };
    const features = olds.map((old): BindingFeatures => {
      const isLike = shapeOf(text) === shapeOf(old.text);
      return {
        ...shared,
        same: Number(folded(text) === folded(old.text)),
        part: cosine(own.parts, old.parts),
        role: cosine(own.role, old.role),
        shape: Number(isLike && hasCapital(text) === hasCapital(old.text)),
        code: Number(isLike && shapeOf(text) >= 0),
        unlikeCode: Number(!isLike && shapeOf(old.text) >= 0),
        lead: Number(own.lead !== undefined && own.lead === old.lead),
        cuts: Number(isCut(goal.reading.goal, stretch) && !isCut(example.reading.goal, old)),
        capital: Number(
          hasCapital(old.text) && hasCapital(text) && !/(?:^|[.?!] )$/.test(goal.reading.goal.slice(0, start)),
        ),
        order: -Math.abs(start / goal.reading.goal.length - old.start / example.reading.goal.length),
        longer: Math.abs(Math.log(words.length / old.text.split(/\s+/).length)),
      };
    });
    return { ...stretch, features };
  });
}

export const weighed = <Name extends string>(features: Partial<Record<Name, number>>, weights: Record<Name, number>) =>
  Object.entries<number | undefined>(features).reduce(
    (sum, [name, value]) => sum + weights[name as Name] * (value ?? 0),
    0,
  );

/** The likeliest stretches that do not overlap, one for each slot, and the chance that all are right. */
export function bound(odds: (Stretch & { odds: number })[][]): { values: Stretch[]; chance: number } | null {
  const KEPT = 8;
  let ways: { values: Stretch[]; weight: number }[] = [{ values: [], weight: 1 }];
  // The goal may also give no value for a slot, and then it is another job.
  let others = 0;
  for (const rivals of odds) {
    const best = rivals.toSorted((a, b) => b.odds - a.odds).slice(0, KEPT);
    const total = ways.reduce((sum, { weight }) => sum + weight, 0);
    others = others * best.reduce((sum, one) => sum + Math.exp(one.odds), 1) + total;
    ways = ways
      .flatMap(({ values, weight }) =>
        best
          .filter(({ start, end }) => values.every((one) => end <= one.start || start >= one.end))
          .map((one) => ({
            values: [...values, one],
            weight: weight * Math.exp(one.odds + OUT_OF_ORDER * values.filter(({ start }) => start > one.start).length),
          })),
      )
      .sort((a, b) => b.weight - a.weight)
      .slice(0, KEPT * KEPT);
  }
  const [best] = ways;
  return best
    ? { values: best.values, chance: best.weight / ways.reduce((sum, { weight }) => sum + weight, others) }
    : null;
}
