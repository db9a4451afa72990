import { Fault } from '../core/errors.ts';
import { asksToUndo, correctionIn } from '../core/planners/correction/follow-up.ts';
import { UNCHECKED } from '../core/planners/undo/change.ts';
import type { Phrases } from '../core/reader/phrases.ts';
import type { RunRequest } from '../core/run/events.ts';
import { historyOf, type RunHeader, type RunRecord } from '../core/run/record.ts';
import type { Deciders } from './deciders.ts';
import type { RunStore } from './storage/run-store.ts';
import type { WrongPlans } from './storage/wrong-plans.ts';

const hindsight = () => import('../core/run/hindsight.ts');

/** Later than this, "no, the second one" is about something else. */
const FOLLOWS_WITHIN_MS = 30 * 60_000;
/** Previews and runs that touched nothing are passed over, so many at most. */
const LOOKED_THROUGH = 50;
/** A program may take typing back a character at a time. */
const MOST_STEPS = 1000;

export interface CorrectionParts {
  runs: RunStore;
  deciders: Deciders;
  wrong: WrongPlans;
  learns(): boolean;
  phrases(): Promise<Phrases>;
}

/** What the user says of a run afterwards. */
export class Corrections {
  readonly #parts: CorrectionParts;

  constructor(parts: CorrectionParts) {
    this.#parts = parts;
  }

  /** For a goal that is about the last run: what to put back, and then what to do. Any other is given back as it is. */
  async resolve(request: RunRequest): Promise<{ request: RunRequest; undo?: RunHeader['undo'] }> {
    const words = request.byAgent ? undefined : correctionIn(request.goal);
    // "Undo the last change", said to a program by name, is about that program.
    if (request.plan || request.app) return { request };
    if (asksToUndo(request.goal)) return this.#undoing(request, ...(await this.#lastToMove()));
    const [last] = words === undefined ? [] : await this.#parts.runs.list(1);
    if (!words || !last || !('header' in last) || Date.now() - last.header.startedAt > FOLLOWS_WITHIN_MS)
      return { request };
    const record = await this.#parts.runs.open(last.id);
    const steps = (await hindsight()).correctedIn(record, words);
    if (!steps) throw new Fault('refused', `“${words}” fits no step of the last run: say the whole goal again.`);
    if (request.mode !== 'preview') await this.#parts.deciders.forget(record, { taught: false });
    return this.#undoing({ ...request, plan: { steps } }, last.id, record);
  }

  /** Forgets its routine, and keeps its plan from being offered for that goal again. */
  async wasWrong(id: string): Promise<void> {
    const record = await this.#parts.runs.open(id);
    await this.#parts.wrong.add((await hindsight()).wrongIn(record));
    await this.#parts.deciders.forget(record, { taught: true });
  }

  /** The user has seen that a run which could not be verified met its goal, so it is learned after all. */
  async worked(id: string): Promise<void> {
    const { header, turns, folder } = await this.#parts.runs.open(id);
    if (header.end?.outcome !== 'unverified') throw new Fault('refused', 'That run was not left unverified.');
    if (!this.#parts.learns()) return;
    await this.#parts.deciders.learn({
      header,
      end: { ...header.end, type: 'end', outcome: 'done', run: folder },
      history: historyOf(turns),
      course: turns.at(-1)?.decision.course,
      steered: turns.some(({ guidance }) => guidance.some(({ question }) => question === undefined)),
    });
  }

  async #lastToMove(): Promise<[id: string, record: RunRecord, undone: string[]]> {
    const undone: string[] = [];
    for (const run of await this.#parts.runs.list(LOOKED_THROUGH)) {
      if (!('header' in run)) throw new Fault('refused', run.problem);
      const { undo, request, end } = run.header;
      const onlyUndid = undo && !request.plan;
      if (onlyUndid && end?.outcome === 'done') throw new Fault('refused', 'The last run has already been undone.');
      const tried = end?.undo?.left.flatMap(({ what, why }) => (why === UNCHECKED ? what : [])) ?? [];
      if (onlyUndid) undone.push(...(end?.undo?.undone ?? []), ...tried);
      if (!onlyUndid && request.mode !== 'preview' && end?.steps !== 0)
        return [run.id, await this.#parts.runs.open(run.id), undone];
    }
    throw new Fault('refused', 'There is no run to undo.');
  }

  async #undoing(
    request: RunRequest,
    run: string,
    record: RunRecord,
    undone: string[] = [],
  ): Promise<{ request: RunRequest; undo: RunHeader['undo'] }> {
    // What a correction put back before its own steps was never the user's to undo.
    const turns = record.turns.filter(({ decision }) => !decision.course?.planned.undoing);
    const [{ changesIn }, phrases] = await Promise.all([hindsight(), this.#parts.phrases()]);
    const changes = changesIn({ ...record, turns }, (label) => phrases.isSwitch(label)).filter(
      ({ what }) => !undone.includes(what),
    );
    if (changes.length === 0 && !request.plan)
      throw new Fault('refused', `The last run (“${record.header.goal}”) changed nothing that lasts.`);
    const window = (request.plan ? turns[0] : turns.at(-1))?.snapshot.target?.id;
    return {
      request: { ...request, app: undefined, window, maxSteps: request.maxSteps ?? MOST_STEPS },
      undo: { run, changes },
    };
  }
}
