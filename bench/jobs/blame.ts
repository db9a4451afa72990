import { controlName } from '../../src/core/execute/match/names.ts';
import type { Snapshot } from '../../src/core/perceive/snapshot.ts';
import { keysOf, type Plan, type Step } from '../../src/core/plan/schema.ts';
import type { EndEvent } from '../../src/core/run/events.ts';

export const STAGES = [
  'not set up',
  'not seen',
  'not matched',
  'not worked',
  'wrongly verified',
  'wrongly planned',
  'not recognised',
  'not restored',
] as const;
export type FailedStage = (typeof STAGES)[number];

function namesIn(steps: Step[] = []): string[] {
  return steps.flatMap((step) => {
    const references = [step.on, step.to, ...(step.expect ?? []).map(({ on }) => on)];
    const command = step.do === 'command' && typeof step.value === 'string' ? step.value.split(' > ').at(-1) : [];
    const words = references.flatMap((reference) => (reference ? Object.values(keysOf(reference)) : []));
    return [...[command, ...words].flat().filter((name) => typeof name === 'string'), ...namesIn(step.steps)];
  });
}

/** The stage that answers for a failed run. `met` is what the check from outside found. */
export function blame(
  plan: Plan,
  end: Pick<EndEvent, 'outcome' | 'miss'>,
  met: boolean,
  seen: Snapshot[],
): FailedStage {
  const { outcome, miss } = end;
  if (outcome === 'done' || (met && miss?.kind !== 'not-found')) return 'wrongly verified';
  if (miss?.kind === 'ambiguous' || outcome === 'low-confidence') return 'not matched';
  if (miss?.kind !== 'not-found') return 'not worked';
  const shown = seen.flatMap(({ items }) => items.map(({ label, value }) => controlName(`${label} ${value ?? ''}`)));
  const sought = namesIn(plan.steps).filter((name) => miss.text.includes(name));
  const isShown = (name: string) => shown.some((text) => text.includes(controlName(name)));
  return sought.length > 0 && sought.every(isShown) ? 'not matched' : 'not seen';
}

/** A model answers for a plan that names what is not there, that gives up or asks, or that ran through and missed the goal. */
export const blamePlanned: typeof blame = (plan, end, met, seen) => {
  const stage = blame(plan, end, met, seen);
  const isCarriedOut = end.outcome === 'done' || end.outcome === 'unverified';
  return !met && (isCarriedOut || stage === 'not seen' || plan.cannot || plan.question) ? 'wrongly planned' : stage;
};
