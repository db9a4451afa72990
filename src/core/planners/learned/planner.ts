/** Plans from the reader, the phrasebook and the how-tos. It is asked again wherever a step needs a look at the screen. */

import { sceneOf } from '../../execute/match/scene.ts';
import type { HowTos } from '../../knowledge/how-to.ts';
import type { Reference, Step } from '../../plan/schema.ts';
import type { Language } from '../../reader/language.ts';
import { type Reading, readingOf, spansOf, type Wish } from '../../reader/reading.ts';
import type { Situation } from '../decision.ts';
import { holdsOwnValues } from '../model/plainness.ts';
import type { Look, Planned, PlanRequest } from '../planner.ts';
import { type Agenda, FRESH } from './agenda.ts';
import { choose, closing } from './choose.ts';
import type { Desk, Outcome } from './desk.ts';
import { oddsOfConcept } from './further.ts';
import { howTosOn } from './how-tos.ts';
import { understand } from './ranker.ts';
import { recast } from './recast.ts';

export interface Knowledge {
  language(): Promise<Language | null>;
  howTos: HowTos[];
}

/** Under this chance that the whole goal was read rightly, a run does not end `done`. */
const PROVED = 0.5;
/** The chance that a later screen has what this one lacks for a later wish. */
const UNFORESEEN = 0.5;
/** Each turn passes a wish or a form, so this only rules out a loop without end. */
const MOST_TURNS = 200;

/** One command on several things is a wish for each. */
function oneByOne(wish: Wish, goal: string): Wish[] {
  const things = spansOf(wish, 'thing').filter(({ lent }) => !lent);
  const isList = things.slice(1).every(({ start }, at) => /,|&|\+|\band\b/.test(goal.slice(things[at]?.end, start)));
  if (things.length < 2 || !isList || wish.kind !== 'do' || spansOf(wish, 'value').length > 0) return [wish];
  // A span is used once, so each wish has its own copy of those that they share.
  const others = wish.spans.filter((span) => !things.includes(span));
  return things.map((thing, at) => ({
    ...wish,
    spans: [thing, ...others.map((span) => ({ ...span, start: span.start + at / 100 }))],
  }));
}

export async function read(goal: string, language: Language, kinds?: Agenda['recast']): Promise<Reading> {
  const reading = readingOf(goal, await language.tag(goal), kinds);
  return { ...reading, wishes: reading.wishes.flatMap((wish) => oneByOne(wish, goal)) };
}

/** Null when one of them is not understood. */
async function neverOf({ bans }: Reading, language: Language): Promise<Reference[] | null> {
  const never: Reference[] = [];
  for (const ban of bans) {
    const things = spansOf(ban, 'thing', 'but').map(({ text }) => ({ in: text }));
    const { recalled } = await understand(ban, language);
    if (things.length === 0 && oddsOfConcept(recalled) < 0) return null;
    never.push(...(things.length > 0 ? things : (recalled[0]?.labels.slice(0, 1) ?? [])));
  }
  return never;
}

/** The next steps, or why there are none. With no steps, the goal is through. */
async function advance(desk: Desk): Promise<Outcome> {
  for (let turn = 0; turn < MOST_TURNS; turn++) {
    const wish = desk.reading.wishes[desk.agenda.at];
    if (!wish && !desk.agenda.form) break;
    const outcome = wish ? await choose(wish, desk) : closing(desk);
    if (!('steps' in outcome) || outcome.steps.length > 0) return outcome;
  }
  return { steps: [] };
}

/** The later steps as far as this screen tells them, and how the goal would end. */
async function foresee(now: Desk): Promise<{ steps: Step[]; end: Outcome; agenda: Agenda }> {
  const desk = { ...now, agenda: structuredClone(now.agenda), foreseeing: true };
  const steps: Step[] = [];
  for (;;) {
    const end = await advance(desk);
    if (!('steps' in end) || end.steps.length === 0 || steps.length > MOST_TURNS)
      return { steps, end, agenda: desk.agenda };
    steps.push(...end.steps);
  }
}

const byLearning = (agenda: Agenda, confidence: number, reason: string) =>
  ({ by: 'embedded', decidedBy: 'embedded', confidenceKind: 'calibrated', confidence, reason, agenda }) as const;

/** Null when something in the goal could limit the job, and this planner cannot say how. */
async function deskFor(situation: Situation, agenda: Agenda, language: Language, sets: HowTos[]): Promise<Desk | null> {
  const reading = await read(situation.goal, language, agenda.recast);
  const never = await neverOf(reading, language);
  if (!never || reading.wishes.length === 0 || reading.provisos.length > 0 || reading.unread.length > 0) return null;
  const [scene, howTos] = [sceneOf(situation.snapshot), howTosOn(sets, situation)];
  return { situation, scene, reading, agenda, language, howTos, never, foreseeing: false };
}

async function plannedOf(next: Outcome, desk: Desk): Promise<Planned> {
  const { agenda, reading, never, situation } = desk;
  const bans = never.length > 0 ? { never } : {};
  if ('declined' in next || 'cannot' in next) {
    const cannot = 'cannot' in next ? next.cannot : `“${reading.wishes[agenda.at]?.text}” was not understood.`;
    return { ...byLearning(agenda, 1, cannot), plan: { cannot } };
  }
  const looking = byLearning(agenda, agenda.chance * (next.hope ?? 1), 'A way is looked for.');
  if ('seek' in next) return { ...looking, plan: { steps: [next.seek], ...bans }, stepwise: true, tentative: true };
  const computed =
    agenda.isOfThisScreen ||
    holdsOwnValues({ steps: next.steps }, situation) ||
    JSON.stringify(next.steps).includes('"cell":');
  if (next.hope !== undefined)
    return { ...looking, plan: { steps: next.steps, ...bans }, firm: next.steps.length, computed };
  const later = await foresee(desk);
  const { answer, knowing, chance } = later.agenda;
  const confidence = 'steps' in later.end ? chance : 'cannot' in later.end ? chance * UNFORESEEN : 0;
  const unsure = agenda.chance < PROVED ? ['the planner is not sure that it read the goal rightly'] : [];
  return {
    ...byLearning({ ...agenda, knowing }, confidence, 'The goal was read by the phrasebook and the how-tos.'),
    plan: { steps: [...next.steps, ...later.steps], ...bans, ...(answer !== undefined && { answer }) },
    firm: next.steps.length,
    doubts: [...agenda.doubts, ...unsure],
    computed,
  };
}

/** Null when the goal is not for this planner, or a step of its own has missed. */
export async function planByLearning(
  { situation, current, miss }: PlanRequest,
  { language: load, howTos }: Knowledge,
): Promise<Planned | Look | null> {
  const language = await load();
  if (!language || (miss && !current?.tentative)) return null;
  if (situation.snapshot.reach !== 'all') return { look: true };
  const agenda = structuredClone(current?.agenda ?? FRESH);
  const first = current ? null : await deskFor(situation, agenda, language, howTos);
  if (first) await recast(first);
  const desk = await deskFor(situation, agenda, language, howTos);
  if (!desk) return null;
  if (miss) agenda.tried.push(`search ${desk.scene.dialog}`);
  const next = await advance(desk);
  // It does not set out on a hope.
  return !current && 'hope' in next ? null : plannedOf(next, desk);
}
