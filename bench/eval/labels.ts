/**
 * How a right move is written down: `verb label #role @ context ^n = value`. All but the verb is optional.
 *
 * | Part | Matches |
 * |---|---|
 * | `label` | an item's label or hint, whole and in any case; `~text` any part of them or of its value; `*` every item |
 * | `#role` | its role |
 * | `@ context` | a part of its row, column, groups or dialog |
 * | `^n` | the nth of the items that match so far; `^-1` is the last |
 * | `= value` | the move's value; for `drag`, the label or group to drop on. Left out, any value is right |
 *
 * ` | ` separates moves that are equally right.
 */
import type { Move } from '../../src/core/act/move.ts';
import { Verb } from '../../src/core/act/verb.ts';
import type { Item, Snapshot } from '../../src/core/perceive/snapshot.ts';

const NOTATION = /^(\S+)(?: (?![#@^=])(.+?))??(?: #([a-z]+))?(?: @ (.+?))?(?: \^(-?\d+))?(?: = (.*))?$/s;
const NEEDS_NO_ITEM: Verb[] = ['key', 'open', 'window', 'wait', 'script', 'scroll', 'type'];
const TOGGLES = ['checkbox', 'radio', 'switch'];

/** Case, spacing, and the colon or dots that end a label make no difference. */
export function plain(text: string): string {
  return text
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/[\s:.…]+$|^ /g, '');
}

function isNamed(item: Item, label: string): boolean {
  const names = [item.label, ...(item.hints ?? [])].map(plain);
  if (label === '*') return true;
  if (!label.startsWith('~') || label === '~')
    return names.some((name) => name === plain(label)) && plain(label) !== '';
  return [...names, plain(item.value ?? '')].some((name) => name.includes(plain(label.slice(1))));
}

function isWithin(item: Item, context: string): boolean {
  const around = [item.row?.text, item.column, item.dialog, ...(item.groups ?? [])];
  return around.some((text) => text && plain(text).includes(plain(context)));
}

function resolveOne(written: string, { items }: Snapshot): Move[] {
  const [, word, label, role, context, nth, value = null] = NOTATION.exec(written) ?? [];
  const verb = Verb.safeParse(word).data;
  if (!verb) throw new Error(`'${written}' is not a move.`);
  if (label === undefined) {
    if (!NEEDS_NO_ITEM.includes(verb)) throw new Error(`'${written}' names no item.`);
    return [{ verb, item: null, value }];
  }
  // With no name to go by, the program's own frame is not meant.
  const named = items.filter(
    (item) =>
      !(label === '*' && item.chrome && items.some((other) => !other.chrome && other.role === item.role)) &&
      (item.label === label || isNamed(item, label)) &&
      (!role || item.role === role) &&
      (!context || isWithin(item, context)),
  );
  // A caption often repeats the label of its control, and is not what is meant.
  const controls = named.filter((item) => item.actions.includes(verb) && !['text', 'heading'].includes(item.role));
  const all = controls.length > 0 ? controls : named;
  const found = nth
    ? all.filter((_, at) => at === (Number(nth) > 0 ? Number(nth) - 1 : all.length + Number(nth)))
    : all;
  if (verb !== 'drag' || value === null) return found.map((item) => ({ verb, item, value }));
  const places = items.filter((item) => isNamed(item, value) || item.groups?.includes(value));
  return found.flatMap((item) => places.map((place) => ({ verb, item, value: place.id })));
}

/** The moves on this screen that the notation describes. Empty when the screen does not show them. */
export function resolveMoves(written: string, snapshot: Snapshot): Move[] {
  return written.split(' | ').flatMap((one) => resolveOne(one, snapshot));
}

function fills(move: Move): boolean {
  return ['type', 'set', 'select'].includes(move.verb);
}

function isClick({ verb, item, value }: Move): boolean {
  if (verb === 'select') return value === null;
  if (verb !== 'set' || !item) return verb === 'press';
  const isToggle = TOGGLES.includes(item.role) || value === 'on' || value === 'off';
  return (
    isToggle && value !== (item.states.includes('checked') ? 'on' : item.states.includes('unchecked') ? 'off' : '')
  );
}

function sameValue(right: Move, chosen: Move): boolean {
  if (right.value === null) return true;
  const [wanted, given] = [right.value, chosen.value ?? ''].map((text) => plain(text).replace(/^mod\+/, 'control+'));
  if (wanted === undefined || !given) return wanted === given;
  // An option or a window can be named by a part of its name.
  if (right.verb === 'select' || right.verb === 'open') return wanted.includes(given) || given.includes(wanted);
  return wanted === given;
}

/** Whether `chosen` does what `right` does: pressing a toggle is setting it, and pressing an option is selecting it. */
export function doesTheSame(right: Move, chosen: Move): boolean {
  if (!right.item) return right.verb === chosen.verb && sameValue(right, chosen);
  if (right.verb === 'select' && right.value && chosen.item?.role === 'option' && isClick(chosen)) {
    return plain(chosen.item.label) === plain(right.value);
  }
  const sameItem = chosen.item ? chosen.item.id === right.item.id : right.item.states.includes('focused');
  if (!sameItem) return false;
  if (isClick(right) || isClick(chosen)) return isClick(right) && isClick(chosen);
  return (right.verb === chosen.verb || (fills(right) && fills(chosen))) && sameValue(right, chosen);
}

/** Follows a run along a goal's labelled way. */
export class Way {
  readonly #left: string[];
  readonly #optional: string[];

  constructor(moves: string[]) {
    this.#left = moves.filter((move) => !move.startsWith('?'));
    this.#optional = moves.filter((move) => move.startsWith('?')).map((move) => move.slice(1));
  }

  get next(): string | undefined {
    return this.#left[0];
  }

  showsNext(snapshot: Snapshot): boolean {
    return this.next !== undefined && resolveMoves(this.next, snapshot).length > 0;
  }

  /** The moves that are right now: the first step that this screen shows, any field still to fill, and the optional. */
  rightMoves(snapshot: Snapshot): Move[] {
    const steps = this.#left.map((step) => resolveMoves(step, snapshot));
    const first = steps.findIndex((moves) => moves.length > 0);
    const optional = this.#optional.flatMap((step) => resolveMoves(step, snapshot));
    return [...steps.flatMap((moves, at) => (at === first ? moves : moves.filter(fills))), ...optional];
  }

  /** Strikes off the step that a move carries out. */
  take(move: Move, snapshot: Snapshot): void {
    const at = this.#left.findIndex((step) => resolveMoves(step, snapshot).some((right) => doesTheSame(right, move)));
    if (at >= 0) this.#left.splice(at, 1);
  }
}
