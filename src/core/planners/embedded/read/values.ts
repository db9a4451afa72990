import { listOf } from '../../../words/vocabulary.ts';
import type { Segment, ValueSpan } from './clause.ts';
import { DETERMINERS, grammar, PhraseBook, THINGS } from './lexicon.ts';
import { kindOfText } from './literals.ts';
import { verbAt } from './verbs.ts';
import { contentOf, isExact, textOf, type Word } from './words.ts';

const LINKS = new PhraseBook<Segment['kind']>([
  [grammar.links.dictate, 'dictate'],
  [grammar.links.place, 'place'],
  [grammar.links.assign, 'assign'],
  [`${grammar.links.other}, and, >, →`, 'other'],
]);
/** How many segments a value may run over, short of running to the clause's end. Bounds the work on a long goal. */
const LONGEST_RUN = 5;
const MOST_SEGMENTS = 24;
/** Field labels are short. */
const LONGEST_CUE = 3;

const ERRANDS = new Set(listOf(grammar.errands));

/** Whether the link at `at` leads to the text of the thing just named: `a comment: …`, `a task to call Bo`. */
function dictates({ words: thing }: Segment, words: Word[], at: number): boolean {
  const link = words[at]?.lower;
  if (link === ':') return /^an?$/.test(thing[0]?.lower ?? '') && !thing.some(isExact);
  return (
    link === 'to' &&
    ERRANDS.has(thing.at(-1)?.lower ?? '') &&
    verbAt(words, at + 1) !== null &&
    !words[at + 1]?.generic &&
    words.length > at + 2
  );
}

export function segmentsOf(words: Word[]): Segment[] {
  const segments: Segment[] = [{ link: '', linkWords: [], kind: 'object', words: [] }];
  for (let i = 0; i < words.length; i++) {
    const word = words[i] as Word;
    // `saying that …`
    if (
      word.lower === 'that' &&
      segments.at(-1)?.link === 'saying' &&
      segments.at(-1)?.words.length === 0 &&
      words[i + 1]?.stop
    ) {
      segments.at(-1)?.linkWords.push(word);
      continue;
    }
    const comma = word.lower === ',' && !word.literal ? { length: 1, meaning: 'other' as const } : null;
    const link = word.stem.startsWith('-') && !word.mark ? null : (comma ?? LINKS.at(words, i));
    const current = segments.at(-1) as Segment;
    // `that total` is not a relative clause, and `the To field` is not a place.
    const determines = link?.length === 1 && word.lower === 'that' && current.words.length === 0;
    if (!link || determines || word.proper || i + link.length >= words.length) {
      current.words.push(word);
      continue;
    }
    const linkWords = words.slice(i, i + link.length);
    i += link.length - 1;
    if (word.lower === ':' && current.words.length === 0 && segments.length > 1) current.linkWords.push(word);
    else {
      const kind = dictates(current, words, i) ? 'dictate' : link.meaning;
      segments.push({ link: linkWords.map(({ lower }) => lower).join(' '), linkWords, kind, words: [] });
    }
  }
  return segments;
}

function runsOf(words: Word[], together: (word: Word, previous: Word | undefined) => boolean): Word[][] {
  const runs: Word[][] = [];
  for (const word of words) {
    const run = runs.at(-1);
    const last = run?.at(-1);
    if (run && last?.at === word.at - 1 && together(word, last)) run.push(word);
    else if (together(word, undefined)) runs.push([word]);
  }
  return runs;
}

/** `Ben's age`, `Ann Lee's email` */
function possesses(words: Word[]): boolean {
  const at = words.findIndex((word) => word.lower === 's' && !word.literal);
  return (
    at > 0 && words.slice(0, at).every(({ proper, literal }) => proper && !literal) && words[at + 1]?.proper === false
  );
}

function kindOf(words: Word[], text: string): ValueSpan['kind'] {
  const literal = words[0]?.literal;
  if (literal && literal === words.at(-1)?.literal) {
    return literal.kind === 'quoted' ? (kindOfText(text) ?? 'text') : literal.kind;
  }
  if (words.length === 1 && /^\d+$/.test(words[0]?.stem ?? '')) return 'number';
  return contentOf(words).every((word) => word.proper) ? 'name' : 'text';
}

/** Every stretch of a clause that may be a value. `entering` says that the verb's object is one. */
export function valuesOf(goal: string, all: Segment[], entering: boolean): ValueSpan[] {
  const spans = new Map<string, ValueSpan>();
  const from = (first: number, last: number) =>
    all
      .slice(first, last + 1)
      .flatMap((segment, i) => (i === 0 ? segment.words : [...segment.linkWords, ...segment.words]));
  const naming = (words: Word[]) => contentOf(words);

  const add = (form: ValueSpan['form'], words: Word[], first: number, last: number, part?: ValueSpan['part']) => {
    const [head, tail, segment] = [words[0], words.at(-1), all[first]];
    if (
      !head ||
      !tail ||
      !segment ||
      (head.lower === ':' && !head.literal) ||
      (form !== 'reference' && form !== 'object' && contentOf(words).length === 0)
    )
      return;
    const key = `${head.at} ${tail.at} ${form === 'reference'} ${part}`;
    if (spans.has(key)) return;
    const beside = naming([...segment.words, ...(last > first ? (all[last]?.words ?? []) : [])]).filter(
      (word) => !words.includes(word),
    );
    const assigned = segment.kind === 'assign' || segment.kind === 'dictate' || (entering && segment.link === 'with');
    const before =
      first > 0 ? naming(from(all[first - 1]?.link === 'of' ? Math.max(first - 2, 0) : first - 1, first - 1)) : [];
    const next = all[last + 1];
    const placed = next && (next.kind === 'place' || /^(?:as|for|to|with|using|from)$/.test(next.link));
    const after = placed ? naming(from(last + 1, all[last + 2]?.link === 'of' ? last + 2 : last + 1)) : [];
    const isObject = first === 0 || (entering && before.length === 0);
    const field = isObject ? after : assigned && !segment.link.includes('text') ? before : [];
    const text = textOf(goal, words);
    spans.set(key, {
      text: words.length === 1 && !head.literal && /^\d+$/.test(head.stem) && form === 'entity' ? head.stem : text,
      start: head.literal?.start ?? head.start,
      end: tail.literal?.end ?? tail.end,
      words,
      form,
      kind: kindOf(words, text),
      link:
        first === 0
          ? 'object'
          : segment.kind === 'dictate' && !/^(?:named|called|titled)$/.test(segment.link)
            ? 'saying'
            : segment.link,
      cue: [
        ...beside,
        ...(isObject || assigned ? [] : before.filter((word) => !isExact(word))),
        ...(isObject ? [] : after.filter((word) => !isExact(word))),
        ...field,
      ],
      field: form === 'tail' ? [...beside, ...field] : field,
      ...(part ? { part } : {}),
    });
  };

  for (const [i, segment] of all.slice(0, MOST_SEGMENTS).entries()) {
    const { words } = segment;
    for (const run of runsOf(
      words,
      (word, previous) => word.literal !== null && (!previous || previous.literal === word.literal),
    )) {
      add(run[0]?.literal?.kind === 'quoted' ? 'quoted' : 'entity', run, i, i);
    }
    for (const word of words) if (!word.literal && !word.stop && /^\d+$/.test(word.stem)) add('entity', [word], i, i);
    const ends = all.flatMap((_, last) =>
      last >= i && (last < i + LONGEST_RUN || last === all.length - 1) ? [last] : [],
    );
    const carries = i > 0 && segment.link !== 'of' && segment.link !== 'and' && segment.link !== ',';
    for (const last of ends) {
      const run = from(i, last);
      if (
        entering &&
        (i === 0 || /^(?:with|to)$/.test(segment.link)) &&
        ((DETERMINERS.has(run[0]?.lower ?? '') && !run[0]?.literal) || possesses(run))
      ) {
        add('reference', run, i, last);
      }
      if (
        !entering &&
        (segment.link === 'to' || last === i) &&
        /^(?:the|that|this|it|whatever|my)$/.test(run[0]?.lower ?? '') &&
        !run[0]?.literal
      )
        add('reference', run, i, last);
      if (run.some((word) => word.literal?.kind === 'quoted')) continue;
      if (i === 0 && entering) add('object', run, i, last);
      else if (carries) add('assigned', run, i, last);
    }
    const isName = (word: Word) => (word.proper && !word.literal) || /^(?:number|code)$/.test(word.literal?.kind ?? '');
    for (const run of runsOf(
      words,
      (word, previous) => isName(word) || (previous !== undefined && /^[-&]$/.test(word.lower)),
    )) {
      add('name', run, i, i);
      if (run.length < 2 || run.length > 3 || !run.every((word) => word.proper && !word.literal)) continue;
      add('name', run.slice(0, -1), i, i, 'forename');
      add('name', run.slice(-1), i, i, 'surname');
    }
    // A name may be written with no capitals.
    if (
      /^(?:as|for|is|named|called)$/.test(segment.link) &&
      words.length === 2 &&
      words.every((word) => !word.stop && !word.generic && !isExact(word))
    ) {
      add('name', words.slice(0, 1), i, i, 'forename');
      add('name', words.slice(1), i, i, 'surname');
    }
    if (words.some((word) => word.literal?.kind === 'quoted')) continue;
    const content = contentOf(words);
    for (const cueEnd of content.slice(0, LONGEST_CUE)) {
      for (const last of ends)
        add(
          'tail',
          from(i, last).filter((word) => word.at > cueEnd.at),
          i,
          last,
        );
    }
    const bare = words.slice(
      Math.max(
        words.findIndex((word) => !word.stop),
        0,
      ),
    );
    for (const last of ends) add('loose', [...bare, ...from(i, last).slice(words.length)], i, last);
    if (content.length > 1) add('loose', bare.slice(0, -1), i, i);
    // What sort of thing: `jazz` in `jazz albums recorded…`.
    const thing = bare.findIndex((word) => THINGS.has(word.stem));
    if (thing > 0) add('loose', bare.slice(0, thing), i, i);
  }
  return [...spans.values()];
}
