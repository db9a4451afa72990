import type { Snapshot } from '../../perceive/snapshot.ts';
import { rewritePlan } from '../../plan/rewrite.ts';
import type { Plan } from '../../plan/schema.ts';
import { readGoal } from '../embedded/read/read-goal.ts';
import { textOf, type Word } from '../embedded/read/words.ts';
import { escapeTemplate, ROUTINE_FORMAT, type Routine, siteOf } from './routine.ts';
import { isData, isFixed, sameText, spaced, withSlotsFound } from './slots.ts';

/** The stretches of a goal that turn out to be values. */
class Slots {
  readonly #goal: string;
  readonly #words: Word[];
  readonly #verbs: Set<Word>;
  readonly #found: { text: string; start: number; end: number }[] = [];

  constructor(goal: string) {
    const { words, clauses } = readGoal(goal);
    this.#goal = goal;
    this.#words = words;
    this.#verbs = new Set(clauses.flatMap((clause) => clause.verb));
  }

  get values(): string[] {
    return this.#found.map(({ text }) => text);
  }

  get template(): string {
    const inOrder = this.#found;
    const parts = inOrder.map(
      ({ start }, i) => `${escapeTemplate(this.#goal.slice(inOrder[i - 1]?.end ?? 0, start))}{${i + 1}}`,
    );
    return parts.join('') + escapeTemplate(this.#goal.slice(inOrder.at(-1)?.end ?? 0));
  }

  /** Makes a slot of the text, where the goal says it exactly once. */
  note(text: string, exact: boolean): void {
    const same = (run: Word[]) => (exact ? textOf(this.#goal, run) === text : sameText(textOf(this.#goal, run), text));
    const runs = this.#runs((run) => spaced(text).includes(spaced(this.#slice(run)))).filter(same);
    const [run, another] = runs.filter(
      (one) => !runs.some((other) => other.length > one.length && other.includes(one[0] as Word)),
    );
    if (run && !another) this.#claim(run);
  }

  #slice(run: Word[]): string {
    return this.#goal.slice(run[0]?.start, run.at(-1)?.end);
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

  #claim(run: Word[]): void {
    const [first, last] = [run[0], run.at(-1)];
    if (!first || !last || run.some((word) => this.#verbs.has(word))) return;
    const { start, end } =
      first.literal && first.literal === last.literal ? first.literal : { start: first.start, end: last.end };
    // Part of a quotation or an address is not a value of its own.
    if (!sameText(this.#goal.slice(start, end), this.#slice(run))) return;
    if (this.#found.some((span) => span.start < end && start < span.end)) return;
    this.#found.push({ text: this.#goal.slice(start, end), start, end });
    this.#found.sort((a, b) => a.start - b.start);
  }
}

/** A verified run's plan as a routine: the goal's words that it used as values become slots. */
export function learnRoutine(goal: string, plan: Plan, start: Snapshot): Routine {
  const slots = new Slots(goal);
  rewritePlan({ steps: plan.steps }, (value, place) => {
    const { key, step } = place;
    if (typeof value !== 'string' || isFixed(value, place) || /^(?:column|least|greatest)$/.test(key)) return value;
    if (key !== 'name' || isData(value, place))
      slots.note(step?.do === 'script' ? value.replace(/.*\//, '') : value, key === 'value' && step?.do === 'type');
    return value;
  });
  const slotted = withSlotsFound(plan, slots.values);
  // A check of part of a value, such as a file's name without its ending, would fail for every other value.
  const expect = slotted.expect?.filter(
    ({ contains }) => typeof contains !== 'string' || !slots.values.some((value) => value.includes(contains)),
  );
  return {
    format: ROUTINE_FORMAT,
    goal: slots.template,
    slots: slots.values,
    app: start.app,
    site: siteOf(start.url),
    plan: { ...slotted, ...(expect && { expect }) },
    successes: 1,
  };
}
