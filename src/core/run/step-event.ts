import { describeMove, type Effect, type Layer, type Move } from '../act/move.ts';
import type { Snapshot } from '../perceive/snapshot.ts';
import type { Choice, Decision } from '../planners/decision.ts';
import type { StepEvent, Timings } from './events.ts';

const RUNNERS_UP = 3;

export function describeChoice(choice: Choice): string {
  switch (choice.kind) {
    case 'move':
      return describeMove(choice.move);
    case 'done':
    case 'unverified':
      return choice.answer === null ? choice.kind : `${choice.kind}: ${choice.answer}`;
    case 'none':
      return 'nothing here helps';
    case 'look':
      return 'look beyond the view';
    case 'ask':
      return `ask: ${choice.question}`;
    case 'hand-over':
      return 'hand over to the user';
  }
}

/** The one figure that is shown for a choice, wherever it is: the decision's confidence for its first, and the rest in step with that. */
export function chanceOf(choice: Choice, { options, confidence }: Pick<Decision, 'options' | 'confidence'>): number {
  const [first] = options;
  const own = options.find(
    (option) => option.choice === choice || JSON.stringify(option.choice) === JSON.stringify(choice),
  );
  if (!own || own === first) return roundTo(confidence, 3);
  return roundTo(own.p * Math.min(confidence / first.p, (1 - confidence) / (1 - first.p)), 3);
}

export function costOf({ calls }: Pick<Decision, 'calls'>): number {
  return calls.reduce((sum, call) => sum + call.usd, 0);
}

/** The layer that a move would use, for one that is not made. */
export function plannedLayer({ verb, item }: Move): Layer {
  if (verb === 'script') return 'script';
  return item?.source === 'ocr' || item?.source === 'vision' ? item.source : 'ax';
}

export function roundTo(value: number, places: number): number {
  return Number(value.toFixed(places));
}

export function timingsOf(parts: Omit<Timings, 'total'>): Timings {
  const perceive = Math.round(parts.perceive);
  const decide = Math.round(parts.decide);
  const act = Math.round(parts.act);
  const settle = Math.round(parts.settle);
  return { perceive, decide, act, settle, total: perceive + decide + act + settle };
}

export interface StepFacts {
  step: number;
  snapshot: Snapshot;
  decision: Decision;
  choice: Extract<Choice, { kind: 'move' }>;
  effect: Effect | null;
  layer: Layer;
  ms: Timings;
}

export function stepEvent({ step, snapshot, decision, choice, effect, layer, ms }: StepFacts): StepEvent {
  const { verb, item, value } = choice.move;
  const { seconds, fraction, rects } = snapshot.ocr;
  return {
    type: 'step',
    step,
    verb,
    target: item && { id: item.id, role: item.role, label: item.label, source: item.source },
    value,
    layer,
    decidedBy: decision.decidedBy,
    confidence: chanceOf(choice, decision),
    effect: effect?.effect ?? null,
    usd: costOf(decision),
    ocr: { seconds: roundTo(seconds, 3), fraction: roundTo(fraction, 4), rects },
    ms,
    text: describeMove(choice.move),
    changes: effect?.changes ?? [],
    reason: effect?.reason,
    note: choice.reaches ? decision.reason : undefined,
    runnersUp: decision.options
      .filter((option) => option.choice !== choice)
      .slice(0, RUNNERS_UP)
      .map((option) => ({ text: describeChoice(option.choice), p: chanceOf(option.choice, decision) })),
    ocrMap: snapshot.target && { window: snapshot.target.bounds, regions: snapshot.ocrRegions },
  };
}
