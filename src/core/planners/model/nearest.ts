/** Of what Farthing knows, the little that a planner model is shown. */

import type { HowTo, HowTos } from '../../knowledge/how-to.ts';
import type { Command } from '../../perceive/commands/index.ts';
import type { Plan } from '../../plan/schema.ts';
import { cosine, type Language, meanOf } from '../../reader/language.ts';
import { termsOf } from '../../words/terms.ts';
import type { Situation } from '../decision.ts';
import { centresOf, examplePlan, howTosOn } from '../learned/how-tos.ts';
import { read } from '../learned/planner.ts';
import { featuresOf, oddsOf, understand } from '../learned/ranker.ts';
import { bare } from '../learned/ways.ts';
import { fill, type Routine } from '../routine/routine.ts';
import { planWith } from '../routine/slots.ts';

/** In log odds: shared words order only what the ranker cannot. */
const FAR_BEHIND = 100;
/** Under this share of words in common, a routine is another job. */
const ALIKE = 0.4;
const NEAR_HOW_TO = 0.7;
const LONGEST_EXAMPLE = 700;

const stemsIn = (text: string) => new Set(termsOf(text).flatMap(({ stem, stop, mark }) => (stop || mark ? [] : stem)));
const shareIn = (part: Set<string>, whole: Set<string>) =>
  [...part].filter((stem) => whole.has(stem)).length / Math.max(1, part.size);

/** Nearest first. Each wish of the goal has its own best, since a job of several steps needs several commands. */
export async function nearestCommands(
  goal: string,
  commands: Command[],
  language: Language | null,
): Promise<Command[]> {
  const said = stemsIn(goal);
  const offered = commands.map(({ path }) => ({ label: bare(path.at(-1) ?? ''), parent: path.at(-2) }));
  let scores = offered.map(({ label }) => shareIn(stemsIn(label), said) - FAR_BEHIND);
  for (const wish of language ? (await read(goal, language)).wishes : []) {
    const features = await featuresOf(await understand(wish, language as Language), offered, language as Language);
    const odds = features.map((one) => oddsOf(one));
    const best = Math.max(...odds);
    scores = scores.map((score, at) => Math.max(score, (odds[at] ?? -Infinity) - best));
  }
  const scored = commands.map((command, at) => ({ command, score: scores[at] ?? 0 }));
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
    .filter(
      ({ unproved, unreviewed, plan }) => !unproved && !unreviewed && JSON.stringify(plan).length <= LONGEST_EXAMPLE,
    )
    .map((routine) => ({ routine, share: shareIn(stemsIn(goalOf(routine)), said) }))
    .filter(({ share }) => share >= ALIKE)
    .sort((a, b) => b.share - a.share)
    .map(({ routine }) => routine);
}

export const asExample = (routine: Routine): { goal: string; plan: Plan } => ({
  goal: goalOf(routine),
  plan: planWith(routine),
});

/** The how-to whose phrases are nearest to one of the goal's wishes, if any are near. */
export async function likeHowTo(situation: Situation, sets: HowTos[], language: Language | null) {
  const howTos = howTosOn(sets, situation).filter(({ plan }) => JSON.stringify(plan).length <= LONGEST_EXAMPLE);
  if (!language || howTos.length === 0) return undefined;
  const wishes = await language.senses((await read(situation.goal, language)).wishes.map(({ around }) => around));
  let best: { howTo?: HowTo; near: number } = { near: NEAR_HOW_TO };
  for (const howTo of howTos) {
    const centre = meanOf(await centresOf(howTo, language));
    const near = Math.max(...wishes.map((wish) => cosine(wish, centre)));
    if (near > best.near) best = { howTo, near };
  }
  return best.howTo && { goal: best.howTo.name, plan: examplePlan(best.howTo) };
}
