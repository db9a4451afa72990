import { moveKey } from '../act/move.ts';
import { Fault } from '../errors.ts';
import type { Choice, Decision } from '../planners/decision.ts';
import type { Clock, Progress } from '../ports.ts';
import { maskQuotations } from '../secrets/boundary.ts';
import type { Secrets } from '../secrets/secrets.ts';
import { maskSnapshot } from '../secrets/snapshot.ts';
import type { Decided, Decider } from './decider.ts';
import type { EndEvent, Outcome, PlanEvent, StepEvent } from './events.ts';
import { count } from './format.ts';
import { type RecordedDecision, type RunRecord, situationAt } from './record.ts';
import { costOf, describeChoice, plannedLayer, stepEvent, timingsOf } from './step-event.ts';

interface Comparison {
  /** Whether the decider chose as the record did. */
  same: boolean;
  /** What the record chose, and with what confidence. */
  recorded: { text: string; confidence: number; decidedBy: Decision['decidedBy'] };
}

export type ReplayEvent =
  | PlanEvent
  | (StepEvent & Comparison)
  /** A decision that is not a move: done, none, a question. */
  | ({ type: 'verdict'; step: number; text: string; confidence: number; reason: string } & Comparison)
  | (EndEvent & { differences: number });

/** Format 1 kept the screen as it was, and a replay prints it and may send it to a model. Later records are masked. */
export function maskRecord(record: RunRecord, secrets: Secrets): RunRecord {
  if (record.header.format > 1) return record;
  const goal = secrets.maskWords(record.header.goal);
  const turns = record.turns.map(({ snapshot, arrived, ...rest }) => ({
    snapshot: maskSnapshot(snapshot, secrets),
    arrived: arrived && maskSnapshot(arrived, secrets),
    ...maskQuotations(rest, secrets),
  }));
  return { ...record, header: { ...record.header, goal }, turns };
}

function keyOf(choice: Choice): string {
  return choice.kind === 'move' ? moveKey(choice.move) : describeChoice(choice);
}

function eventOf(
  turn: RecordedDecision,
  decision: Decision,
  decideMs: number,
): Exclude<ReplayEvent, { type: 'end' | 'plan' }> {
  const { choice } = decision.options[0];
  const before = turn.decision.options[0].choice;
  const { confidence, decidedBy } = turn.decision;
  const comparison = {
    same: keyOf(choice) === keyOf(before),
    recorded: { text: describeChoice(before), confidence, decidedBy },
  };
  const { step, snapshot } = turn;
  if (choice.kind !== 'move') {
    const { confidence, reason } = decision;
    return { type: 'verdict', step, text: describeChoice(choice), confidence, reason, ...comparison };
  }
  const made = turn.made && keyOf(turn.made.choice) === keyOf(choice) ? turn.made : undefined;
  const ms = timingsOf({ perceive: 0, decide: decideMs, act: 0, settle: 0 });
  const layer = made?.layer ?? plannedLayer(choice.move);
  return { ...stepEvent({ step, snapshot, decision, choice, effect: made?.effect ?? null, layer, ms }), ...comparison };
}

/** How a run would have ended on a decision that the record does not go on from. */
function outcomeOf({ options: [{ choice }], confidence }: Decision, floor: number): Outcome {
  if (choice.kind === 'none' || choice.kind === 'look') return 'none';
  if (confidence < floor) return 'low-confidence';
  if (choice.kind === 'move') return 'preview';
  return choice.kind === 'done' || choice.kind === 'unverified' ? choice.kind : 'needs-user';
}

/**
 * Decides again at each recorded turn, from the record alone, and tells where the choice differs. With no decider, it
 * goes through the decisions as they were made, which is all that a run from before plans allows.
 */
export async function replay(
  record: RunRecord,
  { decider, clock, step }: { decider: Decider | null; clock: Clock; step?: number },
  emit: (event: ReplayEvent) => void,
  progress: Progress,
): Promise<Extract<ReplayEvent, { type: 'end' }>> {
  const turns = record.turns.filter((turn) => step === undefined || turn.step === step);
  if (turns.length === 0 && step !== undefined) {
    const last = record.turns.at(-1)?.step;
    throw new Fault('usage', `That run has no step ${step}: ${last ? `choose from 1 to ${last}` : 'it has none'}.`);
  }

  let usd = 0;
  let steps = 0;
  let last: Decided | undefined;
  // One step alone starts from the course that the record gives it. After a difference, the planners start afresh.
  let course = record.turns[record.turns.indexOf(turns[0] as RecordedDecision) - 1]?.decision.course;
  const differing: number[] = [];
  for (const turn of turns) {
    const start = clock.now();
    const situation = situationAt(record, turn);
    course = turn.decision.resumed ?? course;
    last = decider ? await decider.decide(situation, course, progress) : { ...turn.decision, calls: [] };
    // There is no more to be seen than the run saw.
    if (decider && last.options[0].choice.kind === 'look')
      last = await decider.decide({ ...situation, snapshot: { ...turn.snapshot, reach: 'all' } }, course, progress);
    for (const plan of last.plans ?? []) emit(plan);
    const event = eventOf(turn, last, clock.now() - start);
    usd += costOf(last);
    if (event.type === 'step') steps++;
    course = event.same ? last.course : undefined;
    if (!event.same) differing.push(turn.step);
    emit(event);
  }

  const { header, folder } = record;
  const recorded = step === undefined && differing.length === 0 ? (header.end?.outcome ?? 'aborted') : null;
  const choice = last?.options[0].choice;
  const verdict = !decider
    ? `It was recorded before plans, so its ${count(turns.length, 'decision')} are shown as they were made.`
    : differing.length === 0
      ? `It decides the same in ${count(turns.length, 'decision')}.`
      : `It differs in ${differing.length} of ${count(turns.length, 'decision')}, at step ${differing.join(', ')}.`;
  const end = {
    type: 'end' as const,
    outcome: recorded ?? (last ? outcomeOf(last, header.floor) : 'aborted'),
    reason: header.end ? verdict : `${verdict} The record has no end: the run was cut off.`,
    steps,
    usd,
    answer: choice && 'answer' in choice ? choice.answer : null,
    run: folder,
    differences: differing.length,
  };
  emit(end);
  return end;
}
