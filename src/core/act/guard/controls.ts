/** What working a control would do, judged by its own words and by those around it. */
import type { Item, Role, Snapshot } from '../../perceive/snapshot.ts';
import { shorten, wordsOf } from '../../perceive/words.ts';
import { inView, is, isField } from '../items.ts';
import { PRICE } from './features.ts';
import { ifDeclined, listedHarm, type Risk, risk, says } from './harm.ts';
import { agreementTo, inDialog, isNear, isProse, sceneOf } from './scene.ts';
import { verdictOn } from './scorer.ts';

/** Script-made and pixels-only buttons arrive as these. */
const MAYBE_COMMAND_ROLES: Role[] = ['link', 'text', 'image', 'option', 'listitem', 'cell'];
/** Longer than this, one of those is a headline or a mail's subject, not a command. */
const MAX_COMMAND_WORDS = 9;
/** Pressing these only moves the focus or the view. */
const INERT_ROLES: Role[] = [
  'tab',
  'menu',
  'heading',
  'columnheader',
  'combobox',
  'listbox',
  'treeitem',
  'row',
  'alert',
];
/** A window with no more items than this is taken as one question, dialog or not. */
const SMALL_WINDOW = 12;
const MAX_QUOTED = 200;

export function wordsAbout(item: Item): string {
  return [item.label, ...(item.hints ?? [])].join(' ');
}

export function pricesIn(items: Item[]): string[] {
  return items.flatMap(({ label, value }) => `${label} ${value ?? ''}`.match(PRICE) ?? []);
}

export function isCommand({ role, label }: Item): boolean {
  if (role === 'button' || role === 'menuitem') return true;
  return MAYBE_COMMAND_ROLES.includes(role) && wordsOf(label).length <= MAX_COMMAND_WORDS;
}

export function isPasteCommand({ role, source, label }: Item): boolean {
  return (role === 'menuitem' || role === 'button' || source === 'ocr') && says.pastes(label);
}

/** The items that stand or fall with this one: its form, else its dialog, else its neighbours. */
export function companions(item: Item, snapshot: Snapshot): Item[] {
  const items = snapshot.items.filter((other) => !is(other, 'in-closed-menu') && other.chrome === item.chrome);
  if (item.form !== undefined) return items.filter(({ form }) => form === item.form);
  if (inDialog(item, snapshot)) return items.filter(({ dialog }) => dialog === item.dialog);
  return items.filter((other) => other.form === undefined && inView(other) && isNear(item, other));
}

/** The words of the question that a button answers, or nothing when it answers none. */
export function questionFor(item: Item, snapshot: Snapshot): string {
  const shown = snapshot.items.filter((other) => inView(other) && other.dialog === item.dialog);
  const prose = shown.filter(
    (other) => other.id !== item.id && !other.row && (isProse(other) || other.role === 'heading'),
  );
  const textOf = (items: Item[]) => items.map(({ label, value }) => `${label} ${value ?? ''}`).join(' ');
  if (inDialog(item, snapshot)) return `${item.dialog ?? snapshot.window} ${textOf(prose)}`;
  const near = textOf(shown.length <= SMALL_WINDOW ? prose : prose.filter((other) => isNear(item, other)));
  return /[?？]/.test(near) || says.forGood(near) ? near : '';
}

/** What the scorer makes of a press on a control, a change to a setting, or Enter in a field. */
export function learnedRisk(item: Item, snapshot: Snapshot): Risk | null {
  const scene = sceneOf(item, snapshot);
  const { harm, warning } = verdictOn(scene);
  if (!harm) return null;
  // Whatever else is near may change while the user is asked, as a progress figure does, and the answer still holds.
  const terms = scene.around.flatMap(({ text, tags: [kind] }) =>
    kind === 'row' || kind === 'field' || inDialog(item, snapshot) ? text : (text.match(PRICE) ?? []),
  );
  const found = risk(harm, [item.label, warning, ...terms].join(' '));
  return warning ? { ...found, reason: `${found.reason} The screen says: "${shorten(warning, MAX_QUOTED)}"` } : found;
}

/** No does harm where the offer was to prevent it: "Save changes?", "If you choose No, they are erased." */
function refusalRisk(question: string): Risk | null {
  if (says.offersToSave(question)) return risk('destroy', question, 'This discards unsaved work.');
  const { harm } = verdictOn(agreementTo(ifDeclined(question)));
  return harm ? risk(harm, question) : null;
}

/** Whether a press on it can set anything off. */
export function isJudged(item: Item): boolean {
  const { role } = item;
  if (isField(item) || INERT_ROLES.includes(role)) return false;
  return role === 'link' || isCommand(item) || !MAYBE_COMMAND_ROLES.includes(role);
}

export function controlRisk(item: Item, snapshot: Snapshot): Risk | null {
  if (!isJudged(item)) return null;
  const { label } = item;
  const command = isCommand(item);
  const question = command && (says.declines(label) || inDialog(item, snapshot)) ? questionFor(item, snapshot) : '';
  const refusal = says.declines(label) && refusalRisk(question);
  if (refusal) return refusal;
  const named = command ? listedHarm(label) : undefined;
  return named ? risk(named, [label, item.row?.text, question].join(' ')) : learnedRisk(item, snapshot);
}
