import type { Move } from '../../../act/move.ts';
import { moveOf } from '../../../act/move.ts';
import { inPattern } from '../../../execute/operate/set.ts';
import type { Item } from '../../../perceive/snapshot.ts';
import { momentOf } from '../../../words/dates.ts';
import { numberIn } from '../../../words/numbers.ts';
import { termsOf } from '../../../words/terms.ts';
import type { ValueSpan } from '../read/clause.ts';
import type { Task } from '../task.ts';

const ENDS: Record<string, number> = {
  max: 1,
  maximum: 1,
  full: 1,
  highest: 1,
  half: 0.5,
  halfway: 0.5,
  middle: 0.5,
  min: 0,
  minimum: 0,
  lowest: 0,
};

function amountFor(item: Item, text: string, span: ValueSpan, { clause }: Task): number | null {
  const { range } = item;
  const share = ENDS[text.toLowerCase().replace(/^(?:the|its) /, '')];
  if (range && share !== undefined) return range.min + share * (range.max - range.min);
  const number =
    /^\d+$/.test(
      termsOf(text)
        .map(({ stem }) => stem)
        .join(' '),
    ) && !/\d/.test(text)
      ? Number(termsOf(text)[0]?.stem)
      : /^\W?\s?-?[\d.,]+\s?%?$/.test(text)
        ? numberIn(text)
        : null;
  if (number === null) return null;
  const said = [...clause.verb, ...clause.words];
  const lowers = said.some((word) => word.senses.includes('decrease') || word.lower === 'down');
  if (span.link === 'by' && (lowers || said.some((word) => word.senses.includes('increase') || word.lower === 'up'))) {
    return (numberIn(item.value ?? '') ?? 0) + (lowers ? -number : number);
  }
  const percent =
    said.some((word) => word.at === (span.words.at(-1)?.at ?? 0) + 1 && word.senses.includes('percent')) ||
    text.endsWith('%');
  return range && percent && range.max <= 1 ? range.min + (number / 100) * (range.max - range.min) : number;
}

/** `add the tag urgent` keeps the tags that are there. The name that a new thing's dialog suggests is nobody's text. */
export function addsTo(item: Item, { clause, ledger }: Task): boolean {
  const suggested = clause.job?.opens || ledger.opened;
  return clause.verb[0]?.lower === 'add' && item.role === 'textfield' && Boolean(item.value) && !suggested;
}

/** The one move that puts a value in a field; null when the field cannot take it. */
export function entryFor(item: Item, value: string, span: ValueSpan, task: Task): Move | null {
  const { clause, situation } = task;
  const letterCase = clause.qualifiers.letterCase?.to;
  const text = letterCase === 'upper' ? value.toUpperCase() : letterCase === 'lower' ? value.toLowerCase() : value;
  if (item.role === 'date' || item.role === 'time') {
    const moment =
      span.kind === 'date' || span.kind === 'time' || span.form === 'reference'
        ? momentOf(text, situation, !/last|ago/i.test(text))
        : null;
    const iso = item.role === 'date' ? moment?.date : moment?.time;
    return iso ? moveOf('set', item, iso) : null;
  }
  if (item.role === 'slider' || item.role === 'spinbutton') {
    const amount = amountFor(item, text, span, task);
    if (amount === null) return null;
    return moveOf(
      item.actions.includes('set') || !item.actions.includes('type') ? 'set' : 'type',
      item,
      String(amount),
    );
  }
  if (item.role === 'listbox' || (item.role === 'combobox' && !item.actions.includes('type'))) {
    // Where the choices are known they compete by their own labels.
    return item.options?.length && span.form !== 'reference' ? null : moveOf('select', item, text);
  }
  if (item.role === 'combobox' && clause.verbClass !== 'enter' && clause.job?.name !== 'search' && !clause.job?.opens) {
    return moveOf('select', item, text);
  }
  if (span.form !== 'quoted' && /^(?:today|tomorrow|yesterday)['’]s date$/i.test(text)) {
    const day = momentOf(text, situation)?.date ?? '';
    return moveOf('type', item, inPattern(day, item) ?? day);
  }
  const iso = span.kind === 'date' && span.form !== 'quoted' ? momentOf(text, situation, true)?.date : null;
  // A date field that takes no typing has a calendar.
  if (item.states.includes('readonly')) {
    const day = span.kind === 'date' ? momentOf(text, situation, true)?.date : null;
    return day ? moveOf('set', item, day) : null;
  }
  const move = moveOf('type', item, (iso && inPattern(iso, item)) || text);
  if (clause.intent === 'set' || /^(?:fill|replace|overwrite)$/.test(clause.verb[0]?.lower ?? ''))
    return { ...move, mode: 'replace' };
  if (item.role !== 'textarea' && clause.verb[0]?.lower !== 'append' && !addsTo(item, task)) return move;
  const ownLine = [...clause.verb, ...clause.words.filter((word) => !span.words.includes(word))].some(({ lower }) =>
    /^(?:line|paragraph)$/.test(lower),
  );
  if (ownLine && item.value && !item.value.endsWith('\n')) return { ...move, value: `\n${move.value}`, mode: 'append' };
  return /^(?:append|add)$/.test(clause.verb[0]?.lower ?? '') ? { ...move, mode: 'append' } : move;
}
