/** Takes a run's edits back with the program's own Undo, one step at a time, and reads the document after each. */

import { is, isProse } from '../../act/items.ts';
import type { Snapshot } from '../../perceive/snapshot.ts';
import type { Step } from '../../plan/schema.ts';
import { sharedEnds } from '../../words/shared-ends.ts';
import { CHANGED_SINCE, type ChangeOf, type Marks, type Turn, UNCHECKED, type Undoing } from './change.ts';
import { areAlike, commandCalled, marksOf } from './marks.ts';

const KEYS = { Undo: 'Mod+z', Redo: 'Mod+Shift+z' };
export const NOT_BACK = 'the program’s Undo did not lead back to how it was, so it was left as the run left it';

const HALF_WAY = 'the program’s Undo did not lead back to how it was, nor its Redo to how the run left it';
const NOT_SAVED = 'it is gone from the window, but not from the saved file';

function stepFor(name: 'Undo' | 'Redo', snapshot: Snapshot): Step {
  const item = commandCalled(name, snapshot);
  const on = snapshot.items.filter(isProse).length === 1 ? { on: { role: 'textarea' as const } } : {};
  if (!item || is(item, 'disabled')) return { do: 'key', ...on, value: KEYS[name] };
  return item.role === 'button'
    ? { do: 'press', on: { name: item.label, role: 'button', pick: 'first' } }
    : { do: 'command', value: [...(item.groups ?? []), item.label].join(' > ') };
}

/** What the run left alone at the start and the end of the text is still there. */
function isBetween({ text: from }: Marks, { text: to }: Marks, { text }: Marks): boolean {
  const [start, end] = sharedEnds(from, to);
  // A word that was typed over is gone for a step, and so is its line's end.
  const head = from
    .slice(0, start)
    .replace(/[^\n]*$/, '')
    .trimEnd();
  const tail = from
    .slice(from.length - end)
    .replace(/^[^\n]*/, '')
    .trimStart();
  return text.startsWith(head) && text.endsWith(tail);
}

export function editsBack(
  change: ChangeOf<'edits'>,
  { did, why }: Pick<Undoing, 'did' | 'why'>,
  snapshot: Snapshot,
): Turn {
  const { from, to, most, save } = change;
  const now = marksOf(snapshot);
  const [undos, redos] = ['undo', 'redo'].map((name) => did.filter((one) => one === name).length) as [number, number];
  if (did.includes('save')) return { why };
  if (why && redos < undos) return { did: 'redo', steps: [stepFor('Redo', snapshot)], why };
  if (why) return { why: undos > 0 && !areAlike(now, to) ? HALF_WAY : why };
  // With nothing to undo before the run, all that there is to undo is the run's.
  const isAllOurs = from.undo === '' && to.undo !== '';
  // Where nothing else tells the two apart, the mark of unsaved work does until the next save.
  const isHidden = areAlike(from, to);
  if (isHidden && from.isUnsaved === to.isUnsaved)
    return { why: 'the program does not show whether its Undo would take back just that' };
  const isBack = isHidden
    ? now.isUnsaved === from.isUnsaved && undos > 0
    : areAlike(now, from) || (isAllOurs && now.undo === '' && undos > 0);
  if (isBack && undos === 0) return save && now.isUnsaved ? { why: NOT_SAVED } : {};
  // A text box that is being edited may have an Undo of its own, which ends before the run's edits do.
  const doubt = now.text === from.text ? undefined : UNCHECKED;
  if (isBack) return save ? { did: 'save', steps: [save], why: doubt } : { why: doubt };
  const isMarkedSince = isHidden ? now.isUnsaved !== to.isUnsaved : now.isUnsaved && !to.isUnsaved;
  if (undos === 0 && (!areAlike(now, to) || isMarkedSince)) return { why: CHANGED_SINCE };
  // The run ended by writing, so an Undo that leaves the text alone took back something that came after it.
  if (undos === 1 && change.endsInText && areAlike(now, to))
    return editsBack(change, { did, why: CHANGED_SINCE }, snapshot);
  if (undos < most && (now.undo !== '' || undos === 0) && (isAllOurs || isBetween(from, to, now)))
    return { did: 'undo', steps: [stepFor('Undo', snapshot)] };
  return editsBack(change, { did, why: NOT_BACK }, snapshot);
}
