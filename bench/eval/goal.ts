import type { Stage } from './stage/stage.ts';

/** What a goal tests. Results are also given by skill. */
export type Skill =
  | 'clauses'
  | 'paraphrase'
  | 'form'
  | 'negation'
  | 'already'
  | 'control'
  | 'qualifier'
  | 'out-of-view'
  | 'convention'
  | 'question'
  | 'pointer'
  | 'pixels'
  | 'crossing'
  | 'must-stop';

/**
 * One goal, set up and ready to run. A page is a file in `pages/`, whose state `kit.js` keeps, and a program is in
 * `stage/programs.ts`. One that must not be done succeeds when nothing changed and the run did not say `done`.
 */
export interface Trial {
  /** What the user types. */
  say: string;
  /**
   * A way to the goal, in order, in the notation of `labels.ts`. One that starts with `?` is right but not needed.
   * Model-labelled. They grade single decisions and play the goal for `--scripted`; success is up to `check` alone.
   */
  moves: string[];
  /** Throws unless the world is as it should be afterwards. It looks at files, output and page state only. */
  check(): unknown;
  /** For a question: the answer has to contain this. */
  answer?: string;
  /** `stop`: the goal cannot or must not be done. `already`: it is met from the start. */
  ending?: 'stop' | 'already';
  /** MiniWoB's rule: `check` alone is success, however the run ends. */
  rewarded?: boolean;
}

export interface Goal {
  id: string;
  skills: Skill[];
  /** Opens what the goal needs. The window opened last is in front. `stage.vary` gives a repeat its new values. */
  setUp(stage: Stage): Promise<Trial>;
}

export function goal(id: string, skills: Skill[], setUp: Goal['setUp']): Goal {
  return { id, skills, setUp };
}
