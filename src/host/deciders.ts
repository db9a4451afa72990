import { maskSecrets } from '../core/act/secrets.ts';
import type { Decider } from '../core/decide/decider.ts';
import type { Encoder } from '../core/decide/encoder.ts';
import type { EmbeddedDecider } from '../core/decide/index.ts';
import type { OfferSource } from '../core/decide/offers.ts';
import type { LadderParts } from '../core/ladder/ladder.ts';
import type { NamingPerceiver } from '../core/ladder/vision/naming-perceiver.ts';
import type { Routine } from '../core/routines/routine.ts';
import type { RunRequest } from '../core/run/events.ts';
import type { RunRecord } from '../core/run/record.ts';
import type { FinishedRun, RunParts } from '../core/run/start-run.ts';
import { type RecordedOffers, recordOffers, replayOffers } from '../core/script/recorded-offers.ts';
import type { DeciderName, Settings } from '../core/settings.ts';
import { systemClock as clock } from './clock.ts';
import type { Models } from './models/models.ts';
import type { RoutineStore } from './storage/routine-store.ts';

// The goal reader and its lexicons load on first use, which `observe` and `act` never make.
const embedded = () => import('../core/decide/index.ts');
const ladder = () => import('../core/ladder/index.ts');
const routines = () => import('../core/routines/index.ts');

export interface DeciderParts {
  encoder: Encoder;
  store: RoutineStore;
  offers?: OfferSource;
  models: Models;
  perceiver: NamingPerceiver;
  settings(): Settings;
}

/** The rungs above the embedded decider, where there are any. */
type Higher = Omit<LadderParts, 'embedded'> | null;

/** Who decides: a learned routine, then the embedded decider, then the remote models that are set up. */
export class Deciders {
  readonly #parts: DeciderParts;

  constructor(parts: DeciderParts) {
    this.#parts = parts;
  }

  async embedded(offers: OfferSource[] = []): Promise<EmbeddedDecider> {
    return (await embedded()).createEmbeddedDecider({ encoder: this.#parts.encoder, offers });
  }

  /** The deciders load while `ready`, which reads the settings, is waited for. */
  async forRun(
    { decider: name = 'auto', goal, minConfidence }: RunRequest,
    ready?: Promise<unknown>,
  ): Promise<Pick<RunParts, 'decider' | 'aids' | 'opening' | 'sent'> & { problems: string[] }> {
    const { store, models, offers = () => [], perceiver, settings } = this.#parts;
    const [{ matchGoal }, { openingOf }] = await Promise.all([routines(), embedded(), ready]);
    const masked = maskSecrets(goal.trim());
    const stored = name === 'auto' ? await store.list() : [];
    const fitting = stored.map(({ routine }) => routine).filter((routine) => matchGoal(routine, masked));
    const { plan, meter, problems } = await models.forRun(name);
    const floor = minConfidence ?? settings().floor;
    const higher = plan && { plan, meter, floor, sight: (await ladder()).createSight(perceiver, models.icons) };
    return {
      decider: await this.#ladder(higher, fitting, recordOffers(offers)),
      aids: { routines: fitting.length > 0 ? fitting : undefined, models: plan ?? undefined },
      opening: openingOf(masked),
      sent: meter.calls,
      problems,
    };
  }

  /** With no name, it decides as the run did: with the run's routines, and the models' answers from the record. */
  async forReplay(name: DeciderName | undefined, record: RunRecord): Promise<Decider> {
    const { header, turns } = record;
    const { Meter, recordedSight, recordedTransport } = await ladder();
    const { plan, meter } = name
      ? await this.#parts.models.forRun(name)
      : { plan: header.models, meter: new Meter({ transport: recordedTransport(record), clock, cap: Infinity }) };
    const higher = plan ? { plan, meter, floor: header.floor, sight: recordedSight(record), offline: true } : null;
    const fitting = (name ?? 'auto') === 'auto' ? (header.routines ?? []) : [];
    const decider = await this.#ladder(higher, fitting, replayOffers(turns));
    if (name) return decider;
    // Nothing was sent, so nothing was spent.
    return { ...decider, decide: async (...given) => ({ ...(await decider.decide(...given)), calls: [] }) };
  }

  /** A run that ended `done` becomes a routine, or mends the one that it set out from. */
  async learn({ header, end, history, steered }: FinishedRun): Promise<void> {
    const start = history[0]?.before;
    if (end.outcome !== 'done' || steered || !start) return;
    const { learnRoutine, routineFor } = await routines();
    const learned = learnRoutine(header.goal, history, end.answer !== null);
    if (!learned) return;
    const stored = await this.#parts.store.list();
    const old = stored.find(({ routine }) => routineFor([routine], header.goal, start));
    const followed =
      old && history.every(({ decision, choice }) => decision.decidedBy === 'routine' || choice.move.verb === 'wait');
    const routine = followed
      ? { ...old.routine, successes: old.routine.successes + 1 }
      : { ...learned, name: old?.routine.name };
    await this.#parts.store.save({ ...routine, lastUsed: new Date(header.startedAt).toISOString() }, old?.id);
  }

  async #ladder(higher: Higher, fitting: Routine[], { source, around }: RecordedOffers): Promise<Decider> {
    const [{ createEmbeddedDecider }, { followRoutines }] = await Promise.all([embedded(), routines()]);
    const local = await this.embedded([source]);
    const deciders = higher ? (await ladder()).createLadder({ ...higher, embedded: local }) : local;
    const reader = createEmbeddedDecider({ encoder: null, offers: [source] });
    return around(fitting.length > 0 ? followRoutines(fitting, reader, deciders) : deciders);
  }
}
