import nlp from 'compromise/two';
import { memoByText } from '../../../words/memo.ts';
import { termOf } from '../../../words/terms.ts';
import { piecesOf } from '../../../words/vocabulary.ts';
import { CLOSING, NEGATIONS, POLITENESS, VERBS, type VerbClass } from './lexicon.ts';
import type { Word } from './words.ts';

/** The tagger knows the verbs that the lexicon of interface verbs leaves out. */
const isEnglishVerb = memoByText(5000, (lower) => /^[a-z]{3,20}$/.test(lower) && nlp(lower).has('#Infinitive'));

/** `clicking` as `click`, `saving` as `save`, `setting` as `set`. */
function plainForms(lower: string): string[] {
  const root = /^(.{2,})ing$/.exec(lower)?.[1];
  return root ? [root, `${root}e`, root.slice(0, -1)] : [];
}

export interface FoundVerb {
  length: number;
  verbClass: VerbClass;
}

/** The verb that starts at `from`. `gerund` also takes an -ing form, as after `before` or `would you mind`. */
export function verbAt(words: readonly Word[], from: number, gerund = false): FoundVerb | null {
  const word = words[from];
  if (!word || word.literal || word.mark) return null;
  const ahead = words.slice(from, from + 7);
  const hyphen = ahead[1]?.lower === '-' && !ahead[1].literal ? 1 : 0;
  const rest = ahead.slice(1 + hyphen);
  for (const lower of [word.lower, ...(gerund ? plainForms(word.lower) : [])]) {
    const known = VERBS.at([{ lower }, ...rest], 0);
    if (hyphen && (known?.length ?? 0) < 2) continue;
    // A phrasal verb of the thesaurus outranks its first word: `check out`, `get rid of`, `look up`.
    const particles = rest.findIndex((next) => !next.stem.startsWith('-') || next.mark);
    const phrasal = 1 + (particles < 0 ? rest.length : particles);
    if (phrasal > (known?.length ?? 1)) return { length: phrasal + hyphen, verbClass: 'act' };
    if (known?.length === 1 && word.stem.length > termOf(word.lower).stem.length)
      return { length: 1, verbClass: 'act' };
    if (known) return { length: known.length + hyphen, verbClass: known.meaning };
  }
  const subject = /^(?:will|is|s|are|was|has|wants|needs)$/.test(ahead[1]?.lower ?? '');
  if (hyphen || subject || word.proper || (word.stop && word.lower !== 'like')) return null;
  const base = word.reversed ? piecesOf(word.lower.replace(/^(?:un|dis|de)/, ''))[0]?.text : word.lower;
  // Any word can be made a verb, and an article straight after it shows that it has been: `wishlist the kettle`.
  const coined =
    /^(?:the|my|our|this|these|all|every)$/.test(ahead[1]?.lower ?? '') &&
    !/(?:s|ly|ed)$/.test(word.lower) &&
    !word.negative &&
    !/^(?:all|both)$/.test(word.lower);
  const isVerb = coined || VERBS.at([{ lower: base ?? '' }], 0) !== null || isEnglishVerb(base ?? '');
  return isVerb ? { length: 1, verbClass: 'act' } : null;
}

/** How many words of politeness and marks stand at `from`. */
export function preambleAt(words: readonly Word[], from: number): number {
  let at = from;
  for (;;) {
    const word = words[at];
    if (word?.mark && !word.literal && /^[,.;:!\n—–-]$/.test(word.lower)) {
      at++;
      continue;
    }
    // `over in the editor, …`
    if (word?.lower === 'over' && /^(?:in|on|at)$/.test(words[at + 1]?.lower ?? '')) return at + 1 - from;
    const polite = POLITENESS.at(words, at);
    if (!polite || (VERBS.at(words, at)?.length ?? 0) > polite.length) return at - from;
    const next = at + polite.length;
    // `first name`, `next page`, `OK` as a label: these open a clause only before a comma or a verb.
    const ambiguous = /^(?:first|next|ok|okay|well|hello|hi)$/.test(word?.lower ?? '') && polite.length === 1;
    const follows = words[next]?.lower ?? '';
    const opens = follows === ',' || POLITENESS.at(words, next) || (VERBS.at(words, next) && follows !== 'name');
    if (ambiguous && (!opens || word?.proper)) return at - from;
    at = next;
  }
}

/** Whether a new instruction starts at `from`. */
export function startsInstruction(words: readonly Word[], from: number): FoundVerb | null {
  const at = from + preambleAt(words, from);
  const negation = NEGATIONS.at(words, at)?.length ?? 0;
  return verbAt(words, at + negation, negation > 0);
}

/** The words without the politeness and the marks at either end. */
export function trimmed(words: Word[]): Word[] {
  let rest = words.slice(preambleAt(words, 0));
  for (;;) {
    const last = rest.at(-1);
    const ending = last?.mark && !last.literal && /^(?:[,.;:?\n]|\.{3})$/.test(last.lower) ? rest.length - 1 : -1;
    const current = rest;
    const closing = rest.findIndex((_, i) => i > 0 && CLOSING.at(current, i)?.length === current.length - i);
    const cut = ending >= 0 ? ending : closing;
    if (cut < 0) return rest;
    rest = rest.slice(0, cut);
  }
}
