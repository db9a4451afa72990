import { intersection } from '../../geometry.ts';
import { isAddress } from '../../perceive/items/sheets.ts';
import { grown } from '../../perceive/layout.ts';
import type { Item, Snapshot } from '../../perceive/snapshot.ts';
import { permit } from '../guard/guard.ts';
import { keyTarget } from '../guard/risk.ts';
import { refuseSecretTarget, secretRefusal } from '../guard/secret-fields.ts';
import { isTerminal, typedAtPrompt } from '../guard/terminal.ts';
import { isWeb } from '../input/elements.ts';
import { Keyboard } from '../input/keyboard.ts';
import { click, reveal } from '../input/pointer.ts';
import { focusedItem, is, isField, isSecret } from '../items.ts';
import type { Move } from '../move.ts';
import { nameOf, quoted, Refused } from '../refused.ts';
import type { Outcome, Turn } from '../turn.ts';
import { setMoment } from './date.ts';
import { fill } from './fill.ts';
import { key } from './key.ts';
import { isoMoment } from './moment.ts';
import { refuseBehindDialog } from './press.ts';
import { readsAs, seemsToHold } from './read-back.ts';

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
  return { verified: (await turn.seen((snapshot) => holds(textAround(item, snapshot)))) ?? false };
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
async function typeOnPixels(turn: Turn, item: Item, text: string, mode: Move['mode']): Promise<Outcome> {
  const keyboard = await Keyboard.on(turn, item);
  turn.memory.clickedField = item;
  const before = textAround(item, await turn.look());
  const masked = ({ items }: Snapshot) =>
    items.some((other) => isSecret(other) && intersection(other.bounds, item.bounds));
  if (masked(turn.snapshot)) throw secretRefusal();
  if (mode === 'append') await keyboard.press('End');
  else if (item.role === 'textfield' && item.value !== '') await keyboard.press('Mod+a');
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

/** In any other table, the Delete and Return that enter a value would act on the row. */
function isSheetCell({ role, actions, label }: Item, { parts }: Turn): boolean {
  return role === 'cell' && actions.includes('type') && (parts.desktop.platform === 'darwin' || isAddress(label));
}

/** A spreadsheet's cell takes keys while it is selected, and keeps them on Return. */
async function typeInCell(turn: Turn, wanted: Item, text: string): Promise<Outcome> {
  const item = await reveal(turn, wanted);
  const current = async () => {
    const node = await turn.node(item.handle);
    return node?.states.includes('focused');
  };
  if (!(await current())) {
    await click(turn, item);
    if (item.handle && !(await turn.until(current))) {
      throw new Refused('focus', `The ${nameOf(item)} did not take the focus, so no key was sent.`);
    }
  }
  const keyboard = await Keyboard.inWindow(turn);
  await keyboard.type(text);
  // Delete empties the cell, or drops the rest of a word that the sheet offered to complete.
  await keyboard.press('Delete');
  if (text !== '') await keyboard.press('Enter');
  const shown = await turn.until(async () => {
    const node = await turn.node(item.handle);
    const value = node?.value ?? '';
    return (text.startsWith('=') ? value !== '' : readsAs(value, text)) && { value };
  });
  return shown
    ? { verified: true, changes: [`${nameOf(item)} now reads ${quoted(shown.value)}`] }
    : { verified: false };
}

async function typeRun(turn: Turn, move: Move, text: string, last: boolean): Promise<Outcome> {
  const item = move.item ?? focusedItem(turn.snapshot);
  if (item && isSheetCell(item, turn)) return typeInCell(turn, item, text);
  if (move.item && (move.item.handle === undefined || move.item.role === 'canvas')) {
    return typeOnPixels(turn, move.item, text, move.mode);
  }
  if (item && (item.role === 'date' || item.role === 'time') && isoMoment(text)) return setMoment(turn, item, text);
  if (
    item &&
    (isField(item) || is(item, 'editable')) &&
    !is(item, 'readonly') &&
    !['date', 'time'].includes(item.role)
  ) {
    return fill(turn, item, text, {
      mode: (move.mode ?? (item.role === 'textarea' ? 'append' : 'replace')) === 'replace' ? 'replace' : 'append',
      commit: last,
    });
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

export async function type(turn: Turn, move: Move): Promise<Outcome> {
  const text = move.value ?? '';
  const focus = keyTarget(move, turn);
  if (move.item) refuseBehindDialog(turn, move.item);
  if (isTerminal(focus, turn.snapshot)) return typeInTerminal(turn, focus, text);
  // In a page, Tab leaves a text area, and the keys after it go to whatever is next.
  const leaves = text.includes('\t') && isWeb(await turn.node(focus?.handle));
  if (focus?.role === 'textarea' && !turn.confirmed && !leaves) return typeRun(turn, move, text, true);

  // Outside a document, Tab and a line break are keys. Each passes the guard, as does the text after it.
  const pieces = text === '' ? [''] : text.split(/([\t\n])/).filter(Boolean);
  const outcomes: Outcome[] = [];
  for (const [at, piece] of pieces.entries()) {
    if (at > 0) await turn.look();
    const part: Move = { ...move, item: at === 0 ? move.item : null, value: piece };
    if (piece === '\t' || piece === '\n') {
      // A cell has been committed with Return already.
      if (piece === '\n' && at > 0 && focus && isSheetCell(focus, turn)) continue;
      await key(turn, await permit(turn, { ...part, verb: 'key' }));
    } else
      outcomes.push(await typeRun(turn, at > 0 ? await permit(turn, part) : part, piece, at === pieces.length - 1));
  }
  const checked = outcomes.length > 0 && outcomes.every(({ verified }) => verified !== undefined);
  return {
    ...(checked && { verified: outcomes.every(({ verified }) => verified) }),
    changes: outcomes.flatMap(({ changes }) => changes ?? []),
  };
}
