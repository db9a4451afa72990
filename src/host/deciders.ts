import type { Snapshot } from '../core/perceive/snapshot.ts';
import type { Encoder } from '../core/planners/embedded/encoder.ts';
import type { LadderParts } from '../core/planners/ladder.ts';
import type { Knowledge } from '../core/planners/learned/planner.ts';
import type { OfferSource } from '../core/planners/recipe/offer.ts';
import { type RecordedOffers, recordOffers, replayOffers } from '../core/planners/recipe/recorded-offers.ts';
import { asRoutine } from '../core/planners/routine/format-1.ts';
import { Routine } from '../core/planners/routine/routine.ts';
import { keepsSecret, maskRoutine } from '../core/planners/routine/secrecy.ts';
import type { NamingPerceiver } from '../core/planners/vision/naming-perceiver.ts';
import type { Course } from '../core/run/course.ts';
import type { Decider } from '../core/run/decider.ts';
import type { RunRequest } from '../core/run/events.ts';
import type { RunHeader, RunRecord } from '../core/run/record.ts';
import type { FinishedRun, RunParts } from '../core/run/start-run.ts';
import type { Secrets } from '../core/secrets/secrets.ts';
import type { DeciderName, Settings } from '../core/settings.ts';
import { Meter } from '../models/remote/meter.ts';
import { recordedSight, recordedTransport } from '../models/remote/recorded.ts';
import { systemClock as clock } from './clock.ts';
import type { Models } from './models/models.ts';
import { loadHowTos } from './storage/how-to-files.ts';
import type { RoutineStore } from './storage/routine-store.ts';
import type { WrongPlans } from './storage/wrong-plans.ts';

/** The planners and their lexicons load on first use, which `observe` and `act` never make. */
const planning = () => import('../core/run/planning.ts');

/** A model is shown one, of the app that turns out to be the target. */
const MOST_EXAMPLES = 5;

const unlessEmpty = <T>(list: T[]) => (list.length > 0 ? list : undefined);

export interface DeciderParts {
  encoder: Encoder & Pick<Knowledge, 'language'>;
  home: string;
  store: RoutineStore;
  wrong: WrongPlans;
  offers?: OfferSource;
  models: Models;
  perceiver: NamingPerceiver;
  settings(): Settings;
}

/** Puts together the planners of a run or a replay, and learns from a run that was verified. */
export class Deciders {
  readonly #parts: DeciderParts;

  constructor(parts: DeciderParts) {
    this.#parts = parts;
  }

  /** The embedded planner alone, with no recipes. */
  embedded(): Promise<Decider> {
    return this.#decider({ floor: this.#parts.settings().floor }, replayOffers([]));
  }

  /** The planners load while `ready`, which reads the settings, is waited for. */
  async forRun(
    { decider: name = 'auto', goal, plan, minConfidence }: RunRequest,
    secrets: Secrets,
    ready?: Promise<unknown>,
    undo?: RunHeader['undo'],
  ): Promise<Pick<RunParts, 'decider' | 'aids' | 'opening' | 'sent'> & { problems: string[] }> {
    const { store, models, offers = () => [], perceiver, settings } = this.#parts;
    const [{ matchGoal, likeRoutines, openingOf, createSight }] = await Promise.all([planning(), ready]);
    const stored = name === 'auto' && !plan ? await store.list() : [];
    const { rungs, meter, problems } = await models.forRun(name);
    const all = stored.map(({ routine }) => routine);
    const examples = rungs?.writer ? likeRoutines(all, goal).slice(0, MOST_EXAMPLES) : [];
    const routines = all
      .filter((routine) => routine.taught || examples.includes(routine) || matchGoal(routine, goal))
      .map((routine) => maskRoutine(routine, secrets));
    const remote = rungs ? { rungs, open: meter.open, sight: createSight(perceiver, models.icons) } : undefined;
    const floor = minConfidence ?? settings().floor;
    const howTos = await loadHowTos(this.#parts.home);
    const { wrong, problems: unread } = await this.#parts.wrong.for(goal);
    const parts = { floor, given: plan, undo: undo?.changes, routines, wrong, remote, howTos: howTos.sets };
    return {
      decider: await this.#decider(parts, recordOffers(offers)),
      aids: { routines: unlessEmpty(routines), wrong: unlessEmpty(wrong), models: rungs ?? undefined, undo },
      opening: undo ? '' : openingOf(goal),
      sent: meter.calls,
      problems: [...problems, ...howTos.problems, ...unread],
    };
  }

  /** For the plan that is shown as a goal is typed. It asks no remote model, and looks no further than its snapshot. */
  async forTyping(goal: string, secrets: Secrets): Promise<Decider> {
    const { store, offers = () => [], settings, wrong } = this.#parts;
    const routines = (await store.list()).map(({ routine }) => maskRoutine(routine, secrets));
    const parts = { floor: settings().floor, routines, wrong: (await wrong.for(goal)).wrong, offline: true };
    return this.#decider(parts, recordOffers(offers));
  }

  /** With no name, it decides as the run did: with the run's plan and routines, and the models' answers from the record. */
  async forReplay(name: DeciderName | undefined, record: RunRecord): Promise<Decider> {
    const { header, turns } = record;
    const { rungs, meter } = name
      ? await this.#parts.models.forRun(name)
      : { rungs: header.models, meter: new Meter({ transport: recordedTransport(record), clock, cap: Infinity }) };
    const remote = rungs ? { rungs, open: meter.open, sight: recordedSight(record) } : undefined;
    const own = (name ?? 'auto') === 'auto' && {
      given: header.request.plan,
      routines: header.routines?.map(asRoutine),
      wrong: header.wrong,
      undo: header.undo?.changes,
    };
    const decider = await this.#decider({ floor: header.floor, remote, offline: true, ...own }, replayOffers(turns));
    if (name) return decider;
    // Nothing was sent, so nothing was spent.
    return { ...decider, decide: async (...given) => ({ ...(await decider.decide(...given)), calls: [] }) };
  }

  /** A run that ended `done` becomes a routine, or proves or mends the one that it set out from. */
  async learn({ header, end, history, course, steered }: FinishedRun): Promise<void> {
    const start = history[0]?.before;
    // What another agent planned would run later on the user's own words.
    const foreign = header.request.byAgent && header.request.plan;
    if (end.outcome !== 'done' || steered || foreign || header.undo || header.request.once || !start || !course) return;
    const { routineFrom, templateOf } = await planning();
    const { by } = course.planned;
    const old = await this.#routineOf(header.goal, start, course);
    const lastUsed = new Date(header.startedAt).toISOString();
    if (old && by === 'routine') {
      const { unproved: _unproved, unreviewed: _unreviewed, ...proved } = old.routine;
      const { isGuess, values } = course.planned.routine ?? {};
      // The user agreed that these words are its job, so they need not be asked again.
      const agreed = isGuess && values && header.request.attended && !header.request.yes;
      const phrases = agreed ? [...(proved.phrases ?? []), templateOf(header.goal, values)] : proved.phrases;
      await this.#parts.store.save({ ...proved, phrases, successes: proved.successes + 1, lastUsed }, old.id);
      return;
    }
    // What the user showed is theirs to change.
    if (old?.routine.taught || old?.routine.phrases) return;
    const { goal, platform, locale, timeZone, startedAt } = header;
    const now = new Date(startedAt).getTime();
    const learned = routineFrom(course, {
      goal,
      guidance: [],
      snapshot: start,
      history,
      platform,
      now,
      locale,
      timeZone,
    });
    if (learned && Routine.safeParse(learned).success && !keepsSecret(learned))
      await this.#parts.store.save({ ...learned, name: old?.routine.name, lastUsed }, old?.id);
  }

  /** Deletes the routine that a run followed or became. One that the user showed goes only with `taught`. */
  async forget({ header, turns: [first] }: RunRecord, { taught }: { taught: boolean }): Promise<void> {
    const old = first && (await this.#routineOf(header.goal, first.snapshot, first.decision.course));
    // One that was only stretched to a goal in other words is still right for its own.
    const isOwn = old && (await planning()).matchGoal(old.routine, header.goal);
    if (isOwn && (taught || !old.routine.taught)) await this.#parts.store.remove(old.id);
  }

  async #routineOf(goal: string, start: Snapshot, course: Course | undefined) {
    const [{ routineFor, isFor }, stored] = await Promise.all([planning(), this.#parts.store.list()]);
    const followed = course?.planned.routine;
    return stored.find(({ routine }) =>
      followed ? routine.goal === followed.goal && isFor(routine, start) : routineFor([routine], goal, start),
    );
  }

  async #decider(
    { howTos, ...parts }: Omit<LadderParts, 'embedded'> & { howTos?: Knowledge['howTos'] },
    { source, during }: RecordedOffers,
  ): Promise<Decider> {
    const { encoder, home } = this.#parts;
    const { createEmbeddedPlanner, createFollower } = await planning();
    const follower = createFollower({
      ...parts,
      knowledge: { language: () => encoder.language(), howTos: howTos ?? (await loadHowTos(home)).sets },
      embedded: createEmbeddedPlanner({ encoder, offers: [source] }),
    });
    return {
      ...follower,
      decide: (situation, course, progress) => during(situation, () => follower.decide(situation, course, progress)),
    };
  }
}
