/** Plans from the reader, the phrasebook and the how-tos. It is asked again wherever a step needs a look at the screen. */

import { sceneOf } from '../../execute/match/scene.ts';
import type { HowTos } from '../../knowledge/how-to.ts';
import type { Step } from '../../plan/schema.ts';
import type { Language } from '../../reader/language.ts';
import { type Reading, readingOf } from '../../reader/reading.ts';
import type { Situation } from '../decision.ts';
import { holdsOwnValues } from '../model/plainness.ts';
import type { Look, Planned, PlanRequest } from '../planner.ts';
import { type Agenda, FRESH } from './agenda.ts';
import { closing } from './carrying-on.ts';
import { choose } from './choose.ts';
import { chanceBy, signsOf } from './confidence.ts';
import type { Desk, Outcome } from './desk.ts';
import { howTosOn } from './how-tos.ts';
import { barredOn, checkOf, isOfUnclearReach, neverOf } from './provisos.ts';
import { recast } from './recast.ts';
import { withRivals } from './rivals.ts';
import { oneByOne } from './several.ts';

export interface Knowledge {
  language(): Promise<Language | null>;
  howTos: HowTos[];
}

/** Under this chance that the whole goal was read rightly, a run does not end `done`. */
const PROVED = 0.8;
/** The chance that a later screen has what this one lacks for a later wish. */
const UNFORESEEN = 0.5;
/** Each turn passes a wish or a form, so this only rules out a loop without end. */
const MOST_TURNS = 200;

export async function read(goal: string, language: Language, kinds?: Agenda['recast']): Promise<Reading> {
  const reading = readingOf(goal, await language.tag(goal), kinds);
  return { ...reading, wishes: reading.wishes.flatMap((wish) => oneByOne(wish, goal)) };
}

/** The next steps, or why there are none. With no steps, the goal is through. */
async function advance(desk: Desk): Promise<Outcome> {
  for (let turn = 0; turn < MOST_TURNS; turn++) {
    const wish = desk.reading.wishes[desk.agenda.at];
    if (!wish && !desk.agenda.form) break;
    const outcome = wish ? await choose(wish, desk) : closing(desk);
    if (!('steps' in outcome)) return outcome;
    const [first, ...rest] = outcome.steps;
    const { provided } = desk.agenda;
    if (!first) continue;
    desk.agenda.provided = undefined;
    return provided ? { ...outcome, steps: [{ ...first, if: [...provided, ...(first.if ?? [])] }, ...rest] } : outcome;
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
  ({
    by: 'embedded',
    decidedBy: 'embedded',
    confidenceKind: 'calibrated',
    confidence: Math.min(1, confidence),
    reason,
    agenda,
  }) as const;

/** In place of one, the words that could limit the job in a way that this planner cannot say. */
async function deskFor(
  situation: Situation,
  agenda: Agenda,
  language: Language,
  sets: HowTos[],
): Promise<Desk | string> {
  const reading = await read(situation.goal, language, agenda.recast);
  const never = await neverOf(reading, language);
  const unread =
    reading.unread[0] ?? reading.provisos.find((one) => !checkOf(one) || isOfUnclearReach(one, reading))?.text;
  if (unread || !never || reading.wishes.length === 0) return unread ?? reading.bans[0]?.text ?? situation.goal;
  const [scene, howTos] = [sceneOf(situation.snapshot), howTosOn(sets, situation)];
  const desk = { situation, scene, reading, agenda, language, howTos, never, barred: [], foreseeing: false };
  return { ...desk, barred: await barredOn(desk) };
}

function heldBack(words: string, agenda: Agenda): Planned {
  const cannot = `“${words}” is no order that it understands and could limit the job, so it goes no further.`;
  return { ...byLearning({ ...agenda, isHeldBack: true }, 1, cannot), plan: { cannot, unread: [words] } };
}

async function plannedOf(next: Outcome, desk: Desk): Promise<Planned> {
  const { agenda, reading, never, situation } = desk;
  const bans = never.length > 0 ? { never } : {};
  if ('unread' in next) return heldBack(next.unread, agenda);
  if ('declined' in next || 'cannot' in next) {
    const cannot = 'cannot' in next ? next.cannot : `“${reading.wishes[agenda.at]?.text}” was not understood.`;
    return { ...byLearning({ ...agenda, isDeclined: 'declined' in next }, 1, cannot), plan: { cannot } };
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
  if (('declined' in later.end || 'unread' in later.end) && situation.history.length === 0)
    return plannedOf(later.end, { ...desk, agenda: later.agenda });
  const { answer, knowing, weakest } = later.agenda;
  const chance = later.agenda.chance * ('steps' in later.end ? 1 : 'cannot' in later.end ? UNFORESEEN : 0);
  const signs = await signsOf({ ...desk, agenda: { ...later.agenda, chance } }, [...next.steps, ...later.steps]);
  // What it has set out on is no longer in question, and its doubts are told at the end.
  const since = chance / Math.max(agenda.foreseen ?? 0, Number.EPSILON);
  const isUnderWay = agenda.foreseen !== undefined && next.steps.length > 0;
  const confidence = isUnderWay ? since : agenda.isPicked || chance === 0 ? chance : chanceBy(signs);
  const unsure = confidence < PROVED && !isUnderWay ? ['the planner is not sure that it read the goal rightly'] : [];
  return {
    ...byLearning(
      { ...agenda, knowing, weakest, foreseen: chance, weighed: signs },
      confidence,
      'The goal was read by the phrasebook and the how-tos.',
    ),
    plan: { steps: [...next.steps, ...later.steps], ...bans, ...(answer !== undefined && { answer }) },
    firm: next.steps.length,
    doubts: [...agenda.doubts, ...unsure],
    computed,
  };
}

async function planFrom(
  agenda: Agenda,
  { situation, miss }: PlanRequest,
  language: Language,
  howTos: HowTos[],
): Promise<Planned> {
  const isFirst = situation.history.length === 0 && agenda.at === 0 && agenda.foreseen === undefined;
  const first = isFirst ? await deskFor(situation, agenda, language, howTos) : '';
  if (typeof first !== 'string') await recast(first);
  const desk = await deskFor(situation, agenda, language, howTos);
  if (typeof desk === 'string') return heldBack(desk, agenda);
  if (miss) agenda.tried.push(`search ${desk.scene.dialog}`);
  return plannedOf(await advance(desk), desk);
}

/** Null without the sentence model, or when a step of its own has missed. Under `floor`, a first plan is only offered. */
export async function planByLearning(
  request: PlanRequest,
  { language: load, howTos }: Knowledge,
  floor = 0,
): Promise<Planned | Look | null> {
  const { situation, current, miss } = request;
  const language = await load();
  if (!language || (miss && !current?.tentative)) return null;
  if (situation.snapshot.reach !== 'all') return { look: true };
  const planWith = (agenda: Partial<Agenda>) =>
    planFrom(structuredClone({ ...FRESH, ...agenda }), request, language, howTos);
  const picked = current?.offered?.[Number(situation.guidance.at(-1)?.text) - 1];
  const vouched = picked && { avoided: picked.avoided, chance: 1 / picked.chance, isPicked: true };
  const planned = await planWith(vouched ?? current?.agenda ?? { avoided: request.avoided });
  if (picked) return { ...planned, confidence: 1 };
  if (planned.plan.cannot) return planned;
  const isUnsure = !current && planned.confidence < floor;
  return isUnsure ? withRivals(planned, (avoided) => planWith({ avoided })) : planned;
}
