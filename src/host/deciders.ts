import type { Encoder } from '../core/planners/embedded/encoder.ts';
import type { LadderParts } from '../core/planners/ladder.ts';
import type { Knowledge } from '../core/planners/learned/planner.ts';
import type { OfferSource } from '../core/planners/recipe/offer.ts';
import { type RecordedOffers, recordOffers, replayOffers } from '../core/planners/recipe/recorded-offers.ts';
import { asRoutine } from '../core/planners/routine/format-1.ts';
import { Routine } from '../core/planners/routine/routine.ts';
import { keepsSecret, maskRoutine } from '../core/planners/routine/secrecy.ts';
import type { NamingPerceiver } from '../core/planners/vision/naming-perceiver.ts';
import type { Decider } from '../core/run/decider.ts';
import type { RunRequest } from '../core/run/events.ts';
import type { RunRecord } from '../core/run/record.ts';
import type { FinishedRun, RunParts } from '../core/run/start-run.ts';
import type { Secrets } from '../core/secrets/secrets.ts';
import type { DeciderName, Settings } from '../core/settings.ts';
import { Meter } from '../models/remote/meter.ts';
import { recordedSight, recordedTransport } from '../models/remote/recorded.ts';
import { systemClock as clock } from './clock.ts';
import type { Models } from './models/models.ts';
import { loadHowTos } from './storage/how-to-files.ts';
import type { RoutineStore } from './storage/routine-store.ts';

/** The planners and their lexicons load on first use, which `observe` and `act` never make. */
const planning = () => import('../core/run/planning.ts');

/** A model is shown one, of the app that turns out to be the target. */
const MOST_EXAMPLES = 5;

export interface DeciderParts {
  encoder: Encoder & Pick<Knowledge, 'language'>;
  home: string;
  store: RoutineStore;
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
  ): Promise<Pick<RunParts, 'decider' | 'aids' | 'opening' | 'sent'> & { problems: string[] }> {
    const { store, models, offers = () => [], perceiver, settings } = this.#parts;
    const [{ matchGoal, likeRoutines, openingOf, createSight }] = await Promise.all([planning(), ready]);
    const stored = name === 'auto' && !plan ? await store.list() : [];
    const { rungs, meter, problems } = await models.forRun(name);
    const all = stored.map(({ routine }) => routine);
    const examples = rungs?.writer ? likeRoutines(all, goal).slice(0, MOST_EXAMPLES) : [];
    const routines = all
      .filter((routine) => examples.includes(routine) || matchGoal(routine, goal))
      .map((routine) => maskRoutine(routine, secrets));
    const remote = rungs ? { rungs, open: meter.open, sight: createSight(perceiver, models.icons) } : undefined;
    const floor = minConfidence ?? settings().floor;
    const howTos = await loadHowTos(this.#parts.home);
    return {
      decider: await this.#decider({ floor, given: plan, routines, remote, howTos: howTos.sets }, recordOffers(offers)),
      aids: { routines: routines.length > 0 ? routines : undefined, models: rungs ?? undefined },
      opening: openingOf(goal),
      sent: meter.calls,
      problems: [...problems, ...howTos.problems],
    };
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
    if (end.outcome !== 'done' || steered || foreign || !start || !course) return;
    const { routineFrom, routineFor } = await planning();
    const stored = await this.#parts.store.list();
    const old = stored.find(({ routine }) => routineFor([routine], header.goal, start));
    const lastUsed = new Date(header.startedAt).toISOString();
    if (old && course.planned.by === 'routine') {
      const { unproved: _unproved, ...proved } = old.routine;
      return this.#parts.store.save({ ...proved, successes: proved.successes + 1, lastUsed }, old.id);
    }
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
