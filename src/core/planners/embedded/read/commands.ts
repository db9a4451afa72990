import type { Command } from './clause.ts';
import { bookOf, grammar, type VerbClass } from './lexicon.ts';
import { sumIn, sumOfSeen } from './sums.ts';
import { contentOf, type Word } from './words.ts';

const KEYS = bookOf(grammar.keys);
/** These are keys far more often than they are labels. */
const PLAINLY_KEYS = /^(?:Enter|Escape|Space|Backspace|Tab|PageUp|PageDown|F\d+)$/;

function keyNamed(name: string): string | null {
  if (/^f\d{1,2}$/.test(name)) return name.toUpperCase();
  return KEYS.at([{ lower: name }], 0)?.meaning ?? null;
}

function keyIn(words: Word[], pressing: boolean): Command | null {
  const chord = words.find((word) => word.literal?.kind === 'chord')?.literal?.text;
  if (chord) {
    const names = chord.toLowerCase().split(/(?<=\w)(?:\s?[+-]\s?|\s)/);
    return { kind: 'key', chord: names.map((name) => keyNamed(name) ?? name).join('+'), sure: true };
  }
  if (!pressing) return null;
  const end = words.findIndex((word) =>
    /^(?:to|in|on|twice|\d+)$/.test(/^\d+$/.test(word.stem) ? word.stem : word.lower),
  );
  const said = words.slice(0, end > 0 ? end : words.length).filter((word) => word.lower !== 'the' && !word.mark);
  const saysKey = said.some((word) => word.lower === 'key');
  const name = said.map((word) => (word.lower === 'key' ? '' : word.lower)).join('');
  const key = keyNamed(name) ?? (saysKey && name.length === 1 ? name : null);
  return key ? { kind: 'key', chord: key, sure: (saysKey && key.length > 1) || PLAINLY_KEYS.test(key) } : null;
}

const DIRECTIONS: Record<string, string> = {
  top: 'top',
  beginning: 'top',
  start: 'top',
  bottom: 'bottom',
  end: 'bottom',
  up: 'up',
  down: 'down',
  left: 'left',
  right: 'right',
};

/** The command in a clause, if it is one. */
export function commandOf(verb: Word[], verbClass: VerbClass | 'state', words: Word[]): Command | null {
  const head = verb[0]?.lower ?? '';
  const all = [...verb, ...words];
  const says = (pattern: RegExp) => words.some((word) => !word.literal && pattern.test(word.lower));
  const key = verbClass === 'enter' ? null : keyIn(words, verbClass === 'press' && !head.startsWith('click'));
  if (key) return key;
  const keys = verbClass === 'press' ? null : sumIn(all);
  if (keys) return { kind: 'sum', keys };
  const described = sumOfSeen(all);
  if (described) return { kind: 'sum', ...described };
  if (head.startsWith('scroll')) {
    const named = words.flatMap((word) => (word.literal ? [] : (DIRECTIONS[word.lower] ?? [])));
    const far = named.find((direction) => direction === 'top' || direction === 'bottom');
    const whole = says(/^way$/) ? { up: 'top', down: 'bottom' }[named[0] ?? ''] : undefined;
    const toItem = says(/^(?:to|until)$/);
    return { kind: 'scroll', direction: far ?? whole ?? (toItem ? null : (named[0] ?? 'down')) };
  }
  if (head.startsWith('wait')) return { kind: 'wait' };
  if (head.startsWith('drag') || (/^(?:move|drop)$/.test(head) && words.length > 1)) return { kind: 'drag' };
  if (/^minimi[sz]e$/.test(head)) return { kind: 'window', action: 'minimise' };
  if (/^(?:close|shut|quit|exit)$/.test(head)) return { kind: 'window', action: 'close' };
  const journey = says(/^(?:wizard|setup|installer|installation|steps|onboarding|assistant|tour|tutorial)$/);
  const onward = /^(?:finish|complete|go|get|click|step|walk|run|continue|proceed|work)$/.test(head);
  if (journey && onward && (says(/^through$/) || /^(?:finish|complete)$/.test(head))) return { kind: 'proceed' };
  const untilEnd = says(/^(?:until|till)$/) && contentOf(all).some((word) => word.senses.includes('next'));
  return untilEnd ? { kind: 'proceed' } : null;
}
