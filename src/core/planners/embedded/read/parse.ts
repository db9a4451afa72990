import type { Clause } from './clause.ts';
import { jobOf } from './jobs.ts';
import { grammar, NEGATIONS, phrases, VERBS } from './lexicon.ts';
import { narrates, placingAt } from './remarks.ts';
import type { Piece } from './split.ts';
import { trimmed, verbAt } from './verbs.ts';
import { isStateWord, type Word } from './words.ts';

const WORDING = phrases(grammar.wording);
const REASONS = phrases('because, so that, so i, so we, so it, since, as i, in order to');
const LEFT_ALONE = /\b(?:alone|untouched|unchanged|as (?:it |they )?(?:is|are))$/;
export const SETTING = /^(?:in|on|for|under|from|using|at|inside|within|with)$/;

export interface ParsedPiece {
  piece: Piece;
  said: Word[];
  verb: Word[];
  verbClass: Clause['verbClass'];
  words: Word[];
  aside: Word[];
  /** Where it is to be done, when that is said first. */
  setting: Word[];
  negated: boolean;
  job: Clause['job'];
  inherits: boolean;
}

/** Where a purpose or a reason starts: `… to delete it`, `… because it is old`. */
function asideAt(words: Word[], verbClass: Clause['verbClass']): number {
  return words.findIndex((word, i) => {
    if (i === 0 || verbClass === 'enter' || verbClass === 'ask') return false;
    // `… if it is off` only says that there may be nothing to do.
    if (word.lower === 'if' && words.slice(i).every((later) => later.stop || isStateWord(later))) return true;
    if (REASONS.at(words, i)) return !words.slice(0, i).some(({ lower }) => /^(?:saying|says|:)$/.test(lower));
    const pointing = /^(?:press|double-press|locate|open|context-menu)$/.test(verbClass);
    const purpose = word.lower === 'to' && !word.literal && !words[i + 1]?.proper && VERBS.at(words, i + 1);
    return pointing && Boolean(purpose) && !words[i - 1]?.senses.some((sense) => /^(?:add|next|previous)$/.test(sense));
  });
}

/** How many words at `from` only announce the text that follows them: `the word` in `type the word hello`. */
function announcement(words: Word[], from: number): number {
  const plain = (i: number) => (words[i]?.literal ? '' : (words[i]?.lower ?? ''));
  if (!/^(?:the|a|this|these)$/.test(plain(from))) return 0;
  let end = from + (/^(?:new|following)$/.test(plain(from + 1)) && WORDING.at(words, from + 2) ? 2 : 1);
  if (!WORDING.at(words, end++)) return 0;
  if (/^(?::|saying|reading)$/.test(plain(end))) return words[end + 1] ? end + 1 - from : 0;
  const numeric = /^(?:number|value)$/.test(plain(end - 1));
  const next = words[end];
  return next && (next.literal || (!numeric && (!next.stop || next.proper) && !/(?:ed|ing|own)$/.test(next.lower)))
    ? end - from
    : 0;
}

/** With no verb before its `?`, a question word or a bare name of something asks what it is. */
function questions(words: Word[]): boolean {
  if (words.some((word) => !word.literal && /^(?:what|which|who|when|where|how)$/.test(word.lower))) return true;
  return !words.some((word) => isStateWord(word) || word.literal?.kind === 'number') && !narrates(words);
}

export function parsePiece(piece: Piece, previous: ParsedPiece | undefined): ParsedPiece {
  const said = trimmed(piece.words);
  let rest = said;
  // `use the slider to pick 5` is `pick 5 with the slider`; `in the editor type hi` is `type hi in the editor`.
  const leads = rest[0]?.lower === 'use' || (SETTING.test(rest[0]?.lower ?? '') && piece.opens !== 'conjunct');
  const main = leads
    ? said.findIndex(
        (word, i) =>
          i > 1 &&
          !word.proper &&
          VERBS.at(said, i) &&
          (said[0]?.lower === 'use'
            ? said[i - 1]?.lower === 'to'
            : !said[i - 1]?.stop && i < said.length - 1 && VERBS.at(said, i)?.meaning !== 'ask'),
      )
    : -1;
  const setting = main > 0 ? said.slice(1, main) : [];
  if (main > 0) rest = rest.slice(main);
  const placing = verbAt(rest, 0) ? null : placingAt(rest);
  if (placing) {
    const words = [...rest.slice(0, placing.from), ...rest.slice(placing.to)];
    const verb = rest.slice(placing.to - 1, placing.to);
    return {
      piece,
      said,
      verb,
      verbClass: 'enter',
      words,
      aside: [],
      setting,
      negated: false,
      job: null,
      inherits: false,
    };
  }
  const negation = NEGATIONS.at(rest, 0)?.length ?? 0;
  const negated = negation > 0 && rest[1]?.lower !== 'mind' && verbAt(rest, negation, true) !== null;
  if (negated) rest = rest.slice(negation);
  const job = piece.opens === 'conjunct' ? null : jobOf(rest);
  // `email: a@b.org`, `push alerts on`: a label that starts like an instruction.
  const opening = VERBS.at(rest, 0)?.meaning;
  const describes =
    ((opening ?? 'act') === 'act' && /^(?::|=|is|should|must)$/.test(rest[1]?.lower ?? '')) ||
    (opening === 'press' && rest[0]?.lower === 'push' && /^(?:on|off)$/.test(rest.at(-1)?.lower ?? ''));
  const found = piece.opens === 'conjunct' || describes ? null : verbAt(rest, 0, true);
  const head = rest[0]?.lower ?? '';
  const writes = found && !job && (found.verbClass === 'enter' || head === 'add' || head === 'leave');
  const announced = writes ? announcement(rest, found.length) : 0;
  // `write a comment` says what to make, and not its words.
  const composes =
    writes &&
    !announced &&
    /^(?:write|insert|leave)$/.test(head) &&
    /^an?$/.test(rest[found.length]?.lower ?? '') &&
    !rest[found.length]?.literal;
  if (found && (announced || composes)) found.verbClass = composes ? 'act' : 'enter';
  const verbLength = job?.verbLength ?? (found?.length ?? 0) + announced;
  const inherits = piece.opens === 'conjunct' && previous !== undefined;
  const verbClass = inherits
    ? previous.verbClass
    : job?.job.opens || job?.job.name === 'search'
      ? 'act'
      : (found?.verbClass ?? (job ? 'act' : piece.asks && questions(rest) ? 'ask' : 'state'));
  const words = rest.slice(verbLength);
  const cut = asideAt(words, verbClass);
  return {
    piece,
    said,
    verb: inherits ? previous.verb : rest.slice(0, verbLength),
    verbClass,
    words: cut < 0 ? words : words.slice(0, cut),
    aside: cut < 0 ? [] : words.slice(cut),
    setting,
    negated:
      negated ||
      (head === 'leave' && LEFT_ALONE.test(words.map(({ lower }) => lower).join(' '))) ||
      (inherits && previous.negated),
    job: inherits ? previous.job : (job?.job ?? null),
    inherits,
  };
}
