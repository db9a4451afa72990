import { inView } from '../../act/items.ts';
import { termsOf } from '../../words/terms.ts';
import type { Referent, Scene } from './scene.ts';

const SENSES: Record<string, string> = {
  '+': 'plus',
  '-': 'minus',
  '*': 'times',
  '/': 'divide',
  '=': 'equals',
  '.': 'point',
  '√': 'root',
};
export function keyFor(key: string, scene: Scene): Referent | undefined {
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
