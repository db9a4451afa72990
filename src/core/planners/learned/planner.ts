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
import { howTosOn } from './how-tos.ts';
import { understand } from './ranker.ts';

export interface Knowledge {
  language(): Promise<Language | null>;
  howTos: HowTos[];
}

/** Under this chance that the whole goal was read rightly, a run does not end `done`. */
const PROVED = 0.4;
/** Each turn passes a wish or a form, so this only rules out a loop without end. */
const MOST_TURNS = 200;

/** One command on several things is a wish for each. */
function oneByOne(wish: Wish): Wish[] {
  const things = spansOf(wish, 'thing').filter(({ lent }) => !lent);
  if (things.length < 2 || wish.kind !== 'do' || spansOf(wish, 'value').length > 0) return [wish];
  // A span is used once, so each wish has its own copy of those that they share.
  const others = wish.spans.filter((span) => !things.includes(span));
  return things.map((thing, at) => ({
    ...wish,
    spans: [thing, ...others.map((span) => ({ ...span, start: span.start + at / 100 }))],
  }));
}

export async function read(goal: string, language: Language): Promise<Reading> {
  const reading = readingOf(goal, await language.tag(goal));
  return { ...reading, wishes: reading.wishes.flatMap(oneByOne) };
}

async function neverOf({ bans }: Reading, language: Language): Promise<Reference[]> {
  const lists = bans.map(async (ban): Promise<Reference[]> => {
    const things = spansOf(ban, 'thing', 'but').map(({ text }) => ({ in: text }));
    const [concept] = things.length > 0 ? [] : (await understand(ban, language)).recalled;
    return [...things, ...(concept?.labels.slice(0, 1) ?? [])];
  });
  return (await Promise.all(lists)).flat();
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

async function deskFor(situation: Situation, agenda: Agenda, language: Language, sets: HowTos[]): Promise<Desk> {
  const reading = await read(situation.goal, language);
  const [scene, howTos] = [sceneOf(situation.snapshot), howTosOn(sets, situation)];
  return {
    situation,
    scene,
    reading,
    agenda,
    language,
    howTos,
    never: await neverOf(reading, language),
    foreseeing: false,
  };
}

/** Null when the goal is not for this planner, or a step of its own has missed. */
export async function planByLearning(
  { situation, current, miss }: PlanRequest,
  knowledge: Knowledge,
): Promise<Planned | Look | null> {
  const language = await knowledge.language();
  if (!language || (miss && !current?.tentative)) return null;
  if (situation.snapshot.reach !== 'all') return { look: true };
  const desk = await deskFor(situation, structuredClone(current?.agenda ?? FRESH), language, knowledge.howTos);
  const { agenda, reading, scene, never } = desk;
  if (reading.wishes.length === 0 || reading.provisos.length > 0 || reading.unread.length > 0) return null;
  if (miss) agenda.tried.push(`search ${scene.dialog}`);
  const next = await advance(desk);
  const bans = never.length > 0 ? { never } : {};
  if ('declined' in next)
    return current
      ? {
          ...byLearning(agenda, 1, 'It has no way on.'),
          plan: { cannot: `“${reading.wishes[agenda.at]?.text}” was not understood.` },
        }
      : null;
  if ('cannot' in next) return { ...byLearning(agenda, 1, next.cannot), plan: next };
  if ('seek' in next)
    return {
      ...byLearning(agenda, agenda.chance, 'It is looked for.'),
      plan: { steps: [next.seek], ...bans },
      stepwise: true,
      tentative: true,
    };
  const later = await foresee(desk);
  if ('declined' in later.end && !current) return null;
  const { answer, knowing } = later.agenda;
  const plan = { steps: [...next.steps, ...later.steps], ...bans, ...(answer !== undefined && { answer }) };
  const unsure = agenda.chance < PROVED ? ['the planner is not sure that it read the goal rightly'] : [];
  return {
    ...byLearning(
      { ...agenda, knowing },
      Math.sqrt(later.agenda.chance),
      'The goal was read by the phrasebook and the how-tos.',
    ),
    plan,
    firm: next.steps.length,
    doubts: [...agenda.doubts, ...unsure],
    computed: holdsOwnValues({ steps: next.steps }, situation),
  };
}
