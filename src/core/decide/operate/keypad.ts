import { numberIn } from '../ground/order.ts';
import { recallValue } from '../ground/recall.ts';
import { inView, type Scene, type Target } from '../ground/scene.ts';
import { propose, whole } from '../propose.ts';
import { termsOf } from '../read/terms.ts';
import { moveOf, type Proposal, type Task } from '../task.ts';

const SENSES: Record<string, string> = {
  '+': 'plus',
  '-': 'minus',
  '*': 'times',
  '/': 'divide',
  '=': 'equals',
  '.': 'point',
  '√': 'root',
};
const CLEARS = ['ac', 'all clear', 'c', 'clear', 'ce'];

function keyFor(key: string, scene: Scene): Target | undefined {
  const keys = scene.targets.filter(
    ({ item, kind }) => inView(item) && kind !== 'field' && item.actions.includes('press'),
  );
  const pressable = [...keys.filter(({ kind }) => kind !== 'text'), ...keys];
  const means = (name: string) => {
    const terms = termsOf(name).filter((term) => term.lower !== 'by');
    return (
      terms.length <= 2 &&
      terms.every((term) => term.stem === key || term.senses.includes(SENSES[key] ?? '')) &&
      terms.length > 0 &&
      !/^[a-z]?[+-][a-z/]|^m[+-]/i.test(name)
    );
  };
  return (
    pressable.find(({ label }) => label.trim() === key) ??
    pressable.find(({ label, hints }) => [label, ...hints].some(means))
  );
}

export function hasKeypad(scene: Scene): boolean {
  return [...'1590'].every((digit) => keyFor(digit, scene));
}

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

/** What the keys come to: by the rules of precedence, or left to right as a pocket calculator has it. */
export function evaluate(keys: string[], precedence: boolean): number {
  let at = 0;
  const operand = (): number => {
    const key = keys[at++];
    let value = key === '(' ? series(0) : Number(key);
    if (key === '(') at++;
    if (keys[at] === '√') {
      at++;
      value = Math.sqrt(value);
    }
    return value;
  };
  const series = (level: number): number => {
    const operators = precedence ? (level === 0 ? '+-' : '*/') : '+-*/';
    const part = () => (precedence && level === 0 ? series(1) : operand());
    let value = part();
    while (keys[at] && operators.includes(keys[at] as string)) {
      const [operator, other] = [keys[at++], part()];
      value =
        operator === '+'
          ? value + other
          : operator === '-'
            ? value - other
            : operator === '*'
              ? value * other
              : value / other;
    }
    return value;
  };
  return series(0);
}

/** Displays round to about this many parts in one. */
const ROUNDING = 1e-6;

/** The next key of a sum; once all are in, the result, if the display agrees with it. */
export function proposeSum(task: Task, said: string[]): Proposal[] {
  const { scene, standing, ledger } = task;
  const [reference] = task.clause.values.filter(
    ({ form }) => form === 'reference' && task.clause.intent === 'transfer',
  );
  const seen = reference ? recallValue(reference, task)?.text : ledger.memory?.text;
  const carried = seen === undefined ? null : numberIn(seen);
  if (reference && carried === null) return [];
  const keys = said.map((key) => (key === 'it' && carried !== null ? String(carried) : key));
  const presses = keys.flatMap((key) => (key === 'it' ? [] : [...key]));
  const [shown] = displayed(scene);
  if (standing.count >= presses.length) {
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
  if (standing.count === 0 && !standing.picked && keys[0] !== 'it' && numberIn(shown ?? '0') !== 0) {
    const clear = CLEARS.map((name) =>
      scene.targets.find(({ label, kind }) => kind !== 'field' && label.trim().toLowerCase() === name),
    ).find(Boolean);
    if (clear) return [propose(task, moveOf('press', clear.item), { spelledOut: 1 }, { picks: true, quiet: true })];
  }
  const next = presses[standing.count] as string;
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
  const { clause, scene, standing } = task;
  const digits = clause.values
    .filter(({ form, kind }) => (form === 'entity' || form === 'quoted') && (kind === 'number' || kind === 'phone'))
    .map(({ text }) => text.replace(/[^\d.]/g, ''))
    .join('');
  const key = digits.length > 1 && hasKeypad(scene) ? keyFor(digits[standing.count] ?? '', scene) : undefined;
  if (!key || clause.values.some(({ kind }) => kind === 'secret')) return [];
  const gain = standing.count + 1 < digits.length ? { advances: true } : whole(task);
  return [propose(task, moveOf('press', key.item), { implied: standing.count > 0 ? 4 : 2 }, gain)];
}
