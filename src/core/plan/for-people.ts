/** A step for someone who has never seen a plan: a sentence of its own, with keys as the system's menus write them. */

import { stepInWords, valueInWords } from './in-words.ts';
import type { Step } from './schema.ts';

type System = 'linux' | 'darwin';

const MAC_SYMBOLS: Record<string, string> = {
  Control: '⌃',
  Alt: '⌥',
  Shift: '⇧',
  Command: '⌘',
  Meta: '⌘',
  Mod: '⌘',
  Enter: '↩',
};

export function keyLabel(chord: string, system: System): string {
  const keys = chord
    .split(/\+(?=.)/)
    .map((key) => key.replace(/^Arrow|^Context(?=Menu)/, '').replace(/^./, (first) => first.toUpperCase()));
  if (system === 'darwin') return keys.map((key) => MAC_SYMBOLS[key] ?? key).join('');
  return keys.map((key) => (key === 'Mod' || key === 'Control' ? 'Ctrl' : key)).join('+');
}

export const asSentence = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** A recipe's id says what it does, and its first value what to. */
function recipeForPeople({ value = '', args = {} }: Step): string {
  const [first, ...rest] = Object.entries(args).flatMap(([name, given]) =>
    /^(?:inode|instance)$/.test(name)
      ? []
      : valueInWords(typeof given === 'string' ? given.replace(/^\/.*\/(?=.)/, '') : given),
  );
  const does = valueInWords(value).replace(/^.*\./, '').replaceAll('-', ' ');
  return first === undefined ? does : `${does}: ${[first, ...rest].join(' → ')}`;
}

export function stepForPeople(step: Step, system: System): string {
  if (step.do === 'script') return asSentence(recipeForPeople(step));
  if (step.do !== 'key' || typeof step.value !== 'string') return asSentence(stepInWords(step));
  return asSentence(stepInWords({ ...step, value: keyLabel(step.value, system) }).replace('the key ', ''));
}
