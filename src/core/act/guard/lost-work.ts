/** Moves that lose what someone has written: replacing a document's text, and closing a window or tab over unsaved input. */
import { onlyOnLinux } from '../../../../native/attributes.ts';
import { MAX_NODE_TEXT } from '../../../../native/protocol.ts';
import { area, centre, contains } from '../../geometry.ts';
import type { Item, Snapshot } from '../../perceive/snapshot.ts';
import { tidy, wordsOf } from '../../perceive/words.ts';
import { isShortcut, parseChord } from '../chord.ts';
import { isWeb } from '../input/elements.ts';
import { isParagraph, selectionOf } from '../input/text.ts';
import { focusedItem, is, isField, isProse } from '../items.ts';
import type { Effect, Move } from '../move.ts';
import { nameOf, quoted, Refused } from '../refused.ts';
import type { Turn } from '../turn.ts';
import { wordsAbout } from './controls.ts';
import { type Risk, risk, says } from './harm.ts';
import { keyTarget } from './risk.ts';
import { inDialog } from './scene.ts';

/** A text area that takes this share of its window is what the window is for, whatever form it is in. */
const DOCUMENT_SHARE = 0.25;
/** A frame's buttons and its tabs lie within this many points of its top. */
const FRAME_HEIGHT = 60;
const CLOSES =
  /^(?:close(?: (?:this|all|other|current))?(?: (?:tabs?|windows?|documents?|files?)\b.*)?|exit|quit\b.*)$/;
const SAVES = /^(?:save|apply|update|send|post)\b/i;

const textIn = ({ value, label }: Item) => tidy((value ?? label).slice(0, MAX_NODE_TEXT));
/** Differs once a text is edited, also where that only shows in its length. */
const versionOf = (item: Item) => `${item.characters} ${textIn(item)}`;

async function replacingRisk(turn: Turn, move: Move): Promise<Risk | null> {
  const { snapshot, memory } = turn;
  const focus = keyTarget(move, turn);
  // After a menu's Select All the tree may name no focus, and the keys still land on the selection.
  const selected =
    move.item || (focus && isField(focus)) ? undefined : snapshot.items.find((item) => isProse(item) && item.selection);
  const target = selected ?? focus;
  if (!target || !isProse(target) || textIn(target) === '') return null;
  const node = await turn.node(target.handle);
  const parts = isParagraph(node) ? snapshot.items.filter(isProse) : [target];
  const range =
    move.mode === 'caret' && !isParagraph(node) && target.handle ? await selectionOf(turn, target.handle) : null;
  const length = target.characters ?? target.value?.trimEnd().length ?? Infinity;
  const allSelected =
    (range?.start === 0 && range.end >= length) || parts.every((part) => tidy(part.selection) === textIn(part));
  const overAll = move.mode === 'caret' && allSelected && tidy(memory.selected ?? '') !== textIn(target);
  if (!overAll && move.mode !== 'replace' && move.verb !== 'set') return null;
  if (!overAll && !target.cut && tidy(target.value ?? target.label) === tidy(move.value ?? '')) return null;
  const dialog = inDialog(target, snapshot);
  const large = !dialog && area(target.bounds) >= DOCUMENT_SHARE * area(turn.window.bounds);
  const plain = !isWeb(node) || onlyOnLinux(node, 'tag') === 'textarea';
  const ofAForm = dialog || target.form !== undefined || (plain && target.label !== '');
  if (ofAForm && !large && !isParagraph(node)) return null;
  return risk('destroy', textIn(target), `This replaces the document's text, which begins ${quoted(textIn(target))}.`);
}

/** What a move would close: the whole window, what is in front in it, or a tab behind that. */
function closedBy(turn: Turn, move: Move): 'window' | 'front' | Item | null {
  const { items } = turn.snapshot;
  let pressed = move.verb === 'press' || move.verb === 'double-press' ? move.item : null;
  if (move.verb === 'window') return move.value?.trim().toLowerCase() === 'close' ? 'window' : null;
  if (move.verb === 'key') {
    const chord = parseChord(move.value ?? '', turn.parts.desktop.platform);
    const { key, modifiers } = chord;
    if ((key === 'F4' && modifiers.includes('alt')) || (isShortcut(chord) && key === 'q')) return 'window';
    if (isShortcut(chord) && (key === 'w' || key === 'F4')) return modifiers.length > 1 ? 'window' : 'front';
    if (key === 'Enter' || key === ' ') pressed = keyTarget(move, turn) ?? null;
  }
  const words = wordsOf(pressed?.label ?? '').join(' ');
  // A page's own Close is about something in the page.
  if (!pressed || !CLOSES.test(words) || (!pressed.chrome && items.some(({ chrome }) => chrome))) return null;
  if (pressed.role === 'menuitem') return /window|all|other|tabs|^quit|^exit/.test(words) ? 'window' : 'front';
  const at = centre(pressed.bounds);
  const tab = items.find(({ role, bounds }) => role === 'tab' && contains(bounds, at));
  if (tab) return is(tab, 'selected') ? 'front' : tab;
  return pressed.role === 'button' && at.y - turn.window.bounds.y < FRAME_HEIGHT ? 'window' : null;
}

const hasMenus = ({ url, items }: Snapshot) => url === null && items.some(({ role }) => role === 'menu');

/** A program with a menu bar and a Save command asks about unsaved work itself. A browser's Save is not the page's. */
function asksItself(snapshot: Snapshot): boolean {
  return hasMenus(snapshot) && snapshot.items.some((item) => !isField(item) && /^save\b/i.test(item.label));
}

function holdsInput(item: Item): boolean {
  const written = isField(item) && item.role !== 'terminal' && !is(item, 'readonly') && !is(item, 'disabled');
  return written && !item.chrome && Boolean(item.value?.trim()) && !says.search(wordsAbout(item));
}

/**
 * No tree tells text that was typed from text that came with the page. A text area's is taken to be someone's own, and
 * a line's once a move has written it or the focus is on one of the controls, where an untouched page does not have it.
 */
function unsavedIn({ snapshot, memory }: Turn): Item[] {
  const focus = focusedItem(snapshot);
  const atWork = focus && !focus.chrome && (isField(focus) || focus.actions.includes('set') || focus.options);
  const touched = (item: Item) => memory.written.has(item.id) || (atWork && !says.search(wordsAbout(focus)));
  return snapshot.items.filter(
    (item) =>
      holdsInput(item) &&
      memory.saved.get(item.id) !== versionOf(item) &&
      // Under a menu bar, a line is a toolbar's.
      (isProse(item) || (touched(item) && !hasMenus(snapshot))),
  );
}

async function closingRisk(turn: Turn, move: Move): Promise<Risk | null> {
  const closed = closedBy(turn, move);
  if (!closed || asksItself(turn.snapshot)) return null;
  if (typeof closed !== 'string') {
    const written = [...turn.memory.written.values()].some((title) => title.startsWith(closed.label));
    return written ? risk('destroy', closed.label, 'This closes a tab that was typed in and not saved.') : null;
  }
  const { id } = turn.window;
  const snapshot = await turn.look({ reach: 'all' });
  if (snapshot.target?.id !== id) throw new Refused('stale', 'Another window has come up since the screen was read.');
  if (asksItself(snapshot)) return null;
  const unsaved = unsavedIn(turn);
  const input = unsaved.find((item) => isProse(item) || is(item, 'focused')) ?? unsaved[0];
  if (input) return risk('destroy', textIn(input), `This loses what is written in the ${nameOf(input)}.`);
  const tabs = snapshot.items.filter(({ role, chrome }) => role === 'tab' && chrome).length;
  if (closed === 'front' || tabs < 2) return null;
  return risk('destroy', `${tabs} tabs`, 'This closes tabs that are out of sight, and may hold unsaved input.');
}

export async function lossRisk(turn: Turn, move: Move): Promise<Risk | null> {
  return move.verb === 'type' || move.verb === 'set' ? replacingRisk(turn, move) : closingRisk(turn, move);
}

/** After a move: notes the fields that it wrote in, or that it saved. */
export function noteInput(
  { memory, snapshot }: Turn,
  { verb, item, value }: Move,
  before: Snapshot,
  effect: Effect,
): void {
  if (effect.effect !== 'changed') return;
  const target = item ?? focusedItem(before);
  if (verb === 'type' || verb === 'set' || (verb === 'select' && value !== null)) {
    if (target && !target.chrome && !says.search(wordsAbout(target))) memory.written.set(target.id, before.window);
    return;
  }
  const pressed = verb === 'press' && item && (says.submits(item.label) || SAVES.test(item.label));
  const entered =
    verb === 'key' && /^(enter|return)$/i.test(value ?? '') && target && isField(target) && !isProse(target);
  if ((!pressed && !entered) || snapshot.items.some((other) => is(other, 'invalid'))) return;
  for (const field of before.items.filter((other) => holdsInput(other) && other.form === target?.form)) {
    memory.saved.set(field.id, versionOf(field));
    memory.written.delete(field.id);
  }
}
