import { create } from 'zustand';
import type { Mode } from '../../preload/live-run.ts';
import { type AppState, PRACTICE_GOALS } from '../../preload/state.ts';

export interface Suggestion {
  kind: 'recent' | 'routine' | 'example' | 'practice';
  goal: string;
  label: string;
}

/** The goal being written. */
export interface Draft {
  typed: string;
  /** The suggestion that the arrow keys are on, which stands in the box in place of what was typed. */
  chosen: Suggestion | null;
  mode: Mode;
  /** Null leaves it to the window that was in front. */
  window: number | null;
  /** Counts the times that the panel was called up, each of which puts the cursor in the box. */
  openings: number;
  /** `null` until the user has either asked for the permission cards or put them aside. */
  showPermissions: boolean | null;
}

export const useDraft = create<Draft>(() => ({
  typed: '',
  chosen: null,
  mode: 'go',
  window: null,
  openings: 0,
  showPermissions: null,
}));

/** More would push the panel over the window that it is to work on. */
const MAX_OF_A_KIND = 4;
const EXAMPLES = ['Work out 128 × 46 in the calculator', 'Type "Back at three" and save it as note.txt'];

export function suggestionsFor(
  typed: string,
  { recent, routines }: Pick<AppState, 'recent' | 'routines'>,
): Suggestion[] {
  const words = typed.toLowerCase().split(/\s+/).filter(Boolean);
  const fitting = (list: Suggestion[]) =>
    list
      .filter(({ goal, label }) => words.every((word) => `${label} ${goal}`.toLowerCase().includes(word)))
      .slice(0, MAX_OF_A_KIND);
  if (recent.length + routines.length === 0) {
    const practice: Suggestion = {
      kind: 'practice',
      goal: PRACTICE_GOALS[0],
      label: 'Try a goal on a practice window',
    };
    const examples = EXAMPLES.map((goal): Suggestion => ({ kind: 'example', goal, label: goal }));
    return words.length > 0 ? [] : [practice, ...examples];
  }
  const named = new Set(routines.filter(({ name }) => name).map(({ goal }) => goal));
  const past = fitting(
    recent.filter((goal) => !named.has(goal)).map((goal) => ({ kind: 'recent', goal, label: goal })),
  );
  const learned = routines
    .filter(({ goal }) => !past.some((entry) => entry.goal === goal))
    .toSorted((a, b) => Number(b.name !== null) - Number(a.name !== null))
    .map(({ goal, name }): Suggestion => ({ kind: 'routine', goal, label: name ?? goal }));
  return [...past, ...fitting(learned)];
}

export function indexOf(list: Suggestion[], chosen: Suggestion | null): number {
  return list.findIndex(
    ({ kind, goal, label }) => kind === chosen?.kind && goal === chosen.goal && label === chosen.label,
  );
}

/** One step along the list. Past either end lies what was typed. */
export function stepThrough(list: Suggestion[], chosen: Suggestion | null, by: 1 | -1): Suggestion | null {
  const places = list.length + 1;
  return list[((indexOf(list, chosen) + 1 + by + places) % places) - 1] ?? null;
}
