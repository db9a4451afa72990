/** Goals with other things, values and remarks in them, or run together, so that the tagger learns where parts stand and not what they were. */
import type { Marked, Part, Stretch } from '../../../src/core/knowledge/markup.ts';
import { hashOf, type Scene } from './sources.ts';

const SWAPPED: Part[] = ['thing', 'value', 'place', 'trait', 'but'];
/** Of ten spans. */
const SWAPS = 6;

/** A value goes only where one for the same field stood, and the rest only within their field of work. */
const sortOf = ({ is, label }: Stretch<Part>, place: string) =>
  is === 'value' ? label && `value ${label.toLowerCase()}` : `${is} ${place.replace(/[- ]\d.*/, '')}`;

function withSpan(marked: Marked, at: number, words: string): Marked {
  const { start, end } = marked.spans[at] as Stretch<Part>;
  const moved = <T>(one: Stretch<T>) => {
    const shifted = (place: number) => (place >= end ? place + words.length - (end - start) : place);
    return { ...one, start: shifted(one.start), end: shifted(one.end) };
  };
  return {
    text: marked.text.slice(0, start) + words + marked.text.slice(end),
    clauses: marked.clauses.map(moved),
    spans: marked.spans.map(moved),
  };
}

export function varying(scenes: Scene[]): (marked: Marked, place: string, seed: number) => Marked {
  const pools = new Map<string | undefined, string[]>();
  for (const { place, goals } of scenes.filter(({ kept }) => !kept))
    for (const { text, spans } of goals)
      for (const span of spans) {
        const sort = sortOf(span, place);
        if (!pools.has(sort)) pools.set(sort, []);
        if (sort && SWAPPED.includes(span.is)) pools.get(sort)?.push(text.slice(span.start, span.end));
      }
  return (marked, place, seed) =>
    marked.spans.reduce((sofar, span, at) => {
      const lot = hashOf(`${seed} ${at} ${marked.text}`);
      const pool = pools.get(sortOf(span, place)) ?? [];
      const words = pool[Math.floor(lot / 10) % pool.length];
      return words && lot % 10 < SWAPS ? withSpan(sofar, at, words) : sofar;
    }, marked);
}

const JOINS = [
  '. ',
  '. Also ',
  ', and ',
  ', then ',
  ' and also ',
  '. Oh and ',
  '. After that ',
  ", and while you're there ",
  '; ',
];

export function joined(first: Marked, second: Marked): Marked {
  const lead = first.text.replace(/[.?!]+$/, '');
  const head = lead + JOINS[hashOf(second.text) % JOINS.length];
  const both = <T>(early: Stretch<T>[], late: Stretch<T>[]) => [
    ...early.map((one) => ({ ...one, end: Math.min(one.end, lead.length) })),
    ...late.map((one) => ({ ...one, start: one.start + head.length, end: one.end + head.length })),
  ];
  return {
    text: head + second.text,
    clauses: both(first.clauses, second.clauses),
    spans: both(first.spans, second.spans),
  };
}

const PAUSES = / (?=(?:in|into|with|without|as|for|on|at|from|not|so) )/g;
/** A clause has at least so many characters before a pause in it. */
const BEFORE_A_PAUSE = 14;

const shiftedFrom = (marked: Marked, at: number, words: string): Marked => {
  const moved = <T>(one: Stretch<T>) => ({
    ...one,
    start: one.start + (one.start >= at ? words.length : 0),
    end: one.end + (one.end > at ? words.length : 0),
  });
  const { text, clauses, spans } = marked;
  return { text: text.slice(0, at) + words + text.slice(at), clauses: clauses.map(moved), spans: spans.map(moved) };
};

/** With a comma inside a clause, which does not end it. */
export function paused(marked: Marked, lot: number): Marked {
  const places = [...marked.text.matchAll(PAUSES)].filter(
    ({ index }) =>
      /\w/.test(marked.text[index - 1] ?? '') &&
      marked.clauses.some(({ start, end }) => start + BEFORE_A_PAUSE < index && index < end) &&
      !marked.spans.some(({ start, end }) => start < index && index < end),
  );
  const place = places[lot % places.length];
  return place ? shiftedFrom(marked, place.index, ',') : marked;
}

/** The sentences before a goal's first clause and the words after its last, where they hold no span. */
export function remarksIn({ text, clauses, spans }: Marked): { before?: string; after?: string } {
  const [start = 0, end = text.length] = [clauses[0]?.start, clauses.at(-1)?.end];
  const before = spans.some((one) => one.start < start) ? undefined : /^.{15,}[.!] $/.exec(text.slice(0, start))?.[0];
  const after = spans.some((one) => one.end > end) ? undefined : /^[,.]? \w.{12,}$/.exec(text.slice(end))?.[0];
  return { before, after };
}

/** With another goal's remarks, where it has none of its own. */
export function remarked(marked: Marked, { before, after }: ReturnType<typeof remarksIn>): Marked {
  const end = marked.clauses.at(-1)?.end ?? 0;
  const isBare = marked.text.length - end < 2 && /\w/.test(marked.text[end - 1] ?? '');
  const own = after && isBare ? { ...marked, text: marked.text.slice(0, end) + after } : marked;
  return before && own.clauses[0]?.start === 0 ? shiftedFrom(own, 0, before) : own;
}
