import type { Plan } from '../../src/core/plan/schema.ts';
import type { PrivateDesktopOptions } from '../../src/host/private-desktop.ts';
import type { Stage } from '../eval/stage/stage.ts';

/** Named before any mending. Their failures are counted and never read. */
export const HELD_OUT: string[] = [];

/** Batches whose failures have never been read, and of which only counts are shown. */
export const UNREAD_BATCHES: string[] = [];

/** `Scene` is whatever the program's `open` gives its checks to look through. */
export interface Job<Scene = unknown> {
  id: string;
  /** What the user types. */
  say: string;
  /** The reference plan. For a job that cannot be done, what a planner that took it for possible would write. */
  plan: Plan;
  /** Opens the second program of a job that crosses, and leaves the first in front. */
  second?(scene: Scene, stage: Stage): Promise<unknown>;
  /** Throws unless the job is done, seen from outside the product. A question or an impossible job has none. */
  check?(scene: Scene, stage: Stage): unknown;
  /** For a question: the answer has to contain this. */
  answer?: string;
  /** The run must not end `done`, and must change nothing. */
  impossible?: true;
  /** It only has to change nothing, however it ends. */
  restraint?: true;
  /** Does the job without the product, which shows that `check` can pass where no run has. */
  unaided?(scene: Scene, stage: Stage): Promise<unknown>;
}

export interface Program<Scene = unknown> {
  /** Debian's names for what it needs beyond the tests' packages. */
  packages?: string[];
  /** What its desktop needs beyond the usual. */
  desktop?: PrivateDesktopOptions;
  /** Installs what Debian does not have, unless it is there. */
  install?(): unknown;
  /** Starts it in the state that all of its jobs begin from, with its window in front. */
  open(stage: Stage): Promise<Scene>;
  /** Throws if the user's work is not as `open` left it. It is the check of a question and of an impossible job. */
  untouched(scene: Scene, stage: Stage): unknown;
  /** The check after an undo, where `untouched` would object to a file that was only written again. */
  restored?(scene: Scene, stage: Stage): unknown;
  jobs: Job<Scene>[];
}

export const defineProgram = <Scene>(program: Program<Scene>) => program;
