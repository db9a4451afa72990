/** A plan that a model wrote can be a misreading, so it has to bring its own proof that the goal is met. */

import type { Attempt } from '../execute/attempt.ts';
import { isButton } from '../execute/match/buttons.ts';
import { placesOf } from '../execute/match/names.ts';
import { sceneOf } from '../execute/match/scene.ts';
import { Unworkable } from '../execute/miss.ts';
import type { Snapshot } from '../perceive/snapshot.ts';
import { type Check, keysOf, type Plan, type Step, type Value } from '../plan/schema.ts';
import { firstFailure } from './checks.ts';

/** Where a run stands as the plan is made. */
export interface Outset extends Pick<Attempt, 'time' | 'platform'> {
  snapshot: Snapshot;
  /** The screen before the run's first step, if it has made one. */
  untouched?: Snapshot;
}

export const NO_CHECK = "the model's plan has no check of the goal's own result";

/** These change nothing where their result is already so. */
const LEAVES_ALONE = /^(?:set|select|open|read|wait|ask|scroll)$/;

function holdOn(checks: Check[], snapshot: Snapshot, { time, platform }: Outset): boolean {
  const attempt = { scene: sceneOf(snapshot), made: [], ownDialog: false, patient: false, values: {}, time, platform };
  try {
    return !firstFailure(checks, attempt);
  } catch (error) {
    // It compares with something that the run reads.
    if (error instanceof Unworkable) return false;
    throw error;
  }
}

/** It only confirms, saves, closes or changes windows. */
function windsUp({ do: action, on = '', value, if: provided }: Step): boolean {
  const name = action === 'press' ? keysOf(on).name : action === 'command' || action === 'key' ? value : undefined;
  const label = typeof name === 'string' ? (name.split(' > ').at(-1) ?? '') : '';
  const ends = (['keep', 'send', 'affirm', 'dismiss'] as const).some((purpose) =>
    isButton({ label, hints: [] }, purpose),
  );
  return ends || action === 'open' || provided !== undefined || /^(?:Mod\+s|Escape|Enter|Tab|Copy)$/i.test(label);
}

/** A step that is skipped is not checked. */
const sureChecksOf = (step: Step) => (step.if ? [] : (step.expect ?? []));

/** A title that is as it was shows at most that something was saved. */
const isOfTitle = ({ on }: Check) => keysOf(on).role === 'window';

/** A program's mark of unsaved work shows that something changed, and not what. */
const isOfMark = (check: Check) =>
  isOfTitle(check) && /[*•]|\b(?:modified|edited|unsaved)\b/i.test(JSON.stringify([check.contains, check.equals]));

/** Checks that held before anything was done say nothing of what was done. */
function checksResult({ steps = [], expect = [] }: Plan, outset: Outset): boolean {
  const { snapshot, untouched } = outset;
  // Saving often comes after the step that shows the result. What came up on the way to that step is none.
  const lastWork = Math.max(
    0,
    steps.findLastIndex((step) => !windsUp(step)),
  );
  const earlier = steps.slice(lastWork, -1).flatMap(sureChecksOf);
  const checks = [
    ...expect,
    ...steps.slice(-1).flatMap(sureChecksOf),
    ...earlier.filter(({ on }) => keysOf(on).role !== 'dialog'),
  ].filter((one) => !isOfTitle(one) || !(isOfMark(one) || holdOn([one], untouched ?? snapshot, outset)));
  // A repair that only swaps the checks may name whatever is new on the screen.
  if (checks.length === 0 || (untouched && steps.length === 0)) return false;
  const acts = untouched !== undefined || steps.some((step) => !step.if && !LEAVES_ALONE.test(step.do));
  return !acts || [snapshot, untouched].some((screen) => screen && !holdOn(checks, screen, outset));
}

function isShown(answer: string, { window, items }: Snapshot): boolean {
  const lines = [window, ...items.map(({ label, value }) => `${label} ${value ?? ''}`)];
  return lines.some((line) => placesOf(answer, line).length > 0);
}

const wordsSought = ({ on, is, equals, contains }: Check) =>
  is === 'absent' ? [] : [keysOf(on).text, equals, contains].filter((words) => typeof words === 'string');

const isRead = (value: Value) => /"(?:from|count|sum)":/.test(JSON.stringify(value));

/** Why following the plan would not show that the goal is met, each as a clause. An answer is the result only if `isAsked`. */
export function gapsInProof(plan: Plan, outset: Outset, isAsked: boolean): string[] {
  const { answer, steps = [], expect = [] } = plan;
  const ofResult = checksResult(plan, outset) ? [] : [NO_CHECK];
  if (answer === undefined) return ofResult;
  if (!isRead(answer)) {
    const sought = [...expect, ...steps.flatMap((step) => step.expect ?? [])].flatMap(wordsSought);
    const isBorneOut = (words: string) =>
      isShown(words, outset.snapshot) || sought.some((checked) => placesOf(words, checked).length > 0);
    if (typeof answer !== 'string' || !isBorneOut(answer))
      return ["the answer is the model's own word, which the screen does not show"];
    return isAsked && steps.length === 0 ? [] : ofResult;
  }
  if (!isAsked) return ofResult;
  // On a screen that the model has not seen, only a caption or a column says that what is read is what it had in mind.
  const isCaptioned = ({ on = {} }: Step) => (keysOf(on).name ?? keysOf(on).column) !== undefined;
  const reads = steps.filter((step) => step.do === 'read');
  const isSeen = steps.every((step) => /^(?:read|scroll)$/.test(step.do));
  return isSeen || (reads.length > 0 && reads.every(isCaptioned)) ? [] : [NO_CHECK];
}
