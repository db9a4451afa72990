/** Answers that no one item holds: a count, sum or average of the rows that fit, or whether a row says something. */

import { is } from '../../../act/items.ts';
import { find } from '../../../execute/match/find.ts';
import type { Referent } from '../../../execute/match/scene.ts';
import { descriptionOf } from '../../../execute/values.ts';
import type { Value } from '../../../plan/schema.ts';
import { attemptOn } from '../../step-of.ts';
import { ASKING } from '../read/lexicon.ts';
import { isExact, type Word } from '../read/words.ts';
import type { Task } from '../task.ts';
import { demandOf } from './demand.ts';
import type { Features } from './features.ts';
import { applyOrder, measureOf } from './order.ts';

interface Tally {
  text: string;
  item: null;
  features: Features;
  counted?: Value;
}

/** Only the word itself filters rows, not a synonym. */
const SAME_WORD = 0.85;
const TICKED = /^(?:checked|ticked|selected|done|completed|finished|enabled)$/;
const SUMMING = /^(?:total|sum|altogether|combined|together|average|mean|add|adds)$/;

/** One target for each row of the longest list. */
function rowsOf({ scene }: Task): Referent[] {
  const lists = new Map<string, Map<string, Referent>>();
  for (const target of scene.targets) {
    const { item, kind, row } = target;
    const list =
      item.chrome || item.role === 'columnheader' ? null : (item.row?.list ?? (kind === 'row' ? 'rows' : null));
    if (list) lists.set(list, (lists.get(list) ?? new Map()).set(row ?? item.id, target));
  }
  return [...([...lists.values()].sort((a, b) => b.size - a.size)[0]?.values() ?? [])];
}

/** The rows that the question's words pick, and the words that no row says. */
function select(task: Task): {
  rows: Referent[];
  fitting: Referent[];
  filters: Word[];
  strays: Word[];
  says: (row: Referent, word: Word) => boolean;
} {
  const { words, matcher, weights } = demandOf(task.clause);
  const rows = rowsOf(task);
  const says = (row: Referent, word: Word) =>
    (matcher.with(row.item.row?.text ?? row.label).said[words.indexOf(word)] ?? 0) > SAME_WORD;
  const asked = words.filter(
    (word, i) =>
      ((weights[i] ?? 0) >= 1 || isExact(word)) &&
      (weights[i] ?? 0) > 0 &&
      !ASKING.has(word.lower) &&
      !SUMMING.test(word.lower),
  );
  const columns = matcher.saidBy(
    task.scene.targets.flatMap(({ item }) => (item.role === 'columnheader' ? item.label : [])),
  );
  const filters = asked.filter((word) => rows.some((row) => says(row, word)));
  const denied = (word: Word) => /^(?:not|t)$/.test(words[words.indexOf(word) - 1]?.lower ?? '');
  const ticked = filters.length === 0 ? words.find(({ lower }) => TICKED.test(lower)) : undefined;
  const isTicked = ({ row }: Referent) => task.scene.rows.get(row ?? '')?.some((item) => is(item, 'checked')) ?? false;
  let fitting = rows.filter(
    (row) => filters.every((word) => says(row, word) !== denied(word)) && (!ticked || isTicked(row) !== denied(ticked)),
  );
  const { comparison } = task.clause.qualifiers;
  if (comparison) {
    const ranked = fitting.map((target) => ({
      target: { ...target, kind: 'row' as const, twin: false },
      features: {},
    }));
    fitting = applyOrder(ranked, { comparison }, task).map(({ target }) => target);
  }
  return {
    rows,
    fitting,
    filters,
    strays: asked.filter((word) => !filters.includes(word) && word !== ticked && !columns[words.indexOf(word)]),
    says,
  };
}

const tally = (text: string, implied: number): Tally[] => [{ text, item: null, features: { implied } }];

function counted(task: Task): Tally[] {
  const { rows, fitting, filters, strays } = select(task);
  const { comparison } = task.clause.qualifiers;
  // One word may name what the rows are. Any more, or a name that no row has, and this is some other count.
  if (rows.length === 0 || strays.length > (comparison ? 2 : 1) || strays.some(isExact)) return [];
  const reference = { role: 'row' as const, ...(filters.length > 0 && { in: filters.map(({ text }) => text) }) };
  const attempt = attemptOn(task.situation);
  const agrees =
    !comparison &&
    fitting.length > 0 &&
    find(descriptionOf(reference, attempt), 'read', attempt).length === fitting.length;
  const plain = !task.clause.words.some(({ lower, negative }) => negative || TICKED.test(lower));
  return tally(
    String(fitting.length),
    filters.length > 0 || comparison ? (fitting.length > 1 ? 4 : 2.5) : strays.length === 0 ? 3 : 1.5,
  ).map((found) => ({ ...found, ...(agrees && plain && { counted: { count: reference } }) }));
}

function summed(task: Task, average: boolean): Tally[] {
  const { fitting, strays } = select(task);
  const values = fitting.flatMap((row) => measureOf(row, 'number', task) ?? []);
  const ownTotal = task.scene.targets.some(
    ({ label, item }) => item.role !== 'columnheader' && /^(?:grand |sub)?total\b/i.test(label),
  );
  if (
    values.length < 2 ||
    strays.length > 2 ||
    strays.some(isExact) ||
    (ownTotal && !average && /total/i.test(task.clause.text))
  )
    return [];
  const result = values.reduce((sum, value) => sum + value, 0) / (average ? values.length : 1);
  const sign = /[$€£¥]/.exec(fitting[0]?.item.row?.text ?? '')?.[0];
  return tally(sign ? sign + result.toFixed(2) : String(Number(result.toFixed(2))), 9);
}

/** `is order 12 shipped?`: the last word is the claim, and the others pick the row. */
function confirmed(task: Task): Tally[] {
  const { rows, filters, strays, says } = select(task);
  const claim = filters.at(-1);
  const subjects = rows.filter((row) => filters.slice(0, -1).every((word) => says(row, word)));
  const [row] = subjects;
  if (!claim || !row || subjects.length > 1 || strays.some((word) => isExact(word) || word.at > claim.at)) return [];
  return tally(`${says(row, claim) ? 'Yes' : 'No'}: ${row.item.row?.text ?? row.label}`, 4);
}

/** `which orders are late?` */
function listed(task: Task): Tally[] {
  const { rows, fitting, strays } = select(task);
  if (fitting.length < 2 || fitting.length === rows.length || strays.length > 1 || strays.some(isExact)) return [];
  return tally(fitting.map(({ item, label }) => item.row?.text.split(' | ')[0] ?? label).join(', '), 6);
}

export function tallies(task: Task): Tally[] {
  const text = demandOf(task.clause)
    .words.map(({ lower }) => lower)
    .join(' ');
  if (/\b(?:average|mean)\b/.test(text)) return summed(task, true);
  if (
    /\b(?:sum of|altogether|combined|in total|add up|total (?:\w+ )?(?:of|for) (?:all|every))\b/.test(text) &&
    !/^how many\b/.test(text)
  )
    return summed(task, false);
  if (/\bhow many\b|^count\b|\bnumber of\b/.test(text)) return counted(task);
  if (/^(?:which|what) \w+s (?:are|were|have)\b|^who (?:is|are|has)\b/.test(text) && !task.clause.qualifiers.extreme)
    return listed(task);
  return /^(?:is|was|has|are|(?:check|see) (?:if|whether))\b/.test(text) ? confirmed(task) : [];
}
