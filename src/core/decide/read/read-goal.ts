import { memoByText } from '../memo.ts';
import type { Clause, Intent, Reading, Segment, ValueSpan } from './clause.ts';
import { commandOf } from './commands.ts';
import { jobNamed, jobOf } from './jobs.ts';
import { DETERMINERS, grammar, NEGATIONS, PRONOUNS, phrases, VERBS } from './lexicon.ts';
import { qualifiersOf } from './qualifiers.ts';
import { explains, isInterjection, narrates } from './remarks.ts';
import { type Piece, split } from './split.ts';
import { segmentsOf, valuesOf } from './values.ts';
import { trimmed, verbAt } from './verbs.ts';
import { contentOf, isExact, isStateWord, textOf, type Word, wordsOf } from './words.ts';

const INTENTS: Record<Clause['verbClass'], Intent> = {
  press: 'activate',
  'double-press': 'activate',
  'context-menu': 'activate',
  hover: 'activate',
  focus: 'activate',
  act: 'activate',
  choose: 'choose',
  set: 'set',
  ensure: 'set',
  state: 'set',
  enter: 'enter',
  open: 'open',
  locate: 'locate',
  ask: 'ask',
};
const NOTHING = phrases(grammar.nothing);
const INTERJECTIONS = phrases(`${grammar.assent}, ${grammar.dissent}`);
const WORDING = phrases(grammar.wording);
const REASONS = phrases('because, so that, so i, so we, so it, since, as i, in order to');
const LEFT_ALONE = /\b(?:alone|untouched|unchanged|as (?:it |they )?(?:is|are))$/;
const SETTING = /^(?:in|on|for|under|from|using|at|inside|within|with)$/;

interface Draft {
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

function draftOf(piece: Piece, previous: Draft | undefined): Draft {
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

/** `turn on A and B`: B is turned on too, unless it says otherwise. */
function sharedSwitch(draft: Draft, previous: Clause | undefined): Word[] {
  const isSwitch = (word: Word) => !word.literal && /^(?:on|off)$/.test(word.lower);
  if (!draft.inherits || draft.words.some(isSwitch)) return [];
  return [...(previous?.words.slice(0, 1) ?? []), ...(previous?.borrowed ?? [])].filter(isSwitch);
}

/** Whether what is to be entered is described rather than given: `the total`, `this page's URL`, `the value of B6`. */
function pointsAtSeen([object, ...rest]: Segment[], values: ValueSpan[]): boolean {
  const gives = ({ link, kind, words }: Segment) =>
    (kind === 'dictate' || /^(?:with|as|is|:|=)$/.test(link)) && !DETERMINERS.has(words[0]?.lower ?? '');
  const names = (word: Word) => isExact(word) && !(word.proper && word.senses.includes('url'));
  return (
    values.some(({ form }) => form === 'reference') &&
    !object?.words.some(names) &&
    !rest.some(gives) &&
    (values.some(({ form, link }) => form === 'reference' && link === 'object') ||
      !rest.some(({ words }) => words.some(isExact)))
  );
}

function clauseOf(goal: string, draft: Draft, group: number): Clause {
  const { verb, verbClass, words, job } = draft;
  const qualifiers = qualifiersOf(words);
  // `turn it up to 18` compares nothing.
  if (qualifiers.comparison?.words[0]?.lower === 'up' && INTENTS[verbClass] === 'set') delete qualifiers.comparison;
  const manner = [...(qualifiers.letterCase?.words ?? []), ...(qualifiers.times?.words ?? [])];
  const segments = segmentsOf(words.filter((word) => !manner.includes(word)));
  const values = valuesOf(goal, segments, verbClass === 'enter');
  const command = job && job.name !== 'quit' ? null : commandOf(verb, verbClass, words);
  const copies = /^copy/.test(verb[0]?.lower ?? '') && !job;
  const carried = copies && segments.some((segment) => /^(?:into|to)$/.test(segment.link));
  for (const word of words) {
    if (word.lower === 'on' && (word === words[0] || word === words.at(-1)) && !word.stem.startsWith('-'))
      word.senses = ['on'];
  }
  const operand = command?.kind === 'sum' ? command.operand : undefined;
  // What `fill` takes is the field or the form, not the value.
  const fillsNamed = verb[0]?.lower === 'fill' && words[0]?.lower !== 'it' && words.some(isExact);
  const transfers =
    carried || operand !== undefined || (verbClass === 'enter' && !fillsNamed && pointsAtSeen(segments, values));
  return {
    text: textOf(goal, draft.said),
    intent: transfers ? 'transfer' : INTENTS[verbClass],
    verbClass: carried ? 'enter' : verbClass,
    verb,
    words,
    borrowed: [...draft.setting],
    aside: draft.aside,
    overheard: contentOf(draft.setting),
    remark: verbClass === 'state' && !draft.negated && narrates(draft.said),
    segments,
    values: operand ? valuesOf(goal, segmentsOf(operand), true) : carried ? valuesOf(goal, segments, true) : values,
    qualifiers,
    negated:
      draft.negated ||
      (NOTHING.at(words, 0) !== null && verbClass === 'choose' && contentOf(words).length === 1 && !words[0]?.proper),
    command,
    job,
    group,
    sequenced: draft.piece.sequenced,
  };
}

/** Whether a clause fetches a value for a later one, as `grab the code` does, rather than finds a thing to act on. */
export function takesValue({ verb, job }: Clause): boolean {
  return !job && verb.length === 1 && /^(?:grab|note|remember|copy|get|take|read)$/.test(verb[0]?.lower ?? '');
}

/** A goal of nothing but remarks asks for something all the same, and its last clause says what. */
function settleRemarks(clauses: Clause[]): void {
  for (const [i, clause] of clauses.entries()) {
    const next = clauses[i + 1];
    // `the city is Porto` must not be passed over, unless the goal comes back to it.
    const given = clause.segments.find(({ link }) => /^(?:is|are)$/.test(link))?.words.filter(isExact) ?? [];
    const others = clauses.flatMap((other) => (other === clause ? [] : other.words));
    if (
      given.length > 0 &&
      !others.some((word) => given.some(({ lower }) => lower === word.lower)) &&
      !/^(?:update|change|fix|correct)$/.test(next?.verb[0]?.lower ?? '')
    )
      clause.remark = false;
    // `keep the blue one` asks for nothing, unless there is a box for it.
    if (clause.verb[0]?.lower === 'keep' && next && !clause.words.some(isStateWord))
      Object.assign(clause, { remark: true });
    const instructs =
      next && !next.sequenced && !next.remark && next.verb !== clause.verb && next.verbClass !== 'state';
    if (instructs && clause.verbClass === 'set' && explains([...clause.verb, ...clause.words], next.words))
      clause.remark = true;
  }
  // `the rent is 900 now, update it` says all that there is to say in its first half.
  const [told, asked] = [clauses.find(({ remark }) => remark), clauses.find(({ remark }) => !remark)];
  const bare = asked?.words.every((word) => word.stop || word.generic || word.lower === 'sheet');
  if (
    told?.words.some(isExact) &&
    asked &&
    bare &&
    /^(?:update|change|fix|correct)$/.test(asked.verb[0]?.lower ?? '')
  ) {
    told.remark = false;
    clauses.splice(clauses.indexOf(asked), 1);
  }
  const last = clauses.at(-1);
  if (last && clauses.every(({ remark }) => remark)) last.remark = false;
}

/** Lends each clause the words of its neighbours that say what it is about. */
function lendWords(clauses: Clause[]): void {
  let topic: Word[] = [];
  for (const [i, clause] of clauses.entries()) {
    const previous = clauses[i - 1];
    const pointing = clause.words.some((word) => !word.literal && PRONOUNS.has(word.lower));
    const follows = previous?.intent === 'locate' && clause.verbClass !== 'enter';
    if (previous?.remark && !clause.remark && !clause.sequenced && previous.verb[0]?.lower !== 'keep') {
      const told = clauses
        .slice(0, i)
        .filter(({ remark }) => remark)
        .flatMap(({ words }) => contentOf(words));
      clause.overheard.push(...told.filter((word) => !word.negative && !isStateWord(word)));
      const vague =
        pointing ||
        clause.intent === 'transfer' ||
        contentOf(clause.words).every((word) => word.generic || word.literal);
      (vague ? clause.borrowed : clause.aside).push(...clause.overheard);
    } else if ((pointing || follows) && clause.verbClass !== 'enter' && !clause.remark) {
      (previous && takesValue(previous) ? clause.aside : clause.borrowed).push(...topic);
      if (!pointing) clause.overheard.push(...topic);
      if (follows && !takesValue(previous)) clause.qualifiers = { ...previous.qualifiers, ...clause.qualifiers };
    }
    if (clause.remark && previous && !previous.remark) previous.aside.push(...contentOf(clause.words));
    // `tick A and B in Extras`, `turn A and B off`
    const last = clauses.findLast((other) => other.group === clause.group && other.verb === clause.verb);
    if (last && last !== clause && clause.segments.length === 1) {
      clause.aside.push(...last.segments.slice(1).flatMap((segment) => segment.words));
      const ending = last.words.at(-1);
      const own = [...clause.words, ...clause.borrowed].some((word) => /^(?:on|off)$/.test(word.lower));
      if (ending && !own && /^(?:on|off|(?:un)?(?:checked|ticked)|(?:dis|en)abled)$/.test(ending.lower))
        clause.borrowed.push(ending);
    }
    const own = contentOf(clause.words);
    if (own.some((word) => !word.generic) && (!pointing || clause.intent === 'locate'))
      topic = clause.verbClass === 'enter' ? [] : own;
  }
}

function read(goal: string, flipped: ReadonlySet<number>): Reading {
  const words = wordsOf(goal);
  const { pieces, joints } = split(words, flipped);
  const clauses: Clause[] = [];
  let previous: Draft | undefined;
  let setting: Word[] = [];
  let group = 0;
  for (const [i, piece] of pieces.entries()) {
    const draft = draftOf(piece, previous);
    const next = pieces[i + 1];
    if (pieces.length > 1 && isInterjection(draft.said) && !(next?.sequenced ?? piece.sequenced)) {
      if (next?.opens === 'conjunct') next.opens = 'sentence';
      continue;
    }
    // `yes, delete it` says one thing twice.
    if (
      next &&
      next.opens !== 'sentence' &&
      !next.sequenced &&
      i === 0 &&
      INTERJECTIONS.at(draft.said, 0)?.length === draft.said.length &&
      draft.verbClass === 'state'
    ) {
      next.opens = 'sentence';
      continue;
    }
    // With nothing to follow, `find` asks for a search.
    if (
      !next &&
      draft.verbClass === 'locate' &&
      /^(?:find|look for)$/.test(draft.verb.map(({ lower }) => lower).join(' '))
    )
      Object.assign(draft, { verbClass: 'act', job: jobNamed('search') });
    if (!next && draft.verb.map(({ lower }) => lower).join(' ') === 'look at') draft.verbClass = 'open';
    if (piece.opens === 'sentence') setting = [];
    // `For the user Ann, click Block`: the place holds for the rest of the sentence.
    // So does a condition, which the target has to fit: `if the order is late, cancel it`.
    const condition = draft.said[0]?.lower === 'if';
    const sets = condition || SETTING.test(draft.said[0]?.lower ?? '');
    if (draft.verbClass === 'state' && sets && next && next.opens !== 'sentence') {
      setting = draft.said.filter((word) => !(condition && (isStateWord(word) || word.negative)));
      if (next.opens === 'conjunct') next.opens = 'instruction';
      continue;
    }
    const describes = draft.verbClass === 'state' || previous?.verbClass === 'state';
    if (piece.sequenced || !(draft.inherits || describes)) group++;
    const clause = clauseOf(goal, draft, group);
    clause.borrowed.push(...sharedSwitch(draft, clauses.at(-1)));
    if (clauses.some((other) => other.borrowed.includes(setting[0] as Word))) clause.aside.push(...setting);
    else if (setting.length > 0) {
      clause.borrowed.push(...setting);
      clause.qualifiers = { ...qualifiersOf(setting), ...clause.qualifiers };
    }
    previous = draft;
    // `find and click X`: the first verb has nothing of its own to do.
    if (clause.intent !== 'locate' || clause.words.length > 0) clauses.push(clause);
  }
  settleRemarks(clauses);
  lendWords(clauses);
  return { goal, words, clauses, joints };
}

/** A few goals are in play at once: the goal, its steering, and each way that the screen reads them. */
const readCached = memoByText(200, (key) => {
  const [goal, flipped] = JSON.parse(key) as [string, number[]];
  return read(goal, new Set(flipped));
});

/**
 * Reads a goal into clauses. The result is shared between callers and must not be changed.
 * `flipped` lists the joints, by `at`, to read the other way.
 */
export function readGoal(goal: string, flipped: number[] = []): Reading {
  return readCached(JSON.stringify([goal, flipped]));
}
