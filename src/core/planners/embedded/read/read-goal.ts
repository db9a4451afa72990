import { memoByText } from '../../../words/memo.ts';
import type { Clause, Intent, Reading, Segment, ValueSpan } from './clause.ts';
import { commandOf } from './commands.ts';
import { lendWords, settleRemarks } from './context.ts';
import { jobNamed } from './jobs.ts';
import { DETERMINERS, grammar, phrases } from './lexicon.ts';
import { type ParsedPiece, parsePiece, SETTING } from './parse.ts';
import { qualifiersOf } from './qualifiers.ts';
import { isInterjection, narrates } from './remarks.ts';
import { split } from './split.ts';
import { segmentsOf, valuesOf } from './values.ts';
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
/** `turn on A and B`: B is turned on too, unless it says otherwise. */
function sharedSwitch(parsed: ParsedPiece, previous: Clause | undefined): Word[] {
  const isSwitch = (word: Word) => !word.literal && /^(?:on|off)$/.test(word.lower);
  if (!parsed.inherits || parsed.words.some(isSwitch)) return [];
  return [...(previous?.words.slice(0, 1) ?? []), ...(previous?.borrowed ?? [])].filter(isSwitch);
}

/** Whether what is to be entered is described rather than given: `the total`, `this page's URL`, `the value of B6`. */
function pointsAtSeen([object, ...rest]: Segment[], values: ValueSpan[]): boolean {
  const gives = ({ link, kind, words }: Segment) =>
    (kind === 'dictate' || /^(?:with|as|is|:|=)$/.test(link)) && !DETERMINERS.has(words[0]?.lower ?? '');
  const owner = object?.words.findIndex(({ lower, literal }) => lower === 's' && !literal) ?? -1;
  const names = (word: Word, i: number) => i > owner && isExact(word) && !(word.proper && word.senses.includes('url'));
  return (
    values.some(({ form }) => form === 'reference') &&
    !object?.words.some(names) &&
    !rest.some(gives) &&
    (values.some(({ form, link }) => form === 'reference' && link === 'object') ||
      !rest.some(({ words }) => words.some(isExact)))
  );
}

function clauseOf(goal: string, parsed: ParsedPiece, group: number): Clause {
  const { verb, verbClass, words, job } = parsed;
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
  const namedAfter =
    job !== null && words.some(({ lower }, i) => /^(?:named|called)$/.test(lower) && words[i + 1]?.lower === 'after');
  const transfers =
    namedAfter ||
    carried ||
    operand !== undefined ||
    (verbClass === 'enter' && !fillsNamed && pointsAtSeen(segments, values));
  return {
    text: textOf(goal, parsed.said),
    intent: transfers ? 'transfer' : INTENTS[verbClass],
    verbClass: carried ? 'enter' : verbClass,
    verb,
    words,
    borrowed: [...parsed.setting],
    aside: parsed.aside,
    overheard: contentOf(parsed.setting),
    remark: verbClass === 'state' && !parsed.negated && narrates(parsed.said),
    segments,
    values: operand ? valuesOf(goal, segmentsOf(operand), true) : carried ? valuesOf(goal, segments, true) : values,
    qualifiers,
    negated:
      parsed.negated ||
      (verbClass === 'state' && /^not?$/.test(words[0]?.lower ?? '') && words.at(-1)?.lower === 'yet') ||
      (NOTHING.at(words, 0) !== null && verbClass === 'choose' && contentOf(words).length === 1 && !words[0]?.proper),
    command,
    job,
    group,
    sequenced: parsed.piece.sequenced,
  };
}

export function read(goal: string, flipped: ReadonlySet<number>): Reading {
  const words = wordsOf(goal);
  const { pieces, joints } = split(words, flipped);
  const clauses: Clause[] = [];
  let previous: ParsedPiece | undefined;
  let setting: Word[] = [];
  let group = 0;
  for (const [i, piece] of pieces.entries()) {
    const parsed = parsePiece(piece, previous);
    const next = pieces[i + 1];
    if (pieces.length > 1 && isInterjection(parsed.said) && !(next?.sequenced ?? piece.sequenced)) {
      if (next?.opens === 'conjunct') next.opens = 'sentence';
      continue;
    }
    // `yes, delete it` says one thing twice.
    if (
      next &&
      next.opens !== 'sentence' &&
      !next.sequenced &&
      i === 0 &&
      INTERJECTIONS.at(parsed.said, 0)?.length === parsed.said.length &&
      parsed.verbClass === 'state'
    ) {
      next.opens = 'sentence';
      continue;
    }
    // With nothing to follow, `find` asks for a search.
    if (
      !next &&
      parsed.verbClass === 'locate' &&
      /^(?:find|look for)$/.test(parsed.verb.map(({ lower }) => lower).join(' '))
    )
      Object.assign(parsed, { verbClass: 'act', job: jobNamed('search') });
    if (!next && parsed.verb.map(({ lower }) => lower).join(' ') === 'look at') parsed.verbClass = 'open';
    if (piece.opens === 'sentence') setting = [];
    // `For the user Ann, click Block`: the place holds for the rest of the sentence.
    // So does a condition, which the target has to fit: `if the order is late, cancel it`.
    const condition = parsed.said[0]?.lower === 'if';
    const sets = condition || SETTING.test(parsed.said[0]?.lower ?? '');
    if (parsed.verbClass === 'state' && sets && next && next.opens !== 'sentence') {
      setting = parsed.said.filter((word) => !(condition && (isStateWord(word) || word.negative)));
      if (next.opens === 'conjunct') next.opens = 'instruction';
      continue;
    }
    const describes = parsed.verbClass === 'state' || previous?.verbClass === 'state';
    if (piece.sequenced || !(parsed.inherits || describes)) group++;
    const clause = clauseOf(goal, parsed, group);
    clause.borrowed.push(...sharedSwitch(parsed, clauses.at(-1)));
    if (clauses.some((other) => other.borrowed.includes(setting[0] as Word))) clause.aside.push(...setting);
    else if (setting.length > 0) {
      clause.borrowed.push(...setting);
      clause.qualifiers = { ...qualifiersOf(setting), ...clause.qualifiers };
    }
    previous = parsed;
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
