import { moveKey } from '../act/move.ts';
import type { Snapshot } from '../perceive/snapshot.ts';
import type { PastStep } from '../planners/decision.ts';

/** Long enough for a slow page, short enough that one that never loads is given up on. */
export const WAIT_BUDGET_MS = 30_000;
/** A second try from the same screen is allowed, because a click can be lost. A third is a circle. */
const MAX_VISITS = 2;

type MoveChoice = PastStep['choice'];

/** A planner that is asked before each step can go round for ever, so its moves go by the part of the goal. */
const purposeOf = ({ serves, step }: MoveChoice) => String(serves?.clause ?? step);

/** Tells a run that is going nowhere from one that is repeating itself because the goal asks for it. */
export class StallWatch {
  readonly #screenKey: (snapshot: Snapshot) => string;
  readonly #visits = new Map<string, number>();
  readonly #served = new Set<string>();
  /** The items of a batch that have not had their turn. */
  readonly #batch = new Set<string>();
  #idleMoves = 0;
  #waitedMs = 0;

  constructor(screenKey: (snapshot: Snapshot) => string) {
    this.#screenKey = screenKey;
  }

  /** Why the run should stop rather than make this move, or null. */
  objection(choice: MoveChoice, snapshot: Snapshot): string | null {
    if (choice.move.verb === 'wait' && !choice.planned) {
      return this.#waitedMs < WAIT_BUDGET_MS ? null : `It was still not ready after ${WAIT_BUDGET_MS / 1000} seconds.`;
    }
    // The executor keeps its own count of the places that it has looked in.
    if (choice.reaches) return null;
    const advances = choice.serves?.as !== 'search' && !this.#served.has(purposeOf(choice));
    if (this.#idleMoves >= 2 && !advances && !this.#batch.has(choice.move.item?.id ?? ''))
      return 'Two moves in a row changed nothing.';
    const visits = this.#visits.get(this.#visit(choice, snapshot)) ?? 0;
    return visits < MAX_VISITS ? null : 'It was going round in a circle: the same move from the same screen again.';
  }

  note({ choice, before, effect }: PastStep, ms: number): void {
    if (choice.move.verb === 'wait') {
      if (!choice.planned) this.#waitedMs += ms;
      return;
    }
    this.#waitedMs = 0;
    if (choice.reaches) return;
    this.#idleMoves = effect.effect === 'changed' || effect.verified ? 0 : this.#idleMoves + 1;
    if (choice.serves?.as !== 'search') this.#served.add(purposeOf(choice));
    for (const { id } of choice.move.batch ?? []) this.#batch.add(id);
    this.#batch.delete(choice.move.item?.id ?? '');
    const visit = this.#visit(choice, before);
    this.#visits.set(visit, (this.#visits.get(visit) ?? 0) + 1);
  }

  /** The user stepped in, so what failed before may work now. */
  forgive(): void {
    this.#visits.clear();
    this.#idleMoves = 0;
    this.#waitedMs = 0;
  }

  #visit(choice: MoveChoice, snapshot: Snapshot): string {
    return `${purposeOf(choice)} ${moveKey(choice.move)} ${this.#screenKey(snapshot)}`;
  }
}
