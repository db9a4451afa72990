/** What goes in a field when the clause holds no text to put there. */

import { is } from '../../../act/items.ts';
import { moveOf } from '../../../act/move.ts';
import { hasKeypad } from '../../../execute/match/keypad.ts';
import type { Referent } from '../../../execute/match/scene.ts';
import { evaluate } from '../../../words/numbers.ts';
import { demandOf } from '../ground/demand.ts';
import { openFields } from '../ground/fields.ts';
import { isExact } from '../read/words.ts';
import type { Proposal, Task } from '../task.ts';
import { proposeAsking } from './commit.ts';
import { propose, whole } from './proposal.ts';

/** The text field that the clause names, else the one with the focus, else the only one. */
function fieldMeant(task: Task): Referent | undefined {
  const { matcher } = demandOf(task.clause);
  const fields = openFields(task).filter(({ item }) => !item.chrome && /^text(?:field|area)$/.test(item.role));
  return (
    fields.find(({ label }) => matcher.with(label).covered > 0.7) ??
    (fields.length === 1 ? fields[0] : fields.find(({ item }) => is(item, 'focused')))
  );
}

/** `clear the search box` */
export function proposeEmptying(task: Task): Proposal[] {
  const { clause } = task;
  const field = /^(?:clear|empty|erase|blank)$/.test(clause.verb[0]?.lower ?? '') ? fieldMeant(task) : undefined;
  if (!field) return [];
  const { matcher, weights, verb } = demandOf(clause);
  const { said, any } = matcher.with(field.label);
  const named = any || clause.qualifiers.roles?.roles.includes(field.item.role);
  if (!named || weights.some((weight, i) => i !== verb && weight >= 1 && !said[i])) return [];
  const move = field.item.value ? { ...moveOf('type', field.item, ''), mode: 'replace' as const } : null;
  return [propose(task, move, { implied: 2.5 }, whole(task))];
}

/** `enter an odd number` says what kind of text, and leaves the text to the user or a writer. */
export function proposeOpenEnded(task: Task): Proposal[] {
  const { verbClass, segments, qualifiers } = task.clause;
  const words = segments[0]?.words ?? [];
  const vague = /^(?:an?|any|some)$/.test(words[0]?.lower ?? '') && !words[0]?.literal && !words.some(isExact);
  const describes =
    words.some(({ generic }) => generic) && !segments.some(({ kind }) => kind === 'dictate' || kind === 'assign');
  const field = verbClass === 'enter' && vague && (describes || qualifiers.comparison) ? fieldMeant(task) : undefined;
  return field ? [proposeAsking(task, field)] : [];
}

/** A sum whose result is only wanted in a field needs no calculator. */
export function proposeWorkedOut(task: Task, keys: string[]): Proposal[] {
  const { clause, clauses, scene, index } = task;
  const byCalculator = hasKeypad(scene) || clauses.some(({ text }) => /calculator/i.test(text));
  const result = evaluate(keys, true);
  if (byCalculator || !Number.isFinite(result)) return [];
  const text = String(Number(result.toPrecision(12)));
  const field = clause.verbClass === 'enter' ? fieldMeant(task) : undefined;
  if (field)
    return [propose(task, moveOf('type', field.item, text), { spelledOut: 1 }, { ...whole(task), fills: field.item })];
  const entered = clauses[index + 1]?.intent === 'transfer';
  return entered ? [propose(task, null, { spelledOut: 1 }, { ...whole(task), closes: true, reads: text })] : [];
}
