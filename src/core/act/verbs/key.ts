import { type Chord, isPaste, isShortcut, parseChord, writes } from '../chord.ts';
import { difference } from '../effect/diff.ts';
import { permit } from '../guard/guard.ts';
import { keyTarget, runsTheLine } from '../guard/risk.ts';
import { isTerminal, typedAtPrompt } from '../guard/terminal.ts';
import { isInShape } from '../input/elements.ts';
import { Keyboard } from '../input/keyboard.ts';
import { click } from '../input/pointer.ts';
import { selectionOf, selectRange, textOf } from '../input/text.ts';
import { isField, isSecret } from '../items.ts';
import type { Move } from '../move.ts';
import { nameOf, Refused } from '../refused.ts';
import type { Outcome, Turn } from '../turn.ts';
import { ROW_ROLES, refuseBehindDialog, selectRow } from './press.ts';

const CARET_KEYS = /^(Arrow|Home|End|Page)/;
const CARET_SHOWS_MS = 500;

function noteCommandLine({ memory, snapshot, window: { id } }: Turn, chord: Chord): void {
  const { commandLines } = memory;
  const typed = typedAtPrompt(memory, snapshot);
  if (runsTheLine(chord) || (chord.modifiers.join() === 'control' && chord.key === 'c')) commandLines.set(id, '');
  else if (typed !== null && writes(chord) && !isPaste(chord) && chord.modifiers.length === 0) {
    commandLines.set(id, typed + chord.key);
  } else commandLines.set(id, null);
}

const pixelsOf = async ({ parts, progress }: Turn) => (await parts.perceiver.picture(progress))?.pixels;

/** A command that prints nothing leaves only a new prompt, and OCR reads no lone sign. */
async function lineTaken(turn: Turn, drawn: Uint8Array): Promise<Outcome> {
  const redrawn = async () => {
    await turn.look();
    return (await pixelsOf(turn))?.some((byte, at) => byte !== drawn[at]);
  };
  return (await turn.until(redrawn)) ? { changes: ['the terminal took the line'] } : {};
}

async function keyboardFor(turn: Turn, move: Move): Promise<Keyboard> {
  const { item } = move;
  if (!item) return Keyboard.inWindow(turn);
  refuseBehindDialog(turn, item);
  if (ROW_ROLES.includes(item.role)) {
    // A list's keys act on its selection, wherever in it the focus is.
    await selectRow(turn, item);
    const onRow = item.handle === undefined ? null : await Keyboard.onElement(turn, item.handle);
    if (onRow) return onRow;
    await click(turn, item);
    return Keyboard.inWindow(turn);
  }
  if (isField(item) || item.role === 'canvas') return Keyboard.on(turn, item);
  // A click would press it, which is more than was asked for.
  const keyboard = item.handle === undefined ? null : await Keyboard.onElement(turn, item.handle);
  if (keyboard) return keyboard;
  if (item.role === 'text' || item.role === 'scrollarea') {
    // The key goes to whatever has the focus, so that is what the guard has to judge.
    await permit(turn, { ...move, item: null });
    return Keyboard.inWindow(turn);
  }
  throw new Refused('focus', `The ${nameOf(item)} does not take the focus: send the key with no item.`);
}

/** In a slide an arrow goes a place past the caret, where elsewhere it only goes to that side of the selection. */
async function leavesSelection(turn: Turn, keyboard: Keyboard, { key, modifiers }: Chord) {
  const isAcross = /^Arrow(?:Left|Right)$/.test(key) && modifiers.length === 0;
  // A paragraph that was split goes on saying that it has the focus.
  const node = isAcross ? (await turn.ask('focused', {})).node : null;
  const range = node && (await isInShape(turn, await turn.node(node))) && (await selectionOf(turn, node));
  if (!node || !range || range.start === range.end) return false;
  const at = key === 'ArrowLeft' ? range.start : range.end;
  if (await selectRange(turn, keyboard, node, (await textOf(turn, node)) ?? '', { start: at, end: at })) return true;
  throw new Refused('failed', 'The text did not let its caret be placed.');
}

export async function key(turn: Turn, move: Move): Promise<Outcome> {
  const chord = parseChord(move.value ?? '', turn.parts.desktop.platform);
  const focus = keyTarget(move, turn);
  const terminal = isTerminal(focus, turn.snapshot);
  const keyboard = await keyboardFor(turn, move);
  const before = turn.snapshot;
  const text =
    focus && isField(focus) && !isSecret(focus) && !terminal && CARET_KEYS.test(chord.key) ? focus.handle : undefined;
  const caret = async () => text && JSON.stringify(await selectionOf(turn, text));
  const was = await caret();
  const drawn = terminal && focus?.handle === undefined && runsTheLine(chord) ? await pixelsOf(turn) : undefined;
  if (await leavesSelection(turn, keyboard, chord)) return { changes: ['moved the caret'] };
  await keyboard.press(chord);
  if (terminal) noteCommandLine(turn, chord);
  if (drawn) return lineTaken(turn, drawn);
  const staysInField = writes(chord) || chord.key === 'Backspace' || (isShortcut(chord) && chord.key === 'a');
  if (!staysInField) turn.memory.clickedField = null;
  if (!focus || !text) return {};
  // A snapshot does not hold the caret, and moving it may be all that the key did.
  const shows = async () => {
    const { changes, focusOnly } = difference(before, await turn.look());
    if (changes.length > 0 && !focusOnly) return {};
    return (await caret()) !== was && { changes: [`moved the caret in ${nameOf(focus)}`] };
  };
  return (await turn.until(shows, CARET_SHOWS_MS)) ?? {};
}
