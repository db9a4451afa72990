import type { Joint } from './clause.ts';
import { jobOf } from './jobs.ts';
import { CLOSING, DETERMINERS, grammar, NEGATIONS, POLITENESS, phrases, SEQUENCE, VERBS } from './lexicon.ts';
import { isInterjection, narrates, placingAt } from './remarks.ts';
import { preambleAt, startsInstruction, trimmed, verbAt } from './verbs.ts';
import { contentOf, type Word } from './words.ts';

/** A run of words that holds at most one instruction. */
export interface Piece {
  words: Word[];
  /** `conjunct` has no verb of its own, and goes on from the piece before. */
  opens: 'sentence' | 'instruction' | 'conjunct';
  sequenced: boolean;
  /** It ends in a question mark. */
  asks?: boolean;
  /** A gerund may be its verb. */
  gerund: boolean;
}

const DICTATES = phrases(grammar.links.dictate);
const EXCEPT = phrases(grammar.except);
const LINKS = new Set([
  'to',
  'as',
  'is',
  'are',
  'be',
  ':',
  '=',
  'in',
  'into',
  'for',
  'on',
  'off',
  'with',
  'at',
  'under',
]);
const VALUE_LINKS = new Set(['to', 'as', 'is', 'be', ':', '=', 'for', 'from', 'about']);
const ABBREVIATIONS = /^(?:mr|mrs|ms|dr|st|prof|no|vs|inc|jr|sr|e|g|i|[a-z])$/;

const plain = (word: Word | undefined) => (word && !word.literal ? word.lower : '');

const tells = (words: Word[]) => words.length > 1 && !startsInstruction(words, 0) && narrates(words);

/** `in the editor type hi` */
function placedFirst(words: Word[]): boolean {
  const said = trimmed(words);
  const verb = (word: Word, i: number) =>
    i > 1 && i < said.length - 1 && !word.proper && !word.generic && !said[i - 1]?.stop && VERBS.at(said, i);
  return (
    /^(?:in|on|using)$/.test(plain(said[0])) &&
    said.some((word, i) => verb(word, i) || (i > 1 && /^(?:type|make)$/.test(plain(word))))
  );
}

function endsSentence(words: Word[], i: number): boolean {
  const [before, word, after] = [words[i - 1], words[i], words[i + 1]];
  if (!word || !/^[.!?;\n]$/.test(plain(word))) return false;
  if (word.lower === '\n') return true;
  if (after && (after.literal?.start ?? after.start) === word.end) return false;
  return !(word.lower === '.' && ABBREVIATIONS.test(plain(before)) && !startsInstruction(words, i + 1));
}

/** Whether the words so far end in unquoted text that an `and` or a comma could be part of. */
function endsInFreeText(left: Word[], entering: boolean): 'dictated' | 'value' | null {
  if (left.at(-1)?.literal && left.at(-1)?.literal?.kind !== 'number') return null;
  const dictated = left.findLastIndex((_, i) => DICTATES.at(left, i));
  if (dictated >= 0 && !left.slice(dictated).some((word) => word.literal?.kind === 'quoted')) {
    return /^(?:named|called|titled|label+ed)$/.test(plain(left[dictated])) ? 'value' : 'dictated';
  }
  const link = left.findLast((word, i) => (i > 0 && LINKS.has(plain(word))) || VALUE_LINKS.has(plain(word)));
  if (entering && (!link || link.lower === ':'))
    return left.some((word) => word.literal?.kind === 'quoted') ? null : 'dictated';
  return link && VALUE_LINKS.has(link.lower) && !(entering && link.lower !== ':' && link.lower !== 'is')
    ? 'value'
    : null;
}

/** How an `and` or a comma is read when the screen has no say. */
function readJoint(
  left: Word[],
  right: Word[],
  entering: boolean,
  comma: boolean,
  opened: Piece['opens'],
): Piece['opens'] | null {
  const first = right[preambleAt(right, 0)];
  if (first && comma && isInterjection(left)) return 'instruction';
  if (!first || (contentOf(left).length === 0 && !verbAt(left, 0) && !tells(left))) return null;
  const free = endsInFreeText(left, entering);
  const verb = startsInstruction(right, 0);
  const rest = right.slice(preambleAt(right, 0) + (verb?.length ?? 0));
  // `…, email bob@x.org`, `… and name to Bob`: a noun that could be a verb, going on with a list of fields.
  const listsField =
    verb?.verbClass === 'act' &&
    /^(?:name|email|message|comment|phone|address|title|number|date|note|order|size|colou?r|time|state|zip|age|rate)$/.test(
      first.lower,
    ) &&
    !DETERMINERS.has(plain(rest[0])) &&
    left.some((word) => word.literal || word.proper || LINKS.has(plain(word)));
  if (verb && !listsField && !first.proper) {
    const at = preambleAt(right, 0);
    const known = VERBS.at(right, at) || NEGATIONS.at(right, at) || first.reversed || verb.length > 1;
    // After a comma, a word that is only possibly a verb names a field: `…, postcode AB1 2CD`.
    const exact = !comma && (rest[0]?.proper || rest[0]?.literal);
    const takesObject = rest.length === 0 || DETERMINERS.has(plain(rest[0])) || exact;
    if (
      free === 'dictated' &&
      (verb.verbClass === 'ask' || !known || /^(?:see|i|let|take|get|have)$/.test(first.lower))
    )
      return null;
    if (known || takesObject || plain(rest[0]) === 'a') return 'instruction';
  }
  if (verb && first.proper && /^(?:press|choose|enter)$/.test(verb.verbClass) && rest.length > 0) return 'instruction';
  if (free === 'dictated') return null;
  if (placedFirst(right) || placingAt(right)) return 'instruction';
  if (comma && opened !== 'conjunct' && tells(left) && !first.literal && !first.proper) return 'instruction';
  if (/^(?:it|they|that|there|i|we)$/.test(first.lower) && !first.literal && right[1]?.stop && !verb)
    return 'instruction';
  if (left.some((_, i) => EXCEPT.at(left, i)) || left.some((word) => plain(word) === 'between')) return null;
  if (free === 'value') {
    if (/^\p{Lu}{2}$/u.test(first.text)) return null;
    const ownValue = right.some(
      (word, i) => word.literal || (i > 0 && (LINKS.has(plain(word)) || (word.proper && !first.proper))),
    );
    if (!ownValue) return null;
  }
  return 'conjunct';
}

/** Cuts the goal into pieces. `flipped` holds the joints that the screen reads the other way. */
export function split(words: Word[], flipped: ReadonlySet<number>): { pieces: Piece[]; joints: Joint[] } {
  const pieces: Piece[] = [];
  const joints: Joint[] = [];
  let piece: Piece = { words: [], opens: 'sentence', sequenced: false, gerund: false };
  let entering = false;
  const cut = (opens: Piece['opens'], sequenced: boolean, gerund = false) => {
    const empty = trimmed(piece.words).length === 0;
    if (!empty) pieces.push(piece);
    const kept = empty && piece.opens === 'sentence' ? 'sentence' : opens;
    piece = { words: [], opens: kept, sequenced: sequenced || (empty && piece.sequenced), gerund };
  };
  for (let i = 0; i < words.length; i++) {
    const word = words[i] as Word;
    const lower = plain(word);
    const left = lower === '' ? [] : piece.words.slice(preambleAt(piece.words, 0));
    if (piece.opens !== 'conjunct' && left.length > 0)
      entering = verbAt(left, 0, true)?.verbClass === 'enter' || placingAt(left) !== null;
    const sequence = SEQUENCE.at(words, i);
    if (endsSentence(words, i)) {
      if (lower === '!') piece.words.push(word);
      piece.asks = lower === '?';
      cut('sentence', false);
    } else if (lower === 'so' && !/^(?:that|i|we|it|they)$/.test(plain(words[i + 1])) && tells(left)) {
      cut('instruction', false);
    } else if (sequence) {
      i += sequence.length - 1;
      cut(startsInstruction(words, i + 1) || placedFirst(words.slice(i + 1, i + 9)) ? 'instruction' : 'conjunct', true);
    } else if (/^(?:before|after|once|by)$/.test(lower) && startsStep(words, i + 1)) {
      // `A after B` and `before B, A` are put in order once both are known.
      cut('instruction', true, true);
      piece.words.push(word);
    } else if (lower === 'without' && left.length > 0 && startsStep(words, i + 1) && !endsInFreeText(left, entering)) {
      cut('instruction', false);
      piece.words.push(word);
    } else if (/^(?:and|,|but|&|plus|—|–)$/.test(lower) && left.length > 0 && !withinPhrase(words, i, left)) {
      const next = words.slice(i + 1, i + 40);
      const stop = next.findIndex(
        (other, k) => (k > 0 && /^(?:and|,|then)$/.test(plain(other))) || endsSentence(next, k),
      );
      const right = stop < 0 ? next : next.slice(0, stop);
      const leading =
        piece.opens !== 'conjunct' && /^(?:in|on|for|under|from|using|at|inside|within|if)$/.test(plain(left[0]));
      const polite = (CLOSING.at(right, 0)?.length ?? -1) === right.length;
      const opens = polite ? null : readJoint(left, right, entering, lower === ',', piece.opens);
      const doubtful = !polite && !leading && (opens !== null || (lower !== 'plus' && right.length > 0));
      if (doubtful) joints.push({ at: i, splits: opens !== null, before: left, after: right });
      const splits = (opens !== null && (lower !== 'plus' || opens === 'instruction')) !== (doubtful && flipped.has(i));
      if (splits) cut(opens ?? 'conjunct', false);
      else piece.words.push(word);
    } else if (
      /^(?:click|hit|press|tap)$/.test(lower) &&
      !word.proper &&
      contentOf(left).length > 1 &&
      words[i + 1] !== undefined &&
      !/^(?:and|to|in|for|then|,|\.)$/.test(plain(words[i + 1])) &&
      runsOn(left, entering)
    ) {
      cut('instruction', true);
      piece.words.push(word);
    } else piece.words.push(word);
  }
  cut('sentence', false);
  return { pieces: inOrder(withSharedPlaces(pieces)), joints };
}

/** `… the text hit submit`: a second instruction with nothing to join it. */
function runsOn(left: Word[], entering: boolean): boolean {
  const last = left.at(-1);
  return Boolean(
    last &&
      (last.literal ||
        (!last.stop && !/^(?:double|right|-)$/.test(last.lower) && endsInFreeText(left, entering) !== 'dictated')),
  );
}

function startsStep(words: Word[], from: number): boolean {
  const at = from + (/^(?:you|u)$/.test(plain(words[from])) ? 1 : 0);
  const verb = verbAt(words, at, true);
  return (
    verb !== null && verb.verbClass !== 'ask' && !words[at]?.proper && (at > from || plain(words[at]).endsWith('ing'))
  );
}

/** `find and replace`, `drag and drop`, `but not`, `2 plus 2`. */
function withinPhrase(words: Word[], i: number, left: Word[]): boolean {
  if ([1, 2, 3, 4].some((back) => (POLITENESS.at(words, i - back)?.length ?? 0) > back)) return true;
  if (EXCEPT.at(words, i) && left.some((word) => /^(?:all|every|everything|each)$/.test(word.lower))) return true;
  if (plain(words[i]) === 'but' && /^(?:all|everything|everyone)$/.test(plain(words[i - 1]))) return true;
  if (plain(words[i]) === 'plus' && (left.length === 1 || plain(words[i - 1]) === 'the')) return true;
  const sum = /^(?:add|multiply|sum|product|total|what|calculate)$/;
  if (
    words[i - 1]?.literal?.kind === 'number' &&
    words[i + 1]?.literal?.kind === 'number' &&
    left.some((word) => sum.test(word.lower))
  )
    return true;
  if (left.length !== 1) return false;
  return plain(left[0]) === 'drag' || (jobOf(words.slice(i - 1, i + 30))?.verbLength ?? 0) > 2;
}

/** `copy A and B into C`: A goes into C as well. */
function withSharedPlaces(pieces: Piece[]): Piece[] {
  const placeIn = ({ words }: Piece) => words.findIndex((word) => /^(?:from|into|to)$/.test(plain(word)));
  return pieces.map((piece, i) => {
    const verb = pieces.findLast((other, k) => k <= i && other.opens !== 'conjunct')?.words;
    const run = pieces.slice(i + 1);
    const last = run.find(
      (other, k) => placeIn(other) >= 0 && run.slice(0, k + 1).every(({ opens }) => opens === 'conjunct'),
    );
    const copies = plain(trimmed(verb ?? [])[0]) === 'copy' && placeIn(piece) < 0;
    return copies && last ? { ...piece, words: [...piece.words, ...last.words.slice(placeIn(last))] } : piece;
  });
}

function inOrder(pieces: Piece[]): Piece[] {
  const ordered = [...pieces];
  for (const piece of pieces.filter(({ gerund }) => gerund)) {
    const link = piece.words.shift()?.lower;
    if (/^(?:you|u)$/.test(plain(piece.words[0]))) piece.words.shift();
    const at = ordered.indexOf(piece);
    const leads = piece.opens === 'sentence';
    if (leads && link === 'before') {
      const end = ordered.findIndex((other, i) => i > at && other.opens === 'sentence');
      ordered.splice(end < 0 ? ordered.length : end, 0, piece);
      ordered.splice(at, 1);
    } else if (!leads && link !== 'before') {
      let end = at + 1;
      while (ordered[end]?.opens === 'conjunct') end++;
      const main = ordered.findLastIndex((other, i) => i < at && other.opens !== 'conjunct');
      const moved = ordered.splice(at, end - at);
      // `close it by clicking X` says one thing twice, and the means is the exact one.
      ordered.splice(Math.max(main, 0), link === 'by' ? at - main : 0, ...moved);
    }
  }
  return ordered;
}
