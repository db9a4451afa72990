import { is } from '../../../act/items.ts';
import type { Move } from '../../../act/move.ts';
import { moveOf } from '../../../act/move.ts';
import type { Referent } from '../../../execute/match/scene.ts';
import { termsOf } from '../../../words/terms.ts';
import { demandOf } from '../ground/demand.ts';
import { likeness } from '../ground/overlap.ts';
import { isStateWord, type Word } from '../read/words.ts';
import type { Task } from '../task.ts';

/**
 * Whether a toggle is wanted on. Each negative in the clause flips it, and so does each in the label: `turn on Do not
 * disturb` has one of each, and `enable tips` against `Hide tips` only the label's. `part` limits it to the words
 * that name the toggle and those just before them.
 */
export function wantedState(target: Referent, { clause }: Task, part?: Word[]): boolean {
  const { words, matcher } = demandOf(clause);
  const terms = termsOf(target.label);
  const inLabel = (word: Word) => terms.some((term) => term.negative && likeness(word, term) > 0);
  const first = part?.[0]?.at ?? 0;
  const said = words.filter(
    (word) =>
      !clause.aside.includes(word) &&
      !clause.qualifiers.except?.words.includes(word) &&
      (!part || (word.at >= first - 2 && word.at <= (part.at(-1)?.at ?? 0) + 1)),
  );
  const counts = (word: Word, i: number) => {
    if (!word.negative) return false;
    if (inLabel(word)) return true;
    // `tick off` and `cross off` mean done, and a name is only a name.
    if (word.lower === 'off' && /^(?:tick|check|cross)$/.test(said[0]?.lower ?? '')) return false;
    if (word.literal || word.proper)
      return /^(?:off|no|false|disabled)$/.test(word.lower) && i === said.length - 1 && i > 1;
    const named = terms.some((term) => term.stem === word.stem && !word.reversed);
    return (
      !named && (clause.verb.includes(word) || isStateWord(word) || word.lower === 't' || i <= clause.verb.length + 1)
    );
  };
  const spoken = said.filter(counts);
  // `stop it, no more tips` says no once; only the label's own words and a negated clause flip it back.
  const own = spoken.filter((word) => !inLabel(word));
  const double =
    own.some((word) => /^(?:not|t|never)$/.test(word.lower)) &&
    own.some((word) => /^(?:off|disabled|hidden|muted|un.+)$/.test(word.lower));
  let flips = (own.length > 0 && !double ? 1 : 0) + spoken.filter(inLabel).length + (clause.negated ? 1 : 0);
  const pointing =
    clause.intent === 'choose' ||
    clause.verbClass === 'press' ||
    (clause.verbClass === 'state' && own.length === 0) ||
    !matcher.with(target.label).any;
  const heard = terms.filter((term) => term.negative && spoken.some((word) => likeness(word, term) > 0));
  const leading = terms.filter(
    (term, i) => term.negative && !heard.includes(term) && (i === 0 || /^(?:not|t)$/.test(term.lower)),
  );
  flips += heard.length + (pointing ? 0 : leading.length);
  return flips % 2 === 0;
}

function gestureOn(target: Referent, { clause, scene }: Task): Move {
  const { item } = target;
  const { verbClass } = clause;
  if (verbClass === 'double-press' || verbClass === 'context-menu' || verbClass === 'hover')
    return moveOf(verbClass, item);
  const leaf = item.role === 'treeitem' && !is(item, 'expanded') && !is(item, 'collapsed');
  if (leaf && clause.verb[0]?.lower === 'open') return moveOf('double-press', item);
  // In a program's own lists one click selects and two open.
  if (target.kind === 'row' && !scene.web && item.role !== 'treeitem' && item.actions.includes('select')) {
    if (clause.intent === 'open') return moveOf('double-press', item);
    if (clause.intent === 'choose' || clause.intent === 'locate') return moveOf('select', item);
  }
  return moveOf('press', item);
}

/** Some toolkits list a menu's toggles as plain commands. The clause's own words then say that it is one. */
function isMenuSwitch({ item, kind }: Referent, { clause, scene, situation }: Task): boolean {
  const plain = kind === 'button' && item.role === 'menuitem' && !/(?:…|\.{3})$/.test(item.label);
  if (!plain || scene.web || situation.platform !== 'linux' || clause.verbClass === 'press' || clause.job) return false;
  const switching = /^(?:(?:en|dis)abl|(?:de)?activat|show|hid|see$|display|wrap|stop|(?:un)?(?:check|tick))/;
  return (
    clause.verbClass === 'state' ||
    switching.test(clause.verb[0]?.lower ?? '') ||
    [...clause.words, ...clause.borrowed].some(isStateWord)
  );
}

/** The one move that leaves a target as the clause wants it, or null when it already is. */
export function operate(target: Referent, task: Task, part?: Word[]): Move | null {
  const { item, option, kind } = target;
  const { clause } = task;
  const verb = clause.verb[0]?.lower ?? '';
  if (option !== null) return item.value === option ? null : moveOf('select', item, option);
  if (/^(?:double-press|context-menu|hover)$/.test(clause.verbClass)) return gestureOn(target, task);
  const chosen = is(item, 'checked') || is(item, 'selected');
  if (kind === 'toggle') {
    if (/^(?:toggle|flip)$/.test(verb) && !clause.words.some(isStateWord)) return moveOf('press', item);
    if (clause.verbClass === 'press') return moveOf('press', item);
    const on = wantedState(target, task, part);
    if (on ? is(item, 'checked') : is(item, 'unchecked')) return null;
    return moveOf('set', item, on ? 'on' : 'off');
  }
  if (isMenuSwitch(target, task)) return moveOf('set', item, wantedState(target, task, part) ? 'on' : 'off');
  if (kind === 'option') {
    if (/^(?:de|un)(?:select|check|tick)$/.test(verb)) return chosen ? moveOf('press', item) : null;
    if (chosen && clause.intent !== 'open' && (item.role === 'radio' || clause.verbClass !== 'press')) return null;
    return moveOf(
      item.role === 'option' && item.actions.includes('select') && clause.verbClass !== 'press' ? 'select' : 'press',
      item,
    );
  }
  if (clause.verbClass !== 'press') {
    const closing =
      /^(?:collapse|close|fold|hide)$/.test(verb) ||
      /^(?:collapsed|closed|folded)$/.test(clause.words.at(-1)?.lower ?? '');
    if (
      is(item, closing ? 'collapsed' : 'expanded') &&
      (closing || clause.intent === 'open' || clause.verbClass === 'ensure')
    )
      return null;
    if (chosen && clause.verbClass !== 'act' && (item.role === 'tab' || clause.intent === 'choose')) return null;
    if (clause.verbClass === 'focus' && is(item, 'focused')) return null;
  }
  return gestureOn(target, task);
}
