import type { Scene } from '../../execute/match/scene.ts';
import type { HowTo } from '../../knowledge/how-to.ts';
import type { Reference, Step } from '../../plan/schema.ts';
import type { Language } from '../../reader/language.ts';
import { type Reading, type Span, spansOf, type Wish } from '../../reader/reading.ts';
import type { Situation } from '../decision.ts';
import type { Agenda } from './agenda.ts';
import type { Sign } from './confidence.ts';

/** All that one choice is made from. A choice changes the agenda to what it will be once its steps have passed. */
export interface Desk {
  situation: Situation;
  scene: Scene;
  reading: Reading;
  agenda: Agenda;
  language: Language;
  /** Those for the program in front. */
  howTos: OfferedHowTo[];
  never: Reference[];
  /** The labels of the ways that the goal's bans are about. */
  barred: string[];
  /** The screen is not yet the one that the steps will meet, so what it lacks may still come. */
  foreseeing: boolean;
}

export type OfferedHowTo = HowTo & { isOwn: boolean; isOfSite: boolean };

/** With no steps, the agenda has only moved on. With `hope`, they only look for a way, and that is the chance of one. */
export type Outcome =
  | { steps: Step[]; hope?: number }
  /** Look around for it, and ask again. */
  | { seek: Step; hope: number }
  | { cannot: string }
  /** It could limit the job, and nothing on the screen says how. */
  | { unread: string }
  /** It is of a kind that the rules plan better. */
  | { declined: true };

export const ON: Outcome = { steps: [] };

export const unspent = ({ agenda }: Desk, spans: Span[]) => spans.filter(({ start }) => !agenda.spent.includes(start));

export function spend({ agenda }: Desk, ...spans: Span[]): void {
  agenda.spent.push(...spans.map(({ start }) => start));
}

export function note({ agenda: { signs } }: Desk, sign: Sign, count = 1): void {
  signs[sign] = (signs[sign] ?? 0) + count;
}

/** A named thing is not on this screen, which says less when the screen is only foreseen. */
export const noteUnseen = (desk: Desk) => note(desk, desk.foreseeing ? 'ahead' : 'unseen');

export const notUsed = (words: string) => `“${words}” was not used`;

/** True the first time. */
export function attempts({ agenda }: Desk, what: string): boolean {
  return !agenda.tried.includes(what) && agenda.tried.push(what) > 0;
}

/** It only gives values, which may be for the form that the last wish brought up. */
export const isDetail = (wish: Wish) => wish.kind === 'set' && spansOf(wish, 'value', 'from', 'write').length > 0;

/** The wish, and the bare values after it, which may be for the same form. */
export function withDetails({ reading, agenda }: Desk, wish: Wish): Span[] {
  const later = reading.wishes.slice(agenda.at + 1);
  const end = later.findIndex(({ kind }) => kind !== 'set');
  return [wish, ...later.slice(0, end < 0 ? undefined : end)].flatMap(({ spans }) => spans);
}

export const valuesLeft = (wish: Wish, desk: Desk) =>
  unspent(desk, spansOf(wish, 'value', 'from', 'write')).filter(({ lent }) => !lent);

/** What the next steps bring up may take values. `before` of them come ahead of the one that does. */
export function opens(desk: Desk, opener: string, before = 0): void {
  const { agenda, situation, scene } = desk;
  const since = situation.history.length + before;
  // A dialog that was there before is the user's to confirm.
  if (scene.dialog === null) agenda.form = { since, opener, filled: false, pressed: [] };
}
