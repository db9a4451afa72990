import { Fault } from '../core/errors.ts';
import { area, intersection } from '../core/geometry.ts';
import type { Snapshot } from '../core/perceive/snapshot.ts';
import type { RunRecord } from '../core/run/record.ts';
import { chanceOf, describeChoice, stepEvent } from '../core/run/step-event.ts';
import type { DeciderName } from '../core/settings.ts';
import type { Host } from '../host/host.ts';
import type { ReplayedTurn, RunDetail, RunRow, Sight, TurnDetail } from '../preload/records.ts';

/** Enough to find last month's run, and few enough to list at once. */
const MAX_LISTED = 1000;

export function sightOf(snapshot: Snapshot, png: Uint8Array | null): Sight {
  const { app, window: title, ocr, ocrRegions } = snapshot;
  const bounds = snapshot.target?.bounds ?? null;
  const items = snapshot.items
    .filter((item) => bounds && area(item.bounds) > 0 && intersection(item.bounds, bounds))
    .map(({ id, role, label, value, source, bounds }) => ({ id, role, label, value, source, bounds }));
  const picture = png && `data:image/png;base64,${Buffer.from(png).toString('base64')}`;
  return { app, title, bounds, picture, items, ocr, ocrRegions };
}

/** Run folders, as the history window shows them. */
export class History {
  readonly #host: Host;
  /** The inspector asks for one step after another of the same run, which is read once. */
  #opened: { id: string; record: RunRecord } | null = null;

  constructor(host: Host) {
    this.#host = host;
  }

  async list(limit = MAX_LISTED): Promise<RunRow[]> {
    return (await this.#host.runs.list(limit)).map(({ id, ...run }) => {
      if (!('header' in run)) return { id, goal: id, app: '', startedAt: null, outcome: 'damaged', steps: 0, usd: 0 };
      const { goal, app, startedAt, end } = run.header;
      return {
        id,
        goal,
        app,
        startedAt,
        outcome: end?.outcome ?? 'unfinished',
        steps: end?.steps ?? 0,
        usd: end?.usd ?? 0,
      };
    });
  }

  async read(id: string): Promise<RunDetail> {
    this.forget();
    const { header, turns } = await this.#open(id);
    return {
      floor: header.floor,
      reason: header.end?.reason ?? null,
      answer: header.end?.answer ?? null,
      turns: turns.map(({ step, snapshot, decision, made }) => ({
        text: describeChoice(made?.choice ?? decision.options[0].choice),
        confidence: chanceOf(made?.choice ?? decision.options[0].choice, decision),
        step: made
          ? { ...stepEvent({ step, snapshot, decision, ...made }), ...(made.pickedByUser && { decidedBy: 'user' }) }
          : null,
      })),
    };
  }

  async turn(id: string, index: number): Promise<TurnDetail> {
    const { header, turns } = await this.#open(id);
    const turn = turns[index];
    if (!turn) throw new Fault('usage', 'That step is not in the record.');
    const { reason, confidenceKind, options, calls } = turn.decision;
    const { choice } = turn.made ?? options[0];
    return {
      sight: sightOf(turn.snapshot, turn.picture ? await this.#host.runs.picture(id, turn.picture) : null),
      target: choice.kind === 'move' ? choice.move.item?.id : undefined,
      reason,
      confidenceKind,
      options: options.map(({ choice }) => ({ text: describeChoice(choice), p: chanceOf(choice, turn.decision) })),
      calls: turn === turns.at(-1) ? [...calls, ...(header.end?.calls ?? [])] : calls,
    };
  }

  async replay(id: string, decider: DeciderName): Promise<ReplayedTurn[]> {
    const turns: ReplayedTurn[] = [];
    await this.#host.replay(this.#host.runs.pathOf(id), { decider }, (event) => {
      if (event.type !== 'end' && event.type !== 'plan')
        turns.push({ text: event.text, confidence: event.confidence, same: event.same });
    });
    return turns;
  }

  /** Lets go of the run that was last opened. */
  forget(): void {
    this.#opened = null;
  }

  async #open(id: string): Promise<RunRecord> {
    if (this.#opened?.id === id) return this.#opened.record;
    const record = await this.#host.runs.open(id);
    this.#opened = { id, record };
    return record;
  }
}
