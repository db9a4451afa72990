/** A goal as wishes, each with its spans. The kinds and parts are those of `knowledge/markup.ts`. */

import { KINDS, type Kind, PARTS, type Part } from '../knowledge/markup.ts';
import { runsOf } from './decode.ts';
import { meanOf, type TaggedWord, type Vector } from './language.ts';
import { limitsOverlooked, limitsSuspected } from './overlooked.ts';

export interface Span {
  is: Part;
  text: string;
  /** Where it starts in the goal, which also tells it from every other. */
  start: number;
  end: number;
  role: Vector;
  /** It stood in an aside, and so need not be used. */
  lent: boolean;
}

export interface Wish {
  kind: Kind;
  chances: Record<Kind, number>;
  text: string;
  /** What it asks for, as the rest of the goal has it. Words that did not stand in a goal have none. */
  intent?: Vector;
  /** With its asides and details. */
  around: string;
  /** The further clauses that belong to it. */
  details?: string[];
  spans: Span[];
  start: number;
  end: number;
}

export interface Reading {
  goal: string;
  wishes: Wish[];
  asides: Wish[];
  /** What must not be done or touched. */
  bans: Wish[];
  /** Conditions and things to wait for. */
  provisos: Wish[];
  /** Requests for advice, limits that the tagger overlooked, and what lay past the tagger's limit. */
  unread: string[];
}

const QUOTED =
  /(?<![\p{L}\p{N}])(?:"([^"]+)"|“([^”]+)”|'((?:[^']|(?<=\p{L})'(?=\p{L}))+)'|‘([^’]+)’)(?![\p{L}\p{N}])/dgu;
/** A file's name, an address, a path, a code or a hidden text. */
const UNBROKEN = /[~/#$£€•]*[\p{L}\p{N}]+(?:[._@/:+-]+[\p{L}\p{N}]+)*%?/gu;

/** No span ends in these, and they are no order alone. */
const EDGE = /^(?:[,;:?.]|after|inside|and|please|pls|plz|thanks|also|then|too|can|could|would|you|mind)$/i;

/** No order opens so. */
const ASKS = /^(?:by )?(?:how (?:much|many|long|big)|wh?ich|whats?|who|where is|when (?:is|does|do))\b/i;

/** Nothing that was quoted or written as one word is ever cut. */
function wholeOf(goal: string, start: number, end: number): { start: number; end: number } {
  const overlaps = ([from, to]: [number, number]) => from < end && start < to;
  const quotes = [...goal.matchAll(QUOTED)].map(({ indices }) => indices?.slice(1).find(Boolean) as [number, number]);
  const quote = quotes.find(overlaps);
  const holdsQuote = quote && start < quote[0] - 1 && end > quote[1] + 1;
  if (quote) return holdsQuote ? { start, end } : { start: quote[0], end: quote[1] };
  const words = [...goal.matchAll(UNBROKEN)].map(({ 0: word, index }): [number, number] => [
    index,
    index + word.length,
  ]);
  const ends = [start, end, ...words.filter(overlaps).flat()];
  return { start: Math.min(...ends), end: Math.max(...ends) };
}

function spansIn(goal: string, words: TaggedWord[]): Span[] {
  const spans: Span[] = [];
  for (const { is, from, to } of runsOf(
    words.map(({ parts, starts }) => ({ classes: parts, starts: starts[1] ?? 0 })),
  )) {
    const [part, own] = [PARTS[is - 1], words.slice(from, to)];
    const last = own.findLast((word) => !EDGE.test(goal.slice(word.start, word.end)));
    const first = own.find((word) => !/^(?:and|[,;:])$/.test(goal.slice(word.start, word.end)));
    if (!first || !last || /^["'“”‘’]$/.test(goal.slice(first.start, last.end))) continue;
    const { start, end } = wholeOf(goal, first.start, last.end);
    if (!part || start < (spans.at(-1)?.end ?? 0)) continue;
    const role = meanOf(own.map((word) => word.role));
    const before = spans.at(-1);
    // The tagger may cut a person's name in two, as some forms do.
    const isOneName =
      part === 'value' && before?.is === part && /^\p{Lu}\p{Ll}+ \p{Lu}\p{Ll}+$/u.test(goal.slice(before.start, end));
    const isOneThing = /^(?:thing|place)$/.test(part) && before?.is === part && goal.slice(before.end, start) === ' ';
    const isOneTitle =
      part === 'value' &&
      before?.is === part &&
      /\b(?:titled|called|saying|says) $/i.test(goal.slice(0, before.start)) &&
      /^ (?:(?:to|of|the|and|for|about) )+$/.test(goal.slice(before.end, start));
    if (before && (isOneName || isOneThing || isOneTitle))
      Object.assign(before, { end, text: goal.slice(before.start, end) });
    else spans.push({ is: part, text: goal.slice(start, end), start, end, role, lent: false });
  }
  return spans;
}

function clausesIn(goal: string, words: TaggedWord[], spans: Span[], recast: Record<number, Kind>): Wish[] {
  const quoted = [...goal.matchAll(QUOTED)].map(({ 0: all, index }) => ({ start: index, end: index + all.length }));
  const isInside = (at: number) => [...quoted, ...spans].some(({ start, end }) => at > start && at < end);
  // No clause starts inside a value, and what is quoted is no order.
  const layer = words.map(({ kinds, starts, start }) => ({
    classes: quoted.some((one) => start > one.start && start < one.end) ? kinds.map((score) => score / 10) : kinds,
    starts: isInside(start) ? -30 : (starts[0] ?? 0),
  }));
  return runsOf(layer).map(({ is, chances, from, to }) => {
    const [start, end] = [words[from]?.start ?? 0, words[to - 1]?.end ?? 0];
    const isEmpty = words.slice(from, to).every((word) => EDGE.test(goal.slice(word.start, word.end)));
    const text = goal.slice(start, end);
    const tagged = /^(?:do|on|off|set|go)$/.test(KINDS[is] ?? '') && ASKS.test(text) ? 'ask' : (KINDS[is] as Kind);
    const kind = recast[start] ?? (isEmpty ? 'aside' : tagged);
    const own = spans.filter((span) => span.start >= start && span.start < end);
    return {
      kind,
      chances: Object.fromEntries(KINDS.map((name, at) => [name, chances[at] ?? 0])) as Wish['chances'],
      text,
      intent: meanOf(words.slice(from, to).map((word) => word.intent)),
      around: text,
      spans: own.map((span) => ({ ...span, lent: kind === 'aside' })),
      start,
      end,
    };
  });
}

const likeliestOrder = ({ chances }: Wish) =>
  (['do', 'on', 'off', 'set', 'ask', 'count'] as const).reduce((best, kind) =>
    chances[kind] > chances[best] ? kind : best,
  );

/** `recast` gives other kinds to the clauses that start there. */
export function readingOf(goal: string, words: TaggedWord[], recast: Record<number, Kind> = {}): Reading {
  const clauses = clausesIn(goal, words, spansIn(goal, words), recast);
  const ofKind = (...kinds: Kind[]) => clauses.filter(({ kind }) => kinds.includes(kind));
  const others = ofKind('aside', 'more', 'not', 'if', 'when', 'advice', 'drop');
  const orders = clauses.filter((clause) => !others.includes(clause));
  // Details with no order are one, and so is a complaint.
  const alone =
    ofKind('not', 'advice', 'drop').length > 0 ? [] : ofKind('aside').toSorted((a, b) => b.text.length - a.text.length);
  const wishes = orders.length > 0 ? orders : [...ofKind('more'), ...alone].slice(0, 1);
  const ownerOf = ({ kind, start }: Wish) => {
    const [before, after] = [wishes.findLast((one) => one.start <= start), wishes.find((one) => one.start > start)];
    const onlySaves = after?.spans.length === 0 && /\bsave\b/i.test(after.text);
    return kind === 'more' || onlySaves ? (before ?? after) : (after ?? before);
  };
  const rest = goal.slice(words.at(-1)?.end ?? 0).trim();
  return {
    goal,
    wishes: wishes.map((wish) => {
      const parts = clauses.filter(
        (one) => one === wish || (/^(?:aside|more)$/.test(one.kind) && ownerOf(one) === wish),
      );
      const around = parts.map(({ text }) => text).join(' ');
      return {
        ...wish,
        kind: others.includes(wish) ? likeliestOrder(wish) : wish.kind,
        around,
        details: parts.flatMap((one) => (one.kind === 'more' && one !== wish ? one.text : [])),
        spans: parts.flatMap((one) => one.spans.map((span) => ({ ...span, lent: span.lent && one !== wish }))),
      };
    }),
    asides: ofKind('aside'),
    bans: ofKind('not'),
    provisos: ofKind('if', 'when'),
    unread: [
      ...ofKind('advice').map(({ text }) => text),
      ...limitsOverlooked(goal, clauses),
      ...limitsSuspected(goal, words, clauses, wishes),
      ...(rest ? [rest] : []),
    ],
  };
}

export const spansOf = ({ spans }: Pick<Wish, 'spans'>, ...parts: Part[]) =>
  spans.filter(({ is }) => parts.includes(is));

/** The wish in other words, which stand alone. */
export const putAs = (wish: Wish, text: string): Wish => ({ ...wish, text, around: text, intent: undefined });
