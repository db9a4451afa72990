/** Typing into a field that the tree knows: write, read back, commit, and restore when wrong. */
import { onlyOnLinux } from '../../../../native/attributes.ts';
import type { Item } from '../../perceive/snapshot.ts';
import { wordsAbout } from '../guard/controls.ts';
import { assess } from '../guard/guard.ts';
import { says } from '../guard/harm.ts';
import { isWeb } from '../input/elements.ts';
import { isParagraph } from '../input/text.ts';
import { appeared, is, isProse } from '../items.ts';
import { Interrupted, nameOf, quoted, Refused } from '../refused.ts';
import type { Outcome, Turn } from '../turn.ts';
import { Field, type Placing } from './field.ts';
import { joined } from './joining.ts';
import { differing, loosely, readsAs, saysTheSame } from './read-back.ts';

function wantsCommit(turn: Turn, field: Field): boolean {
  const { item, node, old } = field;
  if (field.suggests || item.chrome || says.search(wordsAbout(item))) return false;
  // A name being edited in place is thrown away by some apps when the focus leaves it.
  if (is(item, 'focused') && old && item.form === undefined && (item.label === '' || item.row)) return false;
  if (isProse(item)) return onlyOnLinux(node, 'tag') === 'textarea';
  return isWeb(node) || item.role === 'spinbutton' || turn.parts.desktop.platform === 'darwin';
}

/** Return is the commit of a toolbar's fields, and of those that drop their text when left. Never that of a form. */
async function commitByReturn(turn: Turn, field: Field): Promise<boolean> {
  const { item } = field;
  const submits = item.form !== undefined || item.dialog !== undefined || turn.window.kind === 'dialog';
  if (submits || assess(turn, { verb: 'key', item, value: 'Enter' })) return false;
  await field.keyboard.press('Enter');
  return true;
}

export interface Filling {
  mode: Placing;
  commit: boolean;
  /** The text has been joined to the old already. */
  exact?: boolean;
  /** It follows a line break that was just typed. */
  startsLine?: boolean;
  /** Whether the field's text means what was typed, where the field has a format of its own. */
  accepts?: (shown: string) => boolean;
}

/** The text to write. Where an earlier try at adding it got part of the way, the field goes on from that. */
async function takeUp({ memory }: Turn, field: Field, given: string, mode: Placing): Promise<string> {
  const { old, range, node, item } = field;
  const left = memory.unfinished;
  if (left?.handle === node.handle && left.given === given) {
    Object.assign(field, { old: left.old, range: left.range });
    const held = await field.written();
    if (held !== null && left.text.startsWith(held)) return left.text;
    Object.assign(field, { old, range });
  }
  const text = joined(old ?? '', given, mode, item);
  memory.unfinished = old === null ? null : { handle: node.handle, given, text, old, range };
  return text;
}

export async function fill(
  turn: Turn,
  item: Item,
  given: string,
  { mode, commit, accepts, exact, startsLine }: Filling,
): Promise<Outcome> {
  const before = turn.snapshot;
  const field = await Field.focus(turn, item, mode);
  if (startsLine) field.overLead(given);
  const text = mode === 'replace' ? given : await takeUp(turn, field, given, exact ? 'caret' : mode);
  const { old, range } = field;
  const wanted = field.with(text);
  if (mode === 'replace' && old === text && !isParagraph(field.node)) return { verified: true };
  // A page keeps an empty last line open with a break of its own, which goes once the line has text.
  const onLastLine = startsLine ? old?.slice(range.end) === '\n' : range.start === old?.length && old.endsWith('\n');
  const heldOpen = isWeb(field.node) && onLastLine ? '\n' : '';
  const right = (shown: string) =>
    (shown !== old || mode === 'replace' || wanted === old) &&
    (isProse(item) ? saysTheSame(shown + heldOpen, wanted) : (accepts?.(shown) ?? readsAs(shown, wanted)));
  await field.write(text);
  turn.memory.unfinished = null;
  if (old === null) return {};

  const atEnd = !isProse(item) && range.end === old.length && text !== '';
  const completed = (shown: string) => atEnd && loosely(shown).startsWith(loosely(wanted));
  let back = await field.shows((shown) => right(shown) || completed(shown));
  if (back.ok && !right(back.text ?? '')) {
    // The app completed the word and selected its guess.
    await field.orRestore(() => field.keyboard.press('Delete'));
    back = await field.shows(right);
  }
  if (!back.ok && back.text === old && item.role === 'spinbutton' && isWeb(field.node)) {
    // Chromium may go on giving a number field's old text until the field is left.
    await field.orRestore(() => field.commit());
    back = await field.shows(right);
  }
  if (back.text === null) return {};
  const typed =
    mode === 'replace'
      ? `${nameOf(item)} now reads ${quoted(back.text)}`
      : `typed ${quoted(text)} into ${nameOf(item)}`;
  const changes = mode !== 'replace' && text === '' ? [] : [typed];
  if (!back.ok) {
    const [has, lacks] = isProse(item) ? differing(back.text, wanted) : [back.text, wanted];
    const reason = `The ${nameOf(item)} read back ${quoted(has)} instead of ${quoted(lacks)}.`;
    // An editor that closes brackets or corrects spelling has still taken the text, and undoing that could lose work.
    if (isProse(item) && back.text !== old && back.text.length >= wanted.length)
      return { verified: false, changes, reason };
    await field.fail(reason);
  }
  // What a search or a list of suggestions brings up is still to come.
  const isAll = !field.suggests && !item.chrome && !says.search(wordsAbout(item));
  if (isAll) turn.noteReadBack();
  if (!commit) return { verified: true, changes };
  if (!isWeb(field.node) && item.role === 'spinbutton' && item.chrome) await commitByReturn(turn, field);
  else if (wantsCommit(turn, field)) {
    const offered = appeared(before, await turn.look()).some(({ role }) =>
      ['option', 'menuitem', 'listbox'].includes(role),
    );
    if (offered || !(await field.keyboard.holds())) return { verified: true, changes };
    await field.commit().catch((error: unknown) => {
      // The text is in, and a refusal would have it typed again. The user's own click commits it, as does a loss of focus.
      if (!(error instanceof Interrupted || (error instanceof Refused && error.refusal === 'focus'))) throw error;
    });
    const kept = await field.read();
    if (kept !== null && kept === old && !right(kept)) {
      await field.write(text, 'keys');
      if (old !== '') await commitByReturn(turn, field);
      return { verified: (await field.shows(right)).ok };
    }
    if (kept !== null && !right(kept))
      return {
        verified: false,
        reason: `The ${nameOf(item)} reads ${quoted(kept)} once it is left. It read ${quoted(old)}.`,
      };
    if (isAll) turn.noteReadBack();
  }
  return { verified: true, changes };
}
