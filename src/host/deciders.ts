import { maskSecrets } from '../core/act/secrets.ts';
import type { Decider } from '../core/decide/decider.ts';
import type { Encoder } from '../core/decide/encoder.ts';
import type { OfferSource } from '../core/decide/offers.ts';
import type { Routine } from '../core/routines/routine.ts';
import type { RunRequest } from '../core/run/events.ts';
import type { RunRecord } from '../core/run/record.ts';
import type { FinishedRun, RunParts } from '../core/run/start-run.ts';
import { type RecordedOffers, recordOffers, replayOffers } from '../core/script/recorded-offers.ts';
import type { DeciderName } from '../core/settings.ts';
import type { RoutineStore } from './storage/routine-store.ts';

// The goal reader and its lexicons load on first use, which `observe` and `act` never make.
const embedded = () => import('../core/decide/index.ts');
const routines = () => import('../core/routines/index.ts');

/** Who decides: a learned routine, then the embedded decider. */
export class Deciders {
  readonly #encoder: Encoder;
  readonly #store: RoutineStore;
  readonly #offers: OfferSource;

  constructor(encoder: Encoder, store: RoutineStore, offers: OfferSource = () => []) {
    this.#offers = offers;
    this.#encoder = encoder;
    this.#store = store;
  }

  async embedded(offers: OfferSource[] = []): Promise<Decider> {
    return (await embedded()).createEmbeddedDecider({ encoder: this.#encoder, offers });
  }

  async forRun({ decider: name = 'auto', goal }: RunRequest): Promise<Pick<RunParts, 'decider' | 'aids'>> {
    const { matchGoal } = await routines();
    const masked = maskSecrets(goal.trim());
    const stored = name === 'auto' ? await this.#store.list() : [];
    const fitting = stored.map(({ routine }) => routine).filter((routine) => matchGoal(routine, masked));
    return {
      decider: await this.#ladder(name, fitting, recordOffers(this.#offers)),
      aids: { routines: fitting.length > 0 ? fitting : undefined },
    };
  }

  /** With no name, it decides as the run did, with the routines that the run had. */
  forReplay(name: DeciderName | undefined, { header, turns }: RunRecord): Promise<Decider> {
    return this.#ladder(
      name ?? 'embedded',
      (name ?? 'auto') === 'auto' ? (header.routines ?? []) : [],
      replayOffers(turns),
    );
  }

  /** A run that ended `done` becomes a routine, or mends the one that it set out from. */
  async learn({ header, end, history, steered }: FinishedRun): Promise<void> {
    const start = history[0]?.before;
    if (end.outcome !== 'done' || steered || !start) return;
    const { learnRoutine, routineFor } = await routines();
    const learned = learnRoutine(header.goal, history, end.answer !== null);
    if (!learned) return;
    const stored = await this.#store.list();
    const old = stored.find(({ routine }) => routineFor([routine], header.goal, start));
    const followed =
      old && history.every(({ decision, choice }) => decision.decidedBy === 'routine' || choice.move.verb === 'wait');
    const routine = followed
      ? { ...old.routine, successes: old.routine.successes + 1 }
      : { ...learned, name: old?.routine.name };
    await this.#store.save({ ...routine, lastUsed: new Date(header.startedAt).toISOString() }, old?.id);
  }

  async #ladder(_name: DeciderName, fitting: Routine[], { source, around }: RecordedOffers): Promise<Decider> {
    const [{ createEmbeddedDecider }, { followRoutines }] = await Promise.all([embedded(), routines()]);
    const deciders = await this.embedded([source]);
    const reader = createEmbeddedDecider({ encoder: null, offers: [source] });
    return around(fitting.length > 0 ? followRoutines(fitting, reader, deciders) : deciders);
  }
}
