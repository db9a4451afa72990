/** What a run changed, last first. */

import { onlyMovedFocus } from '../../act/effect/diff.ts';
import type { Snapshot } from '../../perceive/snapshot.ts';
import { stepInWords } from '../../plan/in-words.ts';
import { nameOf, parentOf } from '../../script/posix-path.ts';
import type { Situation } from '../decision.ts';
import { type Change, type ChangeOf, type FileChange, PUT_BACK } from './change.ts';
import { isNavigation, isSave, keepsValues, labelOf, type Made, placeOf, savingBy } from './deeds.ts';
import { areAlike, isPartOfDocument, marksOf, titleOf } from './marks.ts';
import { valuesOf } from './values.ts';

const SETTINGS = /\b(?:preferences|settings|options|configur\w+|customi[sz]e)\b/i;
const WRITES_FILE = /^(?:save as|save a|export|print)\b/i;
/** A command such as Replace All may be many steps to a program's Undo. */
const MOST_FOR_A_STEP = 6;
const NO_WAY = 'no way back is known';

const listOf = (made: Made[]) => [...new Set(made.map(({ step }) => stepInWords(step)))].join(', ');
const isOfSettings = ({ before }: Made) => SETTINGS.test(placeOf(before).dialog ?? '');

function fileChangeOf({ from, to, inode, isFolder }: FileChange): Change {
  const [was, now] = [nameOf(from ?? ''), nameOf(to ?? '')];
  if (!to) return { kind: 'lasting', what: `remove ${was}`, why: 'it was not found anywhere' };
  if (!from && !isFolder) return { kind: 'lasting', what: `make ${to}`, why: 'no file is ever deleted' };
  const moved = from && parentOf(from) === parentOf(to) ? `rename ${was} to ${now}` : `move ${was} to ${parentOf(to)}`;
  const args = { file: to, inode, ...(from && { to: from }) };
  return { kind: 'step', what: from ? moved : `make the folder ${now}`, step: { do: 'script', value: PUT_BACK, args } };
}

function recipeChangeOf({ step, move: { args = {} }, effect }: Made): Change {
  const what = effect.changes[0] ?? stepInWords(step);
  const [name, state] = Object.entries(args).find(([, value]) => /^(?:on|off)$/.test(value)) ?? [];
  if (!name) return { kind: 'lasting', what, why: NO_WAY };
  return { kind: 'step', what, step: { ...step, args: { ...args, [name]: state === 'on' ? 'off' : 'on' } } };
}

/** The steps from one that writes a file until its dialogs have closed. */
function fileWritingOf(all: Made[]): Made[][] {
  return all.flatMap((made, at) => {
    if (!WRITES_FILE.test(labelOf(made)) || placeOf(made.before).dialog !== null) return [];
    const end = all.slice(at + 1).findIndex(({ before }) => placeOf(before).dialog === null);
    return [all.slice(at, end < 0 ? undefined : at + 1 + end)];
  });
}

type Edits = { change: ChangeOf<'edits'>; uses: Made[] };

/** `isValue`: the step's value can be entered again as it was, which is safer than an Undo that does not say what it takes back. */
function editsIn(own: Made[], end: Snapshot, isValue: (made: Made) => boolean): Edits | undefined {
  const id = end.target?.id ?? 0;
  const wholes = own.flatMap((made, at) =>
    made.whole?.target?.id === id ? { at, title: titleOf(made.whole), marks: marksOf(made.whole) } : [],
  );
  const to = marksOf(end);
  const edits = (made: Made) => !isNavigation(made) && !isSave(made) && !isOfSettings(made);
  const writes = ({ move, before }: Made) =>
    move.verb === 'type' && placeOf(before).dialog === null && (!move.item || isPartOfDocument(move.item));
  // Another slide, page or view shows other text too, so the edits begin where more than that changes.
  const first = wholes.find(({ at, title, marks }, index) => {
    const next = wholes.slice(index + 1).find((one) => own.slice(one.at).some(edits));
    const stretch = own.slice(at, next?.at).filter(edits);
    const then = next?.marks ?? to;
    const isMarked =
      marks.undo !== then.undo ||
      (!marks.isUnsaved && stretch.some(({ after }) => after.target?.id === id && marksOf(after).isUnsaved));
    const onlyShows =
      stretch.every(({ move }) => move.item?.groups?.[0] === 'View') || title !== (next?.title ?? titleOf(end));
    return stretch.length > 0 && (isMarked || stretch.some(writes) || (!areAlike(marks, then) && !onlyShows));
  });
  if (!first) return undefined;
  const from = first.marks;
  const made = own.slice(first.at).filter(edits);
  const hasUndo = from.undo !== undefined || from.text !== to.text;
  if (!hasUndo || (from.undo === to.undo && made.every((one) => isValue(one) && !writes(one)))) return undefined;
  const typed = made.reduce((sum, { move }) => sum + (move.verb === 'type' ? (move.value?.length ?? 0) + 1 : 0), 0);
  const save = own.slice(first.at).findLast(isSave);
  const change: ChangeOf<'edits'> = {
    kind: 'edits',
    what: listOf(made.filter(({ before }) => placeOf(before).dialog === null)) || listOf(made),
    window: { id, app: end.app },
    from,
    to,
    most: made.length * MOST_FOR_A_STEP + typed,
    endsInText: made.slice(-1).some(writes),
    save: save && savingBy(save),
  };
  return { change, uses: [...made, ...(save ? [save] : [])] };
}

/** For each program's window, by the last time that all of it was seen. */
function editsOf(all: Made[], left: Snapshot | undefined, isValue: (made: Made) => boolean): Edits[] {
  const wholes = [...all.flatMap(({ whole }) => whole ?? []), ...(left ? [left] : [])];
  const ends = new Map(
    wholes.flatMap((one) => (one.url === null && one.target?.kind === 'normal' ? [[one.target.id, one]] : [])),
  );
  return [...ends.values()].flatMap(
    (end) =>
      editsIn(
        all.filter(({ before }) => before.app === end.app),
        end,
        isValue,
      ) ?? [],
  );
}

/** `left`: all of the window in front at the end. */
export function changesOf(
  given: Made[],
  left: Snapshot | undefined,
  files: FileChange[],
  time: Situation,
  isSwitch: (label: string) => boolean,
): Change[] {
  const all = given.filter(({ effect }) => effect.effect !== 'refused');
  const writing = fileWritingOf(all);
  const told = new Set(writing.flat());
  const isOfFiles = (made: Made) =>
    files.some(({ from, isFolder }) => from || isFolder || !all.some(isSave)) &&
    !isOfSettings(made) &&
    !made.start.items.some(isPartOfDocument) &&
    (made.move.verb === 'script'
      ? /^(?:files|finder)\./.test(made.move.value ?? '')
      : files.some(({ apps }) => apps?.includes(made.before.app)));
  const found = [...valuesOf(all, time)];
  const isValue = (made: Made) => found.some(([, { uses }]) => uses.includes(made));
  const edits = editsOf(
    all.filter((made) => !told.has(made) && (!isOfFiles(made) || isNavigation(made))),
    left,
    isValue,
  );
  const edited = new Set(edits.flatMap(({ uses }) => uses));
  const values = found.filter(([at, { change }]) => {
    const made = all[at] as Made;
    const isEdit = edited.has(made) && made.move.item?.groups?.[0] !== 'View';
    return !told.has(made) && !isEdit && !(isOfFiles(made) && !/^(?:on|off)$/.test(change.now));
  });
  for (const made of [...edited, ...values.flatMap(([, { uses }]) => uses)]) told.add(made);
  const lasts = (made: Made, at: number) => {
    const { effect, move, before, after } = made;
    const opens = placeOf(after).dialog !== null && placeOf(after).dialog !== placeOf(before).dialog;
    const isIdle = effect.effect === 'unchanged' && (move.verb !== 'press' || !move.item?.chrome);
    const onlyLeads = before.url !== after.url && at < all.length - 1 && !keepsValues(made) && !move.item?.form;
    return !(
      told.has(made) ||
      isNavigation(made) ||
      isOfFiles(made) ||
      opens ||
      isIdle ||
      onlyLeads ||
      onlyMovedFocus(effect)
    );
  };
  const lasting = all.filter((made, at) => lasts(made, at) && made.move.verb !== 'script');
  // Some toolkits do not tell whether a menu's toggle is on, and choosing it again is all that can be done.
  const mute = lasting.filter(
    ({ step, move }) => step.do === 'command' && !step.on && isSwitch(move.item?.label ?? ''),
  );
  const rest = lasting.filter((made) => !mute.includes(made));
  return [
    ...edits.map(({ change }) => change),
    ...files.map(fileChangeOf),
    ...values
      .map(([, { change }]) => change)
      .filter(({ was, now }) => was !== now)
      .reverse(),
    ...all
      .filter((made, at) => lasts(made, at) && made.move.verb === 'script')
      .map(recipeChangeOf)
      .reverse(),
    ...writing.map(
      (made): Change => ({
        kind: 'lasting',
        what: listOf(made),
        why: 'no file is ever deleted',
      }),
    ),
    ...mute.reverse().map(({ step }): Change => ({ kind: 'step', what: stepInWords(step), step, isBlind: true })),
    ...(rest.length > 0 ? [{ kind: 'lasting' as const, what: listOf(rest), why: NO_WAY }] : []),
  ];
}
