/** Goals with other things and values in them, or run together, so that the tagger learns where parts stand and not what they were. */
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
