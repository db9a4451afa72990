import { hasKeypad } from '../../execute/match/keypad.ts';
import { controlName, placesOf } from '../../execute/match/names.ts';
import { sceneOf } from '../../execute/match/scene.ts';
import type { Snapshot } from '../../perceive/snapshot.ts';
import { rewritePlan, withoutChecks } from '../../plan/rewrite.ts';
import { keysOf, type Plan } from '../../plan/schema.ts';
import { readGoal } from '../embedded/read/read-goal.ts';
import { textOf, type Word } from '../embedded/read/words.ts';
import { type Chosen, choicesIn, type MadeOn, wordsFor } from './choices.ts';
import { withKeysJoined } from './keys.ts';
import { escapeTemplate, ROUTINE_FORMAT, type Routine, siteOf, slotsOf } from './routine.ts';
import { isData, isFixed, runsIn, sameText, spaced, withSlotsFound } from './slots.ts';

/** The stretches of a goal that turn out to be values. */
class Slots {
  readonly goal: string;
  readonly isShown: boolean;
  readonly #words: Word[];
  readonly #verbs: Set<Word>;
  readonly #found: { text: string; start: number; end: number }[] = [];
  readonly #barred: string[];

  /** `isShown`: the user showed the job with these very words in mind. */
  constructor(goal: string, barred: string[], isShown: boolean) {
    const { words, clauses } = readGoal(goal);
    this.goal = goal;
    this.#barred = barred;
    this.#words = words;
    this.isShown = isShown;
    this.#verbs = new Set(clauses.slice(0, isShown ? 1 : undefined).flatMap((clause) => clause.verb));
  }

  get values(): string[] {
    return this.#found.map(({ text }) => text);
  }

  get template(): string {
    const inOrder = this.#found;
    const parts = inOrder.map(
      ({ start }, i) => `${escapeTemplate(this.goal.slice(inOrder[i - 1]?.end ?? 0, start))}{${i + 1}}`,
    );
    return parts.join('') + escapeTemplate(this.goal.slice(inOrder.at(-1)?.end ?? 0));
  }

  /** Makes a slot of the text, where the goal says it exactly once, and gives the goal's words for it. */
  note(text: string, exact: boolean): string | undefined {
    const isIt = (words: string) => (exact ? words === text : sameText(words, text));
    const same = (run: Word[]) => isIt(textOf(this.goal, run)) || (this.isShown && isIt(this.#slice(run)));
    const runs = this.#runs((run) => spaced(text).includes(spaced(this.#slice(run)))).filter(same);
    const [run, another] = runs.filter(
      (one) => !runs.some((other) => other.length > one.length && other.includes(one[0] as Word)),
    );
    return run && !another ? this.#claim(run) : undefined;
  }

  /** The longest stretches of the goal that stand in the text, such as a file's name in its path. */
  noteParts(text: string): void {
    for (const words of runsIn(this.goal)) if (placesOf(words, text).length > 0) this.note(words, false);
  }

  #slice(run: Word[]): string {
    return this.goal.slice(run[0]?.start, run.at(-1)?.end);
  }

  /** Every run of words that passes the test, as each of its beginnings does. */
  #runs(test: (run: Word[]) => boolean): Word[][] {
    return this.#words.flatMap((_, from) => {
      const runs = [];
      for (let to = from + 1; to <= this.#words.length && test(this.#words.slice(from, to)); to++) {
        runs.push(this.#words.slice(from, to));
      }
      return runs;
    });
  }

  #claim(run: Word[]): string | undefined {
    const [first, last] = [run[0], run.at(-1)];
    if (!first || !last || run.some((word) => this.#verbs.has(word) && !/\d/.test(word.text))) return undefined;
    const whole = first.literal === last.literal ? first.literal : undefined;
    const isPart = this.isShown && whole && !sameText(this.goal.slice(whole.start, whole.end), this.#slice(run));
    const { start, end } = whole && !isPart ? whole : { start: first.start, end: last.end };
    // Part of a quotation or an address is not a value of its own.
    if (!sameText(this.goal.slice(start, end), this.#slice(run))) return undefined;
    if (this.#barred.includes(this.goal.slice(start, end))) return undefined;
    if (this.#found.some((span) => span.start < end && start < span.end)) return undefined;
    this.#found.push({ text: this.goal.slice(start, end), start, end });
    this.#found.sort((a, b) => a.start - b.start);
    return this.goal.slice(start, end);
  }
}

/** A check of part of a value, such as a file's name without its ending, would fail for every other value. */
function withWholeChecks(plan: Plan, values: string[]): Plan {
  const overlaps = (text: string, value: string) =>
    placesOf(text, value).length > 0 || placesOf(value, text).length > 0;
  return withoutChecks(plan, (text, { key }) => key !== 'column' && values.some((value) => overlaps(text, value)));
}

/** A goal names the job in its own words too. Of the things that were pressed, only the user's own are written just as the screen has them. */
function isValueIn(goal: string, { choice: { move } }: MadeOn): boolean {
  const { item, verb, value } = move;
  if (!item || (verb === 'select' && value !== null)) return true;
  if (/^(?:button|menuitem|combobox|slider)$/.test(item.role)) return false;
  return /^(?:radio|checkbox|option|row|cell|listitem|treeitem)$/.test(item.role) || goal.includes(item.label);
}

/** A verified run's plan as a routine: the goal's words that it used as values, or to choose a control by, become slots. */
export function learnRoutine(
  goal: string,
  followed: Plan,
  start: Snapshot,
  history: MadeOn[] = [],
  isShown = false,
): Routine {
  const first = routineWith(new Slots(goal, [], isShown), followed, start, history);
  const { steps, answer } = first.plan;
  const works = JSON.stringify([steps?.map(({ expect: _checks, ...step }) => step), answer]);
  // With another value in such a slot, it would do the old job again.
  const idle = first.slots.filter((_, at) => !works.includes(`{"from":"${at + 1}"}`));
  return idle.length === 0 ? first : routineWith(new Slots(goal, idle, isShown), followed, start, history);
}

function routineWith(slots: Slots, followed: Plan, start: Snapshot, history: MadeOn[]): Routine {
  const { goal } = slots;
  const keys = withKeysJoined(hasKeypad(sceneOf(history.at(0)?.after ?? start)) ? (followed.steps ?? []) : []);
  const isKeyed = keys.numbers.length > 0 && keys.numbers.every((number) => slots.note(number, true));
  const plan = isKeyed ? { ...followed, steps: keys.steps } : followed;
  const read: string[] = [];
  const names: string[] = [];
  const entered: string[] = [];
  rewritePlan({ steps: plan.steps, answer: plan.answer }, (value, place) => {
    const { key, step } = place;
    if (typeof value !== 'string') return value;
    names.push(controlName(value.split(' > ').at(-1) ?? ''));
    if (isFixed(value, place) || /^(?:column|least|greatest)$/.test(key)) return value;
    if (key === 'name' && step?.do === 'read') read.push(value);
    else if (slots.isShown && key === 'in' && !goal.includes(value)) return value;
    else if (key !== 'name' || isData(value, place)) {
      const own = step?.do === 'script' ? value.replace(/.*\//, '') : value;
      if (!slots.note(own, key === 'value' && step?.do === 'type')) slots.note(own.replace(/^[#\p{Sc}]/u, ''), true);
      if (key === 'value') entered.push(value);
    } else if (
      slots.isShown &&
      /^(?:link|text|heading|image)$/.test(keysOf(step?.on ?? '').role ?? '') &&
      goal.includes(value)
    )
      read.push(value);
    return value;
  });
  for (const text of slots.isShown ? entered : []) slots.noteParts(text);
  const captions = read.flatMap((caption) => slots.note(caption, false) ?? []);
  const chosen = new Map<string, Chosen>();
  for (const one of choicesIn(slots.isShown ? history.filter((one) => isValueIn(goal, one)) : history).filter(
    ({ label }) => !isKeyed && names.includes(controlName(label)),
  )) {
    const words = wordsFor(one, runsIn(goal));
    const slot = words && (slots.values.find((value) => sameText(value, words)) ?? slots.note(words, false));
    // A row's name is any that its list may hold by then.
    const isRow = history.some(({ choice: { move } }) => move.item?.label === one.label && move.item.row);
    if (slot && !(isRow && sameText(slot, one.label))) chosen.set(slot, one);
    else if (slot) captions.push(slot);
  }
  const { values, template } = slots;
  const inPlan = values.map((value) => chosen.get(value)?.label ?? value);
  const labels = [...[...chosen.values()].map(({ label }) => label), ...captions, ...(isKeyed ? keys.numbers : [])];
  const numbered = [...slotsOf(values)];
  const choices = numbered.flatMap(([slot, value]) => (chosen.has(value) ? [[slot, chosen.get(value)?.among]] : []));
  return {
    format: ROUTINE_FORMAT,
    goal: template,
    slots: values,
    app: start.app,
    site: siteOf(start.url),
    plan: withWholeChecks(withSlotsFound(plan, inPlan, labels), [...values, ...inPlan]),
    ...(choices.length > 0 && { choices: Object.fromEntries(choices) }),
    ...(isKeyed && { keyed: numbered.flatMap(([slot, value]) => (keys.numbers.includes(value) ? slot : [])) }),
    successes: 1,
  };
}
