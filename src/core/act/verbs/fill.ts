/** Typing into a field that the tree knows: write, read back, commit, and restore when wrong. */
import type { Item } from '../../perceive/snapshot.ts';
import { wordsAbout } from '../guard/controls.ts';
import { assess } from '../guard/guard.ts';
import { says } from '../guard/harm.ts';
import { isWeb } from '../input/elements.ts';
import { appeared, is } from '../items.ts';
import { Interrupted, nameOf, quoted } from '../refused.ts';
import type { Outcome, Turn } from '../turn.ts';
import { Field } from './field.ts';
import { loosely, readsAs } from './read-back.ts';

function wantsCommit(turn: Turn, field: Field): boolean {
  const { item, node, old } = field;
  if (field.suggests || item.chrome || says.search(wordsAbout(item))) return false;
  // A name being edited in place is thrown away by some apps when the focus leaves it.
  if (is(item, 'focused') && old && item.form === undefined && (item.label === '' || item.row)) return false;
  if (item.role === 'textarea') return node.attributes?.tag === 'textarea';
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
  mode: 'replace' | 'append';
  commit: boolean;
  /** Whether the field's text means what was typed, where the field has a format of its own. */
  accepts?: (shown: string) => boolean;
}

/** What is still to be added, where an earlier try at the same text got part of the way. */
function stillToAdd({ memory }: Turn, { item, old }: Field, text: string): string {
  if (old === null) return text;
  const left = memory.unfinished;
  const again = left?.id === item.id && left.text === text && old.startsWith(left.old);
  if (again && (left.old + text).startsWith(old)) return (left.old + text).slice(old.length);
  memory.unfinished = { id: item.id, old, text };
  return text;
}

export async function fill(
  turn: Turn,
  item: Item,
  given: string,
  { mode, commit, accepts }: Filling,
): Promise<Outcome> {
  const before = turn.snapshot;
  const field = await Field.focus(turn, item);
  const { old } = field;
  const text = mode === 'append' ? stillToAdd(turn, field, given) : given;
  const squeezed = (some: string) => loosely(some).replaceAll(' ', '');
  const right = (shown: string) =>
    mode === 'append' && old ? squeezed(shown) === squeezed(old + text) : (accepts?.(shown) ?? readsAs(shown, text));
  if (mode === 'replace' && old === text) return { verified: true };
  await field.write(text, mode);
  turn.memory.unfinished = null;

  const completed = (shown: string) => mode === 'replace' && text !== '' && loosely(shown).startsWith(loosely(text));
  let back = await field.shows((shown) => right(shown) || completed(shown));
  if (back.ok && !right(back.text ?? '')) {
    // The app completed the word and selected its guess.
    await field.keyboard.press('Delete');
    back = await field.shows(right);
  }
  if (back.text === null || old === null) return back.ok ? { verified: true } : {};
  // An editor that closes brackets or corrects spelling has still taken the text, and undoing that could lose work.
  if (!back.ok && item.role === 'textarea' && back.text.length >= (mode === 'append' ? old.length : 0) + text.length) {
    return { verified: false };
  }
  if (!back.ok) await field.fail(`The ${nameOf(item)} read back ${quoted(back.text)} instead of ${quoted(text)}.`);

  const changes = [`${nameOf(item)} now reads ${quoted(back.text)}`];
  if (!commit) return { verified: true, changes };
  if (!isWeb(field.node) && item.role === 'spinbutton' && item.chrome) await commitByReturn(turn, field);
  else if (wantsCommit(turn, field)) {
    const offered = appeared(before, await turn.look()).some(({ role }) =>
      ['option', 'menuitem', 'listbox'].includes(role),
    );
    if (offered || !(await field.keyboard.holds())) return { verified: true, changes };
    await field.commit().catch((error: unknown) => {
      // The text is in, and a refusal would have it typed again. The user's own click commits it.
      if (!(error instanceof Interrupted)) throw error;
    });
    const kept = await field.read();
    if (kept !== null && kept === old && !right(kept)) {
      await field.retype(text);
      if (old !== '') await commitByReturn(turn, field);
      return { verified: (await field.shows(right)).ok };
    }
    if (kept !== null && !right(kept)) return { verified: false };
  }
  return { verified: true, changes };
}
