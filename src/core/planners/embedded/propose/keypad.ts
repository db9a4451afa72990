import { inView } from '../../../act/items.ts';
import { moveOf } from '../../../act/move.ts';
import { hasKeypad, keyFor } from '../../../execute/match/keypad.ts';
import type { Scene } from '../../../execute/match/scene.ts';
import { evaluate, numberIn } from '../../../words/numbers.ts';
import { recallValue } from '../ground/recall.ts';
import type { Proposal, Task } from '../task.ts';
import { propose, whole } from './proposal.ts';

const CLEARS = ['ac', 'all clear', 'c', 'clear', 'ce'];

/** The numbers that a calculator shows, largest type first. */
function displayed({ snapshot }: Scene): string[] {
  return snapshot.items
    .filter(
      (item) =>
        inView(item) &&
        item.role !== 'button' &&
        /^[-−]?[\d.,\s]+(?:e[-+]?\d+)?$/i.test((item.value ?? item.label).trim()) &&
        /\d/.test(item.value ?? item.label),
    )
    .sort((a, b) => b.bounds.width * b.bounds.height - a.bounds.width * a.bounds.height)
    .map((item) => (item.value ?? item.label).trim());
}

/** Displays round to about this many parts in one. */
const ROUNDING = 1e-6;

/** The next key of a sum; once all are in, the result, if the display agrees with it. */
export function proposeSum(task: Task, said: string[]): Proposal[] {
  const { scene, soFar, ledger } = task;
  const [reference] = task.clause.values.filter(
    ({ form }) => form === 'reference' && task.clause.intent === 'transfer',
  );
  const seen = reference ? recallValue(reference, task)?.text : ledger.memory?.text;
  const carried = seen === undefined ? null : numberIn(seen);
  if (reference && carried === null) return [];
  const keys = said.map((key) => (key === 'it' && carried !== null ? String(carried) : key));
  const presses = keys.flatMap((key) => (key === 'it' ? [] : [...key]));
  const [shown] = displayed(scene);
  if (soFar.count >= presses.length) {
    const results = [true, false].map((precedence) => evaluate(keys, precedence));
    const agrees = (text: string) =>
      keys.includes('it') ||
      results.some(
        (result) => Math.abs((numberIn(text) ?? Number.NaN) - result) <= ROUNDING * Math.max(Math.abs(result), 1),
      );
    const result = displayed(scene).find(agrees);
    return result ? [propose(task, null, { spelledOut: 1 }, { ...whole(task), closes: true, reads: result })] : [];
  }
  if (!hasKeypad(scene)) return [];
  if (soFar.count === 0 && !soFar.picked && keys[0] !== 'it' && numberIn(shown ?? '0') !== 0) {
    const clear = CLEARS.map((name) =>
      scene.targets.find(({ label, kind }) => kind !== 'field' && label.trim().toLowerCase() === name),
    ).find(Boolean);
    if (clear) return [propose(task, moveOf('press', clear.item), { spelledOut: 1 }, { picks: true, quiet: true })];
  }
  const next = presses[soFar.count] as string;
  const key = keyFor(next, scene);
  return [
    propose(
      task,
      key ? moveOf('press', key.item) : moveOf('key', null, next),
      { spelledOut: key ? 1 : 0.3 },
      { advances: true, quiet: true },
    ),
  ];
}

/** A number keyed in digit by digit, where there is a keypad and nowhere to type. */
export function proposeDigits(task: Task): Proposal[] {
  const { clause, scene, soFar } = task;
  const digits = clause.values
    .filter(({ form, kind }) => (form === 'entity' || form === 'quoted') && (kind === 'number' || kind === 'phone'))
    .map(({ text }) => text.replace(/[^\d.]/g, ''))
    .join('');
  const key = digits.length > 1 && hasKeypad(scene) ? keyFor(digits[soFar.count] ?? '', scene) : undefined;
  if (!key || clause.values.some(({ kind }) => kind === 'secret')) return [];
  const achieves = soFar.count + 1 < digits.length ? { advances: true } : whole(task);
  return [propose(task, moveOf('press', key.item), { implied: soFar.count > 0 ? 4 : 2 }, achieves)];
}
