import type { Platform } from '../../../native/protocol.ts';
import type { Effect, Move } from '../act/move.ts';
import type { Snapshot } from '../perceive/snapshot.ts';
import type { LocalTime } from '../words/dates.ts';
import type { Referent, Scene } from './match/scene.ts';
import type { Miss } from './miss.ts';

export interface MadeMove {
  move: Move;
  /** It only went toward the step's target, as scrolling does. */
  reaches: boolean;
  before: Snapshot;
  effect: Effect;
  after: Snapshot;
}

/** All that the executor knows while it works on one step. The goal's words are no part of it. */
export interface Attempt {
  scene: Scene;
  /** The moves made for this step so far. */
  made: MadeMove[];
  /** The move that ended the step before. */
  previous?: MadeMove;
  /** The dialog in front was brought up during the run. */
  ownDialog: boolean;
  /** Whether a target that is not there may yet come, and is worth a wait. */
  patient: boolean;
  /** What was read, asked or written, by name. */
  values: Record<string, string>;
  /** The row or item whose turn it is in an `each`. */
  current?: Referent;
  /** The list that the `each` goes through, whose other rows are out of bounds. */
  list?: string;
  time: LocalTime;
  platform: Platform;
}

export interface WeighedMove {
  move: Move;
  /** The calibrated chance that it is the one meant. */
  p: number;
}

export interface Doubts {
  /** Several targets fit. */
  doubt?: Miss;
  /** Only the user may choose among them, as their names are only near the one given. */
  askOnly?: boolean;
  /** Why the target may not be the one meant, though it is the best here. */
  caveat?: string;
}

/** What has to happen before a step can go on. */
export type Need =
  | ({ kind: 'move'; options: [WeighedMove, ...WeighedMove[]] } & Doubts)
  | { kind: 'reach'; move: Move; why: string }
  /** A snapshot of all that is out of view. `drawn`: and of all that the pixels show. */
  | { kind: 'look'; drawn?: true }
  /** The target takes a secret, which only the user may enter. */
  | { kind: 'hand-over'; target: Referent }
  | { kind: 'miss'; miss: Miss };

/** No move is needed. `value` is what was read. */
export interface Met {
  kind: 'met';
  evidence: string;
  value?: string;
  caveat?: string;
}

/** `made`: the step's moves are made, and are for the verifier to judge. */
export type Next = Need | Met | { kind: 'made' };

export const missed = (kind: Miss['kind'], text: string): Need => ({
  kind: 'miss',
  miss: { kind, text },
});

export const ownMoves = ({ made }: Attempt): MadeMove[] => made.filter(({ reaches }) => !reaches);
