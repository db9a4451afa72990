/** Selecting or opening the thing that a wish is about. */

import { placesOf } from '../../execute/match/names.ts';
import type { Scene } from '../../execute/match/scene.ts';
import type { ReferenceKeys, Step } from '../../plan/schema.ts';
import { type Span, spansOf, type Wish } from '../../reader/reading.ts';
import { isByLandmark, plainly } from './described.ts';
import { type Desk, spend, unspent, valuesLeft } from './desk.ts';
import type { Subject } from './subject.ts';
import { entryFor, type Found, isWhole, linesOf } from './things.ts';
import { endingOf } from './values.ts';
import { bare, type Way } from './ways.ts';

/** Where the commands stand that work on what is selected. */
const ON_SELECTION = /^(?:edit|format|selection|tools|object|path|text)$/i;
const NOT_ON_SELECTION = /\b(?:select|all|find|replace|paste|undo|redo|preferences|options|count|go to|delete|cut)\b/i;

type Entry = Extract<Found, { is: 'entry' }>;

/** Several go by the words that they share, or by the ending of their names. */
export function entryReference({ name, many, names = [] }: Entry, words: string): string | ReferenceKeys {
  const endings = new Set(names.map(endingOf));
  const shared = [words, words.replace(/s$/, '')].find((part) =>
    names.every((one) => one.toLowerCase().includes(part.toLowerCase())),
  );
  const contains = shared ?? (endings.size === 1 ? endingOf(name)?.slice(1) : undefined) ?? words;
  return many ? { where: [{ contains }], pick: 'all' } : name;
}

export const opening = ({ name, entries }: Entry, { web }: Scene): Step => ({
  do: !web && /^(?:listitem|cell|row|text)$/.test(entries[0]?.item.role ?? '') ? 'double-press' : 'press',
  on: name,
});

export function selecting(found: Found, words: string): Step {
  switch (found.is) {
    case 'entry':
      return { do: 'select', on: entryReference(found, words) };
    case 'words':
      return { do: 'select', on: found.on };
    case 'cells':
      return { do: 'select', on: { cell: found.cell } };
    case 'rows':
      return { do: 'select', on: found.keys };
    case 'everything':
      return { do: 'command', value: 'Select All' };
  }
}

/** What a command on the selection is to work on, where no thing was found: words that were taken for a value, or all. */
export function meantBy(way: Way, wish: Wish, span: Span | undefined, desk: Desk): [Found, Span?] | [] {
  const { scene } = desk;
  const [menu = ''] = way.targets[0]?.item.groups ?? [];
  const lines = linesOf(scene);
  const isOnSelection = ON_SELECTION.test(menu) || (lines.length > 0 && way.targets[0]?.item.role === 'button');
  if (!isOnSelection || NOT_ON_SELECTION.test(way.label) || scene.web || scene.dialog !== null) return [];
  if (/\b(?:selected|selection|highlighted)\b/i.test(wish.text) || isByLandmark(wish)) return [];
  const words = valuesLeft(wish, desk).find(
    ({ text }) => /\p{L}/u.test(text) && placesOf(text, lines.join('\n')).length > 0,
  );
  if (words) return [{ is: 'words', on: { text: words.text }, p: 0.9 }, words];
  const saysAll = (
    lines.length > 0 ? /\b(?:all(?! (?:caps|capitals?|upper|lower))|whole|entire|everything)\b/i : /\beverything\b/i
  ).test(wish.text);
  const isOfAll =
    (saysAll || (lines.length > 0 && /\bsort\b/i.test(way.label))) && (!span || isWhole(span.text, scene));
  const canSelect = scene.targets.some(({ label }) => /^select all$/i.test(bare(label)));
  return isOfAll && canSelect && wish.kind === 'do' ? [{ is: 'everything', p: 0.9 }] : [];
}

/** For a wish to open, press or select one of the user's things. */
export async function goingTo(wish: Wish, { span, found }: Subject, desk: Desk): Promise<Step | undefined> {
  const { scene, agenda } = desk;
  const [place] = unspent(desk, spansOf(wish, 'place'));
  const target = found ?? (place && (await entryFor(plainly(place.text), scene, desk.language)));
  if (!target) return undefined;
  if (!found && place) spend(desk, place);
  const name = span?.text ?? '';
  if (target.is === 'entry') agenda.subject = target.name;
  agenda.chance *= target.p;
  if (target.is === 'entry' && target.many && wish.kind !== 'select') return undefined;
  if (wish.kind === 'select' || target.is !== 'entry') return selecting(target, name);
  if (wish.kind === 'go') return opening(target, scene);
  return {
    do: wish.kind === 'right' ? 'context-menu' : wish.kind === 'double' ? 'double-press' : 'press',
    on: target.name,
  };
}
