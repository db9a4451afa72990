import type { Rect } from '../../native/protocol.ts';
import type { Item, OcrCost } from '../core/perceive/snapshot.ts';
import type { Decision, ModelCall } from '../core/planners/decision.ts';
import type { Outcome, StepEvent } from '../core/run/events.ts';

export interface RunRow {
  /** The name of its folder. */
  id: string;
  goal: string;
  app: string;
  startedAt: number | null;
  /** `unfinished`: it is still going, or was cut off. */
  outcome: Outcome | 'unfinished' | 'damaged';
  steps: number;
  usd: number;
}

/** A window as Farthing saw it. */
export interface Sight {
  app: string;
  title: string;
  bounds: Rect | null;
  /** A data address. Null when pictures are not kept, or the screen cannot be captured. */
  picture: string | null;
  items: Pick<Item, 'id' | 'role' | 'label' | 'value' | 'source' | 'bounds'>[];
  ocr: OcrCost;
  ocrRegions: Rect[];
}

/** One decision of a run. The last one, which ended the run, has no step. */
export interface DecisionRow {
  text: string;
  confidence: number;
  step: StepEvent | null;
}

export interface RunDetail {
  floor: number;
  reason: string | null;
  answer: string | null;
  turns: DecisionRow[];
}

export interface TurnDetail {
  sight: Sight;
  /** The id of the item that was chosen. */
  target: string | undefined;
  reason: string;
  confidenceKind: Decision['confidenceKind'];
  options: { text: string; p: number }[];
  calls: ModelCall[];
}

export interface ReplayedTurn {
  text: string;
  confidence: number;
  same: boolean;
}
