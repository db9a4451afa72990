/** Of what Farthing knows, the little that a planner model is shown. */

import type { Command } from '../../perceive/commands/index.ts';
import { withSlots } from '../../plan/rewrite.ts';
import type { Plan } from '../../plan/schema.ts';
import { termsOf } from '../../words/terms.ts';
import type { Encoder } from '../embedded/encoder.ts';
import { fill, type Routine, slotsOf } from '../routine/routine.ts';

/** A shared word counts for this much of a cosine. */
const SHARED_WORD = 0.25;
/** Under this share of words in common, a routine is another job. */
const ALIKE = 0.4;
const LONGEST_EXAMPLE = 700;

const stemsIn = (text: string) => new Set(termsOf(text).flatMap(({ stem, stop, mark }) => (stop || mark ? [] : stem)));
const shareIn = (part: Set<string>, whole: Set<string>) =>
  [...part].filter((stem) => whole.has(stem)).length / Math.max(1, part.size);
const cosine = (a: Float32Array, b: Float32Array) => a.reduce((sum, value, at) => sum + value * (b[at] ?? 0), 0);

/** Nearest first. Each part of the goal is compared by itself, since a job of several steps needs several commands. */
export async function nearestCommands(
  goal: string,
  commands: Command[],
  encoder: Encoder | null,
  signal: AbortSignal,
): Promise<Command[]> {
  const parts = [goal, ...goal.split(/[,.;?!]\s|\s(?:and|then)\s/).filter((part) => part.trim())];
  const names = commands.map(({ path }) => path.slice(-2).join(' '));
  const vectors = (await encoder?.embed([...parts, ...names], signal)) ?? [];
  const [wishes, said] = [vectors.slice(0, parts.length), stemsIn(goal)];
  const scored = commands.map((command, at) => {
    const own = vectors[parts.length + at];
    const meaning = own ? Math.max(...wishes.map((wish) => cosine(wish, own))) : 0;
    return { command, score: meaning + SHARED_WORD * shareIn(stemsIn(command.path.at(-1) ?? ''), said) };
  });
  return scored.sort((a, b) => b.score - a.score).map(({ command }) => command);
}

/** The first of them that fit in so many characters, a line for each menu. */
export function commandLines(commands: Command[], characters: number): string[] {
  const menus = new Map<string, string[]>();
  let left = characters;
  for (const { path, state } of commands) {
    const menu = path.slice(0, -1).join(' > ');
    const entry = `${path.at(-1)}${state ? ` [${state}]` : ''}`;
    left -= entry.length + 3 + (menus.has(menu) ? 0 : menu.length + 5);
    if (left < 0) break;
    menus.set(menu, [...(menus.get(menu) ?? []), entry]);
  }
  return [...menus].map(([menu, entries]) => `${menu && `${menu} > `}${entries.join(' | ')}`);
}

const goalOf = ({ goal, slots }: Routine) => fill(goal, slots);

/** Proved routines for a like job, the likest first. */
export function likeRoutines(routines: Routine[], goal: string): Routine[] {
  const said = stemsIn(goal);
  return routines
    .filter(({ unproved, plan }) => !unproved && JSON.stringify(plan).length <= LONGEST_EXAMPLE)
    .map((routine) => ({ routine, share: shareIn(stemsIn(goalOf(routine)), said) }))
    .filter(({ share }) => share >= ALIKE)
    .sort((a, b) => b.share - a.share)
    .map(({ routine }) => routine);
}

export const asExample = (routine: Routine): { goal: string; plan: Plan } => ({
  goal: goalOf(routine),
  plan: withSlots(routine.plan, slotsOf(routine.slots)),
});
