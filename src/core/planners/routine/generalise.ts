/** A model writes for the screen that it sees. These turn what it copied or worked out back into how to find it. */

import { isProse } from '../../act/items.ts';
import { captioned, textOf } from '../../execute/match/content.ts';
import { holding } from '../../execute/match/names.ts';
import { sceneOf } from '../../execute/match/scene.ts';
import type { Snapshot } from '../../perceive/snapshot.ts';
import { rewritePlan, withoutChecks } from '../../plan/rewrite.ts';
import type { Plan, Step } from '../../plan/schema.ts';
import { momentOf } from '../../words/dates.ts';
import type { PastStep, Situation } from '../decision.ts';
import { literalsIn } from '../embedded/read/literals.ts';
import { holdsOwnValues, isSaid, spellsOutGoal } from '../model/plainness.ts';
import { stepOf } from '../step-of.ts';
import { choicesIn, wordsFor } from './choices.ts';
import { withKeysJoined } from './keys.ts';
import { runsIn } from './slots.ts';

/** As the run ended, with the screen that it started on. */
export type Lesson = Situation;

const replacing = (plan: Plan, from: string, to: Step['value'] & {}) =>
  rewritePlan(plan, (value) => (value === from ? to : value));

/** The last move that was this step's own. */
const moveOf = (at: number, { history }: Lesson): PastStep | undefined =>
  history.findLast(({ choice }) => !choice.reaches && choice.step?.startsWith(`${at} `));

/** A date or time field takes the goal's own words for it. */
function withDatesAsSaid(plan: Plan, lesson: Lesson): Plan {
  return lesson.history.reduce((sofar, { choice: { move } }) => {
    const role = move.item?.role;
    if (!move.value || (role !== 'date' && role !== 'time')) return sofar;
    const said = literalsIn(lesson.goal).find(({ text }) => momentOf(text, lesson, true)?.[role] === move.value);
    return said ? replacing(sofar, move.value, said.text) : sofar;
  }, plan);
}

function captionOf(value: string, snapshot: Snapshot): string | undefined {
  const scene = sceneOf(snapshot);
  const captions = scene.targets.flatMap((target) => {
    const { item, label } = target;
    const lines = isProse(item) ? (item.value ?? '').split('\n') : [label];
    const inLines = lines.flatMap((line) => (line.trim().endsWith(`: ${value}`) ? line.split(':', 1) : []));
    const names = label !== '' && label !== value && textOf(captioned(target, scene)) === value;
    return names ? [label] : inLines;
  });
  return captions.length === 1 ? captions[0]?.trim() : undefined;
}

/** What was copied from beside its caption is read there. */
function withReads(plan: Plan, lesson: Lesson): Plan {
  const entered = (plan.steps ?? []).flatMap(({ do: action, value }) => (/^(?:set|type)$/.test(action) ? value : []));
  return [...new Set([...entered, plan.answer])].reduce<Plan>((sofar, value) => {
    const on = typeof value === 'string' && !isSaid(value, lesson.goal) && captionOf(value, lesson.snapshot);
    if (!on || typeof value !== 'string') return sofar;
    const { steps = [], ...rest } = replacing(sofar, value, { from: on });
    return { steps: [{ do: 'read', on, as: on }, ...steps], ...rest };
  }, plan);
}

/** A row that the model named by its own text is named by the goal's words for it. */
function asSaid(step: Step, at: number, lesson: Lesson): Step {
  const made = moveOf(at, lesson);
  const item = made?.choice.move.item;
  const isOwn = holdsOwnValues({ steps: [{ do: step.do, on: step.on, to: step.to }] }, lesson);
  if (!made || !item || !isOwn || made.choice.move.batch || /^(?:each|command)$/.test(step.do)) return step;
  const around = [item.label, item.row?.text ?? '', ...(item.groups ?? [])];
  const onto = made.before.items.find(({ id }) => id === made.choice.move.value)?.label ?? '';
  const phrases = runsIn(lesson.goal).filter((words) => [...around, onto].some((text) => holding(words, text)));
  const worded = [...phrases.map((words) => [words]), phrases]
    .map((some) => stepOf(made.choice.move, { ...lesson, snapshot: made.before }, { phrases: some }))
    .find(({ computed }) => !computed)?.step;
  return worded?.on === undefined ? step : { ...step, on: worded.on, to: worded.to };
}

/** The checks that would hold on another day. */
function withSteadyChecks(plan: Plan, { goal, snapshot }: Lesson): Plan {
  const data = snapshot.items.flatMap((item) => (item.row || isProse(item) ? textOf(item).toLowerCase() : []));
  return withoutChecks(plan, (text, { key }) => {
    if (isSaid(text, goal) || key === 'column' || key === 'cell') return false;
    const hasFigure = text.match(/\d+/g)?.some((digits) => !goal.includes(digits));
    return hasFigure || data.some((shown) => holding(text.toLowerCase(), shown));
  });
}

/** The labels of the controls and options that the goal's words chose. */
function labelsChosen({ goal, history }: Lesson): string[] {
  const runs = runsIn(goal);
  return choicesIn(history).flatMap((one) => (wordsFor(one, runs) ? one.label : []));
}

/** Null when it still holds something that another run would need anew. */
export function generalised(plan: Plan, lesson: Lesson): Plan | null {
  const { history, goal } = lesson;
  const named = { ...plan, steps: plan.steps?.map((step, at) => asSaid(step, at, lesson)) };
  // A row may have been chosen for a word of the goal that no name of it holds, such as "overdue".
  const isReworded = JSON.stringify(named.steps) !== JSON.stringify(plan.steps);
  if (isReworded && !spellsOutGoal(named, goal.replace(/^\S+/, ''))) return null;
  const general = withSteadyChecks(withReads(withDatesAsSaid(named, lesson), lesson), lesson);
  if (withKeysJoined(general.steps ?? []).numbers.some((number) => number.length > 1 && !isSaid(number, goal)))
    return null;
  const seen = [
    lesson.snapshot,
    ...history.flatMap(({ decision, before }) => (decision.calls.length > 0 ? before : [])),
  ];
  const said = [goal, ...labelsChosen(lesson)].join('\n');
  return seen.some((snapshot) => holdsOwnValues(general, { goal: said, snapshot }))
    ? null
    : JSON.parse(JSON.stringify(general));
}

/** It enters something that the goal does not say, which may follow from one of its values as a country does from a city. */
export function infers({ steps = [] }: Plan, lesson: Lesson): boolean {
  const chosen = labelsChosen(lesson);
  const isGiven = (value: string) =>
    isSaid(value, lesson.goal) || chosen.includes(value) || /^(?:on|off|\W*)$/.test(value);
  return steps.some(({ do: action, value }) => action === 'set' && typeof value === 'string' && !isGiven(value));
}
