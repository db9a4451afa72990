import type { Move } from '../../act/move.ts';
import type { Scene } from '../../execute/match/scene.ts';
import type { Item } from '../../perceive/snapshot.ts';
import type { Value } from '../../plan/schema.ts';
import type { Choice, Situation } from '../decision.ts';
import type { Features, Weights } from './ground/features.ts';
import type { Meaning } from './ground/meaning.ts';
import type { ClauseProgress, Ledger } from './progress/ledger.ts';
import type { Clause } from './read/clause.ts';

/** One moment of a run, as every stage sees it. */
export interface RunView {
  situation: Situation;
  scene: Scene;
  /** The goal's clauses, then those of the guidance. */
  clauses: Clause[];
  ledger: Ledger;
  weights: Weights;
  /** Null until the words have failed to settle it. */
  meaning: Meaning | null;
}

/** One clause at that moment. */
export interface Task extends RunView {
  index: number;
  clause: Clause;
  soFar: ClauseProgress;
}

/** What a proposal does for its clause, once its effect is seen. */
export interface Achievement {
  /** The words of the goal that it accounts for. */
  spends?: number[];
  /** It carries out the clause's verb. */
  acts?: boolean;
  /** It selects or opens the thing that the verb is to act on. */
  picks?: boolean;
  /** One of a fixed series of moves, such as a sum's keys. */
  advances?: boolean;
  /** It may rightly be made again on another screen, as `Next` may. */
  recurs?: boolean;
  /** It leaves a value in a control, which may still have to be committed. */
  fills?: Item;
  /** It hands over what was filled in. */
  commits?: boolean;
  /** It hands it over only as far as the next page, so the last button is still owed. */
  midway?: boolean;
  /** One of several like moves: the key of its row or item, and how many are left after it. */
  repeats?: { key: string; left: number };
  /** It works without changing anything that can be seen, as copying does. */
  quiet?: boolean;
  /** Nothing of the clause is left to do. */
  closes?: boolean;
  /** A value read from the screen, for later clauses or as the answer. */
  reads?: string;
  /** What it reads is the answer, though the clause is no question. */
  tells?: boolean;
  /** What it reads, as a count that the executor can make over the whole list. */
  counted?: Value;
  /** Why what it reads may be wrong. */
  caveat?: string;
}

/** A way to get on with a clause. */
export interface Proposal {
  clause: number;
  /** Null when the screen already shows it done. */
  move: Move | null;
  /** In place of a move. */
  instead?: Extract<Choice, { kind: 'ask' | 'hand-over' }>;
  as: 'goal' | 'search';
  features: Features;
  /** Log odds against `none`. */
  score: number;
  /** Proposals that claim the same word are rivals; others can both be right. */
  claims: number[];
  /** Proposals with the same key do the same thing. */
  key: string;
  /** The clause means one row, and another fits its words just as well. */
  ambiguous?: boolean;
  achieves: Achievement;
}
