import { intersection } from '../../geometry.ts';
import { grown } from '../../perceive/layout.ts';
import type { Item, Snapshot } from '../../perceive/snapshot.ts';
import { permit } from '../guard/guard.ts';
import { keyTarget } from '../guard/risk.ts';
import { refuseSecretTarget, secretRefusal } from '../guard/secret-fields.ts';
import { isTerminal, typedAtPrompt } from '../guard/terminal.ts';
import { isWeb } from '../input/elements.ts';
import { Keyboard } from '../input/keyboard.ts';
import { clickAfter } from '../input/pointer.ts';
import { isParagraph, textOf } from '../input/text.ts';
import { appeared, focusedItem, is, isField, isProse, isSecret } from '../items.ts';
import type { Move } from '../move.ts';
import { nameOf, quoted, Refused } from '../refused.ts';
import type { Outcome, Turn } from '../turn.ts';
import { isSheetCell, typeInCell } from './cells.ts';
import { setMoment } from './date.ts';
import { editCell, isTableCell } from './edit-cell.ts';
import type { Placing } from './field.ts';
import { fill } from './fill.ts';
import { joined } from './joining.ts';
import { key } from './key.ts';
import { isoMoment } from './moment.ts';
import { typeParagraphs } from './paragraphs.ts';
import { refuseBehindDialog } from './press.ts';
import { seemsToHold } from './read-back.ts';

/** A narrow field scrolls, and shows only the end of its text. */
const VISIBLE_TAIL = 16;
/** With no tree, this much is typed before looking whether it comes out as dots. */
const PROBE_LENGTH = 3;

function textAround(item: Item | undefined, { items }: Snapshot): string {
  const near = item ? items.filter(({ bounds }) => intersection(bounds, grown(item.bounds, 4))) : items;
  return near.map(({ label, value }) => `${label} ${value ?? ''}`).join(' ');
}

async function readsBack(turn: Turn, item: Item | undefined, text: string, before: string): Promise<Outcome> {
  const tail = text.trim().slice(-VISIBLE_TAIL);
  const holds = (now: string) => now !== before && seemsToHold(now, tail);
  const start = turn.snapshot;
  // A file chooser answers a path with a field of its own for it.
  const inNewField = (snapshot: Snapshot) =>
    appeared(start, snapshot).some((other) => isField(other) && holds(other.value ?? ''));
  return { verified: (await turn.seen((now) => holds(textAround(item, now)) || inNewField(now))) ?? false };
}

async function typeInTerminal(turn: Turn, item: Item | undefined, text: string): Promise<Outcome> {
  const keyboard = item?.handle ? await Keyboard.on(turn, item) : await Keyboard.inWindow(turn);
  const { commandLines } = turn.memory;
  const { id } = turn.window;
  const before = textAround(undefined, turn.snapshot);
  for (const [at, line] of text.split('\n').entries()) {
    if (at > 0) {
      await keyboard.press('Enter');
      commandLines.set(id, '');
    }
    if (line === '') continue;
    if (at > 0) refuseSecretTarget(item, await turn.look());
    const typed = typedAtPrompt(turn.memory, turn.snapshot);
    commandLines.set(id, null);
    await keyboard.type(line);
    // Tab completes, and an escape sequence edits, beyond what was typed.
    if (typed !== null && !line.includes('\t')) commandLines.set(id, typed + line);
  }
  if (item?.handle === undefined) turn.layer = 'ocr';
  const outcome = await readsBack(turn, undefined, text, before);
  // A command's output can push the command itself off the screen.
  return outcome.verified || !text.includes('\n') ? outcome : {};
}

/** With no tree: click the field, check the window's focus, type, and read back by OCR. */
async function typeOnPixels(turn: Turn, item: Item, given: string, mode: Placing): Promise<Outcome> {
  const text = joined(item.value ?? '', given, mode, item);
  if (text === '' && mode !== 'replace') return { verified: true };
  // In a document such a line is text, and Select All would take the rest with it.
  const isCaption = item.role === 'text' && item.label.endsWith(':') && turn.window.kind === 'dialog';
  const box = isCaption ? await clickAfter(turn, item) : item.bounds;
  const keyboard = await (isCaption ? Keyboard.inWindow(turn) : Keyboard.on(turn, item));
  turn.memory.clickedField = item;
  const before = textAround(item, await turn.look());
  const masked = ({ items }: Snapshot) => items.some((other) => isSecret(other) && intersection(other.bounds, box));
  if (masked(turn.snapshot)) throw secretRefusal();
  // The click has put the caret anywhere. On a Mac, Home and End only scroll.
  const [start, end] =
    turn.parts.desktop.platform === 'darwin' ? ['Meta+ArrowLeft', 'Meta+ArrowRight'] : ['Home', 'End'];
  if (mode !== 'replace') await keyboard.press(mode === 'prepend' ? start : end);
  else if (isCaption || (item.role === 'textfield' && item.value !== '')) await keyboard.press('Mod+a');
  if (text === '') {
    await keyboard.press('Backspace');
    return {};
  }
  const characters = [...text];
  const probe = characters.slice(0, PROBE_LENGTH);
  await keyboard.type(probe.join(''));
  if (masked(await turn.look())) {
    for (const _ of probe) await keyboard.press('Backspace');
    throw secretRefusal('That field hides what is typed, as a password field does');
  }
  await keyboard.type(characters.slice(PROBE_LENGTH).join(''));
  return readsBack(turn, isField(item) ? item : undefined, text, before);
}

/** `next` and `last` are the Tab or line break after and before the text, where there is one. */
async function typeRun(turn: Turn, move: Move, text: string, next?: string, last?: string): Promise<Outcome> {
  const item = move.item ?? focusedItem(turn.snapshot);
  const mode = (move.mode as Placing | undefined) ?? (item && isProse(item) ? 'append' : 'replace');
  if (item && isSheetCell(item, turn)) return typeInCell(turn, item, text, mode, next ?? 'Enter');
  if (move.item && isTableCell(move.item, turn)) return editCell(turn, move.item, text, mode);
  if (move.item && (move.item.handle === undefined || move.item.role === 'canvas')) {
    return typeOnPixels(turn, move.item, text, mode);
  }
  if (item && (item.role === 'date' || item.role === 'time') && isoMoment(text)) return setMoment(turn, item, text);
  if (
    item &&
    (isField(item) || is(item, 'editable')) &&
    !is(item, 'readonly') &&
    !['date', 'time'].includes(item.role)
  ) {
    if (isProse(item) && isParagraph(await turn.node(item.handle))) return typeParagraphs(turn, item, text, mode);
    return fill(turn, item, text, { mode, commit: next === undefined, startsLine: last === '\n' && mode === 'caret' });
  }
  if (move.item && !isField(move.item))
    throw new Refused('unsupported', `The ${nameOf(move.item)} does not take text.`);
  if (move.item && is(move.item, 'readonly'))
    throw new Refused('unsupported', `The ${nameOf(move.item)} is read-only.`);
  // A calculator or a game takes keys with no field at all.
  const before = textAround(undefined, turn.snapshot);
  await (move.item ? await Keyboard.on(turn, move.item) : await Keyboard.inWindow(turn)).type(text);
  const now = textAround(undefined, await turn.look());
  return now !== before && seemsToHold(now, text.slice(-VISIBLE_TAIL)) ? { verified: true } : {};
}

/** A page tells of a new line late, and the text after it is placed by what has been told. */
async function pressBetween(turn: Turn, move: Move, focus: Item | undefined): Promise<void> {
  const handle = move.value === '\n' && focus && isProse(focus) ? focus.handle : undefined;
  const before = handle && (await textOf(turn, handle));
  await key(turn, move);
  if (handle) await turn.until(async () => (await textOf(turn, handle)) !== before);
}

export async function type(turn: Turn, move: Move): Promise<Outcome> {
  const text = move.value ?? '';
  const focus = keyTarget(move, turn);
  if (move.item) refuseBehindDialog(turn, move.item);
  if (isTerminal(focus, turn.snapshot)) return typeInTerminal(turn, focus, text);
  // In a page, Tab leaves a text area, and the keys after it go to whatever is next.
  const leaves = text.includes('\t') && isWeb(await turn.node(focus?.handle));
  if (focus && isProse(focus) && turn.confirmed !== 'send' && !leaves) return typeRun(turn, move, text);

  // Outside a document, Tab and a line break are keys. Each passes the guard, as does the text after it.
  // An empty piece before a first key puts the caret where the text is to go.
  const places =
    text === '' ||
    (move.item !== null && move.mode === 'replace') ||
    (focus !== undefined && isProse(focus) && move.mode !== 'caret');
  const pieces = text.split(/([\t\n])/).filter((piece, at) => piece !== '' || (at === 0 && places));
  const outcomes: Outcome[] = [];
  for (const [at, piece] of pieces.entries()) {
    if (at > 0) await turn.look();
    const stays = focusedItem(turn.snapshot)?.handle === focus?.handle;
    // Tab goes on to fill in the next field. One that took the focus on Return was not meant, and keeps its text.
    const strayed = !stays && pieces[at - 1] === '\n' && focus?.role !== 'cell';
    const adds = strayed || (move.mode !== undefined && move.mode !== 'replace');
    const mode = stays && focus && isProse(focus) ? 'caret' : adds ? 'append' : undefined;
    const part: Move = at === 0 ? { ...move, value: piece } : { ...move, item: null, value: piece, mode };
    const isKey = piece === '\t' || piece === '\n';
    // A cell has been committed with that key already.
    const isCommitted =
      (focus && isSheetCell(focus, turn)) || (at === 1 && piece === '\n' && isTableCell(move.item, turn));
    if (isKey && /[^\t\n]/.test(pieces[at - 1] ?? '') && isCommitted) continue;
    try {
      if (isKey) await pressBetween(turn, await permit(turn, { ...part, verb: 'key' }), stays ? focus : undefined);
      else
        outcomes.push(
          await typeRun(turn, at > 0 ? await permit(turn, part) : part, piece, pieces[at + 1], pieces[at - 1]),
        );
    } catch (error) {
      if (outcomes.length === 0 || !(error instanceof Refused)) throw error;
      throw new Refused(
        error.refusal,
        `${error.message} Before that, ${quoted(pieces.slice(0, at).join(''))} was typed.`,
        true,
      );
    }
  }
  const checked = outcomes.length > 0 && outcomes.every(({ verified }) => verified !== undefined);
  return {
    ...(checked && { verified: outcomes.every(({ verified }) => verified) }),
    reason: outcomes.find(({ reason }) => reason)?.reason,
    changes: outcomes.flatMap(({ changes }) => changes ?? []),
  };
}
