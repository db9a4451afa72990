import { Fault } from '../core/errors.ts';
import { stepForPeople } from '../core/plan/for-people.ts';
import type { Demonstration } from '../core/planners/demonstration/demonstration.ts';
import type { Progress } from '../core/ports.ts';
import type { Taught } from '../core/run/taught.ts';
import { Teaching, type TeachingParts } from '../core/run/teaching.ts';
import type { Secrets } from '../core/secrets/secrets.ts';

export interface Showing {
  /** With its secrets masked. */
  readonly goal: string;
  /** The user is through. */
  finish(): void;
  /** Rejects with a `Fault` when nothing can be made of it. It is not saved. */
  readonly taught: Promise<Taught>;
}

export interface Lesson {
  /** With its secrets masked. */
  goal: string;
  secrets: Secrets;
  /** Told the steps so far, in words, whenever they change. */
  onSteps?(steps: string[]): void;
}

/** Resolves once it is recording. */
export async function startShowing(parts: TeachingParts, lesson: Lesson, progress: Progress): Promise<Showing> {
  const { goal, secrets, onSteps } = lesson;
  const { stepsSoFar, taughtBy } = await import('../core/run/taught.ts');
  const teaching = new Teaching(parts, progress);
  const { locale, timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const { frames, inputs } = teaching;
  const { platform } = parts.desktop;
  const shown: Demonstration = { goal, frames, inputs, platform, now: Math.round(parts.clock.now()), locale, timeZone };
  let told = '';
  const heard = () => {
    const steps = onSteps && inputs.length > 0 ? stepsSoFar(shown).map((step) => stepForPeople(step, platform)) : [];
    if (steps.join() !== told) onSteps?.(steps.map((text) => secrets.maskQuoting(text)));
    told = steps.join();
  };
  await teaching.start().catch(async (error) => {
    await teaching.stop();
    throw error instanceof Fault ? error : new Fault('not-ready', `Your input cannot be recorded. ${error.message}`);
  });
  const taught = teaching.watch(heard).finally(() => teaching.stop());
  return { goal, finish: () => teaching.finish(), taught: taught.then(() => taughtBy(shown, secrets)) };
}
