import type { FaultKind } from '../core/errors.ts';
import { routineInWords } from '../core/planners/routine/in-words.ts';
import type { Routine } from '../core/planners/routine/routine.ts';
import type { EndEvent, PlanEvent, StepEvent } from '../core/run/events.ts';
import { count, describeMs, describeOcr, describeUsd } from '../core/run/format.ts';

export const EXIT: Record<FaultKind | 'ok', number> = { ok: 0, refused: 1, usage: 2, 'not-ready': 3 };

/** Text from a screen must not move the cursor, recolour the terminal or reorder what the user is asked to allow. */
export function plain(text: string): string {
  return text.replace(/[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069]/gu, ' ');
}

/** For a command that the user will paste. */
export function shellWord(text: string): string {
  return /^[\w./:=,@%+-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

export function print(text: string): void {
  process.stdout.write(`${plain(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value)}\n`);
}

export function tell(text: string): void {
  process.stderr.write(`${plain(text)}\n`);
}

export function describePlan({ by, confidence, text }: PlanEvent): string {
  return `plan (${confidence.toFixed(2)} ${by}): ${text}`;
}

export function describeRoutine(routine: Routine): string {
  const { phrases, steps, checks } = routineInWords(routine, process.platform === 'darwin' ? 'darwin' : 'linux');
  return [
    phrases.join('\nor: '),
    ...steps.map((step, at) => `  ${at + 1}. ${step}`),
    ...checks.map((check) => `  then check that ${check}`),
  ].join('\n');
}

export function describeStep(step: StepEvent): string {
  const facts = [
    `${step.confidence.toFixed(2)} ${step.decidedBy}`,
    step.layer,
    describeOcr(step.ocr),
    describeMs(step.ms.total),
    describeUsd(step.usd),
  ];
  const effect = step.reason ?? (step.changes.join('; ') || step.effect);
  const lines = [`${step.step}. ${step.text}`, facts.join(' · ')];
  if (step.note) lines.push(step.note);
  if (step.effect) lines.push(`→ ${step.effect === 'refused' ? 'refused: ' : ''}${effect}`);
  return lines.join('\n   ');
}

export function describeEnd({ outcome, reason, answer, steps, usd, run }: EndEvent): string {
  const lines = [`${outcome}: ${reason}`];
  if (answer !== null) lines.push(`answer: ${answer}`);
  return [...lines, `${count(steps, 'step')}, ${describeUsd(usd)}, recorded in ${run}`].join('\n');
}

export function exitCodeOf({ outcome, notReady }: EndEvent): number {
  if (outcome === 'done' || outcome === 'preview') return EXIT.ok;
  return notReady ? EXIT['not-ready'] : EXIT.refused;
}
