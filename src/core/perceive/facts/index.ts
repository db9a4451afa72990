import type { Facts, Item } from '../snapshot.ts';
import { amountIn, decimalMarkOf } from './amounts.ts';
import { dateIn, dayComesFirst, writesDayFirst } from './dates.ts';

/** Longer text is prose, whose first number or date says little about it. */
const LONGEST_TEXT = 300;
/** `5 minutes ago` means another time after this long. */
const REMEMBERED_MS = 60_000;

function textOf({ value, label }: Item): string {
  const text = value || label;
  return text.length <= LONGEST_TEXT ? text : '';
}

/** Attaches dates and amounts to items, and remembers the last screen's so that a step parses only what is new. */
export class FactFinder {
  readonly #dayFirst: boolean;
  #known = new Map<string, Facts | undefined>();
  #conditions = '';

  constructor(locale?: string) {
    this.#dayFirst = writesDayFirst(locale);
  }

  attach(items: Item[], now: number): void {
    const texts = items.map(textOf);
    const mark = decimalMarkOf(texts);
    const dayFirst = dayComesFirst(texts, this.#dayFirst);
    const conditions = [mark, dayFirst, Math.floor(now / REMEMBERED_MS)].join();
    const before = conditions === this.#conditions ? this.#known : null;
    this.#conditions = conditions;
    this.#known = new Map();
    for (const item of items) {
      const text = textOf(item);
      if (before?.has(text)) this.#known.set(text, before.get(text));
      else if (!this.#known.has(text)) {
        const date = dateIn(text, now, dayFirst);
        const found = amountIn(text, mark);
        const amount = date && !found?.currency ? undefined : found;
        this.#known.set(text, (date || amount) && { ...(date && { date }), ...(amount && { amount }) });
      }
      const facts = this.#known.get(text);
      if (facts) item.facts = facts;
    }
  }
}
