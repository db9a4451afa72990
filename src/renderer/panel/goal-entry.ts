import { create } from 'zustand';
import { windowNamedBy } from '../../core/perceive/target/naming.ts';
import type { PaletteMatch } from '../../core/planners/palette.ts';
import type { Mode } from '../../preload/live-run.ts';
import { type AppState, PRACTICE_GOAL, type WindowChoice } from '../../preload/state.ts';

export interface Suggestion {
  kind: 'recent' | 'routine' | 'example' | 'practice' | PaletteMatch['kind'];
  goal: string;
  label: string;
  /** The app that a routine was learned in. */
  app?: string;
  /** One of the front program's own, which Enter runs in place of the goal. */
  match?: PaletteMatch;
}

/** The goal being written. */
export interface GoalEntry {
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

export const useGoalEntry = create<GoalEntry>(() => ({
  typed: '',
  chosen: null,
  mode: 'go',
  window: null,
  openings: 0,
  showPermissions: null,
}));

export function editGoal(typed: string): void {
  useGoalEntry.setState(({ openings }) => ({ typed, chosen: null, openings: openings + 1 }));
}

/** More would push the panel over the window that it is to work on. */
const MAX_OF_A_KIND = 4;
const EXAMPLES = ['Work out 128 × 46 in the calculator', 'Type "Back at three" and save it as note.txt'];

/** The user's own goals and routines, then the program's commands and how-tos. */
export function suggestionsFor(
  typed: string,
  known: Pick<AppState, 'recent' | 'routines'>,
  matches: PaletteMatch[] = [],
): Suggestion[] {
  const offered = matches.map(
    (match): Suggestion => ({ kind: match.kind, goal: typed, label: match.path.join(' › '), match }),
  );
  return [...ownFor(typed, known), ...offered].slice(0, 2 * MAX_OF_A_KIND);
}

function ownFor(typed: string, known: Pick<AppState, 'recent' | 'routines'>): Suggestion[] {
  // The practice goal means nothing in another window, and the examples stay until there is a goal of the user's own.
  const recent = known.recent.filter((goal) => goal !== PRACTICE_GOAL && !goal.includes(' › '));
  const routines = known.routines.filter(({ goal, name }) => name !== null || goal !== PRACTICE_GOAL);
  const words = typed.toLowerCase().split(/\s+/).filter(Boolean);
  const fitting = (list: Suggestion[]) =>
    list
      .filter(({ goal, label }) => words.every((word) => `${label} ${goal}`.toLowerCase().includes(word)))
      .slice(0, MAX_OF_A_KIND);
  if (recent.length + routines.length === 0) {
    const practice: Suggestion = {
      kind: 'practice',
      goal: PRACTICE_GOAL,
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
    .map(({ goal, name, app }): Suggestion => ({ kind: 'routine', goal, label: name ?? goal, app }));
  return [...past, ...fitting(learned)];
}

/** The window that the user picked, else one of the chosen routine's app. */
export function pinnedTarget({ window, chosen }: GoalEntry, targets: WindowChoice[]): WindowChoice | undefined {
  return targets.find(({ id }) => id === window) ?? targets.find(({ app }) => app === chosen?.app);
}

/** The window that Enter would start on. */
export function targetOf(entry: GoalEntry, targets: WindowChoice[]): WindowChoice | undefined {
  return pinnedTarget(entry, targets) ?? windowNamedBy(entry.chosen?.goal ?? entry.typed, targets) ?? targets[0];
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
