import type { PastStep } from '../decide/decider.ts';
import { isOrdered } from '../decide/ground/order.ts';
import type { Clause, ValueSpan } from '../decide/read/clause.ts';
import { readGoal } from '../decide/read/read-goal.ts';
import { contentOf, isExact, textOf, type Word } from '../decide/read/words.ts';
import type { Item, Snapshot } from '../perceive/snapshot.ts';
import { escapeTemplate, ROUTINE_FORMAT, type Routine, type RoutineStep, siteOf, type Target } from './routine.ts';
import { holds, isTarget, sameText } from './targets.ts';

/** The label of one of these is a value that the goal chose. That of a button is what the goal means. */
const DATA_ROLES = new Set<Item['role']>(['row', 'cell', 'listitem', 'option', 'treeitem', 'radio']);
/** These verbs' values are words of the product's own, such as `on` or `down`. */
const FIXED_VALUES = new Set(['key', 'scroll', 'window', 'script']);
const CHANGES_KEPT = 3;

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

  /** Numbers the slots found so far in the goal's order. Templates made before this are void. */
  sort(): void {
    this.#found.sort((a, b) => a.start - b.start);
  }

  get template(): string {
    const inOrder = this.#found;
    const parts = inOrder.map(
      ({ start }, i) => `${escapeTemplate(this.#goal.slice(inOrder[i - 1]?.end ?? 0, start))}{${i + 1}}`,
    );
    return parts.join('') + escapeTemplate(this.#goal.slice(inOrder.at(-1)?.end ?? 0));
  }

  /** Whether the goal says this text at all. */
  says(text: string): boolean {
    return holds(this.#goal, text);
  }

  /** A slot where the goal says this text exactly once, else the text itself. */
  templateOf(text: string, exact: boolean): string {
    const same = (run: Word[]) => (exact ? textOf(this.#goal, run) === text : sameText(textOf(this.#goal, run), text));
    const runs = this.#runs((run) => holds(text, this.#slice(run))).filter(same);
    const whole = runs.filter(
      (run) => !runs.some((other) => other.length > run.length && other.includes(run[0] as Word)),
    );
    return (whole.length === 1 && whole[0] && this.#claim(whole[0])) || escapeTemplate(text);
  }

  /** The longest stretches of the goal that name this row, and are not the item's own label. */
  inRow(row: string, label: string): Word[][] {
    const names = (word: Word) => !word.stop && !word.generic && !holds(label, word.text);
    const runs = this.#runs((run) => run.every((word) => names(word) || word.literal) && holds(row, this.#slice(run)));
    const inside = (run: Word[], other: Word[]) =>
      other.length > run.length && run.every((word) => other.includes(word));
    return runs.filter((run) => run.some(names) && !runs.some((other) => inside(run, other)));
  }

  wordsTemplate(run: Word[]): string {
    return this.#claim(run) || escapeTemplate(this.#slice(run));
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

  #claim(run: Word[]): string | null {
    const [first, last] = [run[0], run.at(-1)];
    if (!first || !last || run.some((word) => this.#verbs.has(word))) return null;
    const { start, end } =
      first.literal && first.literal === last.literal ? first.literal : { start: first.start, end: last.end };
    // Part of a quotation or an address is not a value of its own.
    if (!sameText(this.#goal.slice(start, end), this.#slice(run))) return null;
    const known = this.#found.findIndex((span) => span.start === start && span.end === end);
    if (known >= 0) return `{${known + 1}}`;
    if (this.#found.some((span) => span.start < end && start < span.end)) return null;
    return `{${this.#found.push({ text: this.#goal.slice(start, end), start, end })}}`;
  }
}

/** As few facts as tell the item from its like on this screen. */
function targetOf(item: Item, { items }: Snapshot, slots: Slots): Target {
  const plain: Target = { role: item.role, label: item.label, hints: item.label ? undefined : item.hints };
  const rivals = () => items.filter((other) => other.id !== item.id && isTarget(other, plain));
  // A link or a text that heads its row, as a file's name does, is data too.
  const isData =
    DATA_ROLES.has(item.role) ||
    (item.row &&
      item.role !== 'button' &&
      item.role !== 'menuitem' &&
      rivals().length === 0 &&
      !item.actions.includes('set'));
  const label = isData ? slots.templateOf(item.label, false) : escapeTemplate(item.label);
  const row = item.row?.text ?? '';
  const everyRow = (words: string) =>
    rivals().length > 0 && rivals().every((other) => holds(other.row?.text ?? '', words));
  const runs = slots.inRow(row, item.label).filter((run) => !everyRow(run.map((word) => word.text).join(' ')));
  plain.row = runs.map((run) => run.map((word) => word.text).join(' '));
  const group = item.groups?.at(-1);
  if (rivals().some((other) => other.column !== item.column)) plain.column = item.column;
  if (rivals().some((other) => other.groups?.at(-1) !== group)) plain.group = group;
  const words = runs.map((run) => slots.wordsTemplate(run));
  if (row && rivals().length > 0) words.push(escapeTemplate(row));
  return {
    ...plain,
    label,
    group: plain.group && slots.templateOf(plain.group, false),
    row: words.length > 0 ? words : undefined,
  };
}

function stepOf({ choice: { move, serves }, before, effect }: PastStep, slots: Slots, clauses: Clause[]): RoutineStep {
  const { verb, item, value, args, mode } = move;
  const clause = clauses[serves?.clause ?? -1];
  const picksByFact = clauses.some(({ qualifiers }) => isOrdered(qualifiers));
  const onto = verb === 'drag' ? before.items.find((other) => other.id === value) : undefined;
  const given = value !== null && !onto && !FIXED_VALUES.has(verb) && !(verb === 'set' && /^(on|off)$/.test(value));
  const texts = [...(given ? [value] : []), ...Object.values(args ?? {})];
  const template = given
    ? slots.templateOf(value, verb === 'type')
    : value === null
      ? undefined
      : escapeTemplate(value);
  const argTemplates =
    args && Object.fromEntries(Object.entries(args).map(([name, text]) => [name, slots.templateOf(text, true)]));
  const unsaid = verb !== 'select' && verb !== 'open' && texts.some((text) => text.trim() && !slots.says(text));
  const counted =
    clause?.intent === 'set' && item?.role === 'button' && clause.values.some(({ kind }) => kind === 'number');
  const keyed = verb === 'press' && serves?.as === 'goal' && (clause?.command?.kind === 'sum' || counted);
  // What is worked out anew each time may be worked out from other words.
  const spans = (form: ValueSpan['form']) => clause?.values.filter((span) => span.form === form) ?? [];
  const sources =
    keyed || (unsaid && verb === 'script') ? spans('entity') : unsaid ? spans('reference').slice(0, 1) : [];
  for (const { words } of sources) slots.wordsTemplate(words[0]?.literal ? words : contentOf(words));
  slots.wordsTemplate(clause?.qualifiers.except?.words.filter(isExact) ?? []);
  const partly =
    item && DATA_ROLES.has(item.role) && !slots.says(item.label) && !item.row ? slots.inRow(item.label, '') : [];
  for (const run of partly) slots.wordsTemplate(run);
  const repeats = keyed || (clause?.qualifiers.all !== undefined && item?.row !== undefined);
  return {
    verb,
    target: item ? targetOf(item, before, slots) : undefined,
    value: onto ? undefined : template,
    args: argTemplates,
    mode,
    onto: onto && targetOf(onto, before, slots),
    repeats: repeats || undefined,
    computed:
      unsaid ||
      repeats ||
      partly.length > 0 ||
      (picksByFact && (item?.row !== undefined || (given && !slots.says(value)))) ||
      undefined,
    search: serves?.as === 'search' || undefined,
    clause: serves?.clause,
    effect: effect.effect === 'changed' ? 'changed' : 'unchanged',
    changes: effect.changes.slice(0, CHANGES_KEPT),
  };
}

/** What a run that ended `done` teaches; null when it made no move. */
export function learnRoutine(goal: string, history: PastStep[], asks: boolean): Routine | null {
  const kept = history.filter(
    ({ choice: { move, serves }, effect }) =>
      move.verb !== 'wait' &&
      effect.effect !== 'refused' &&
      (effect.effect === 'changed' || effect.verified || serves?.as === 'goal'),
  );
  const first = history[0]?.before;
  if (!first || kept.length === 0) return null;
  const slots = new Slots(goal);
  const { clauses } = readGoal(goal);
  // The first pass finds the slots, and the second uses their final numbers.
  for (const step of kept) stepOf(step, slots, clauses);
  slots.sort();
  const steps = kept
    .map((step) => stepOf(step, slots, clauses))
    .filter((step, i, all) => !(step.repeats && all[i - 1]?.repeats && all[i - 1]?.clause === step.clause));
  return {
    format: ROUTINE_FORMAT,
    goal: slots.template,
    slots: slots.values,
    app: first.app,
    site: siteOf(first.url),
    asks: asks || undefined,
    steps,
    successes: 1,
  };
}
