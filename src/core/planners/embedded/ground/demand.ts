import { memoByObject } from '../../../words/memo.ts';
import { stemsOf, termOf } from '../../../words/terms.ts';
import type { Clause } from '../read/clause.ts';
import { grammar } from '../read/lexicon.ts';
import { isExact, isStateWord, type Word } from '../read/words.ts';
import { Matcher } from './overlap.ts';

/** What a clause asks of the screen, word by word. The arrays run alongside `words`. */
export interface Demand {
  words: Word[];
  matcher: Matcher;
  /** How much each word has to be accounted for. */
  weights: number[];
  /** A word that may be a value for a later screen, rather than a description of the target. */
  deferrable: boolean[];
  /** Those of them that the grammar marks as a value: what follows `to`, `as` or `saying`. */
  assigned: boolean[];
  /** Those of them that are a message's own text, and so name nothing on the screen. */
  dictated: boolean[];
  /** The index of the verb, when it is one that a label has to say; else -1. */
  verb: number;
  /** Whether the verb ends in something being submitted; makes a new thing; is done by a plain press; by a toggle. */
  traits: Record<keyof typeof grammar.verbTraits, boolean>;
  /** The words that describe the target, for comparing by meaning. */
  gist: string;
}

const GENERIC = 0.25;
const NAME = 1.25;
const TRAITS = Object.entries(grammar.verbTraits).map(([trait, list]) => ({ trait, stems: stemsOf(list) }));
const DEFERRING = /^(?:to|as|with|into|using|via|without|is|:|=|,|and)$/;

export const demandOf = memoByObject((clause: Clause): Demand => {
  const { qualifiers, job } = clause;
  const words = [...new Set([...clause.verb, ...clause.words, ...clause.borrowed, ...clause.aside])];
  const heavy = clause.verbClass === 'act' && clause.verb.length > 0;
  const stem = termOf(clause.verb[0]?.lower ?? '').stem;
  const traits = Object.fromEntries(TRAITS.map(({ trait, stems }) => [trait, stems.has(stem)])) as Demand['traits'];
  const qualifying = new Set(Object.values(qualifiers).flatMap((qualifier) => qualifier.words));
  const switching = clause.intent === 'set' || clause.intent === 'choose' || clause.intent === 'ask';

  const weightOf = (word: Word, i: number): number => {
    if (clause.verb.includes(word)) return heavy && i === 0 ? 1 : 0;
    if (word.stop || qualifying.has(word) || clause.aside.includes(word)) return 0;
    if (word.literal)
      return NAME / Math.sqrt(words.filter((other) => other.literal === word.literal && !other.stop).length);
    if (word.proper) return NAME;
    if (job?.filler.has(word.stem) || (switching && isStateWord(word))) return 0;
    // In `email alerts` the first word tells which alerts.
    const next = words[i + 1];
    const modifies =
      next?.at === word.at + 1 &&
      !next.stop &&
      !next.generic &&
      !isExact(next) &&
      !isStateWord(next) &&
      !qualifying.has(next);
    const isNoun = /^(?:email|mail|message|name|file|folder|user|text|product|post|card|page|window|line)$/.test(
      word.lower,
    );
    return word.generic && !(modifies && isNoun) ? GENERIC : 1;
  };
  const weights = words.map(weightOf);
  // `open`, `update`, `select all`: with nothing else said, the verb is the label.
  if (
    !weights.some((weight) => weight > GENERIC) &&
    qualifying.size === 0 &&
    clause.verb[0] &&
    !/^(?:press|ask|choose)$/.test(clause.verbClass)
  ) {
    weights[0] = heavy || weights.every((weight) => weight === 0) ? 1 : GENERIC / 2;
  }

  const later = new Set(
    clause.segments.flatMap((segment) => {
      const timed = segment.words.some((word) => /^(?:date|time)$/.test(word.literal?.kind ?? ''));
      const defers =
        segment.kind === 'dictate' ? heavy : DEFERRING.test(segment.link) || (heavy && traits.transacts && timed);
      return defers ||
        (heavy && traits.creates && segment.link !== 'from') ||
        (job?.opens && job.fields.object) ||
        job?.fields['*']
        ? segment.words
        : [];
    }),
  );
  const described = words.filter((word) => (heavy || !clause.verb.includes(word)) && !clause.aside.includes(word));
  return {
    words,
    matcher: new Matcher(words),
    weights,
    deferrable: words.map((word) => heavy && later.has(word)),
    assigned: words.map((word) =>
      clause.segments.some(
        ({ kind, link, words: own }) => own.includes(word) && (kind === 'dictate' || DEFERRING.test(link)),
      ),
    ),
    dictated: words.map(
      (word) =>
        heavy &&
        traits.creates &&
        clause.values.some(
          ({ link, words: own }) =>
            link === 'saying' && word.at >= (own[0]?.at ?? Infinity) && clause.words.includes(word),
        ),
    ),
    verb: heavy ? 0 : -1,
    traits,
    gist: described
      .filter(
        (word) =>
          (!word.stop || word.stem.startsWith('-')) &&
          !word.mark &&
          !qualifying.has(word) &&
          !(switching && isStateWord(word)),
      )
      .map((word) => word.lower)
      .join(' '),
  };
});
