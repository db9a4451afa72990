/** What pressing a control would do, judged by its own words and by the dialog or form around it. */
import type { Item, Role, Snapshot } from '../../perceive/snapshot.ts';
import { wordsOf } from '../../perceive/words.ts';
import { inView, is, isField } from '../items.ts';
import { type Harm, harmOf, type Risk, risk, says } from './harm.ts';

const COMMAND_ROLES: Role[] = ['button', 'link', 'menuitem'];
/** Script-made and pixels-only buttons arrive as these. */
const MAYBE_COMMAND_ROLES: Role[] = ['text', 'image', 'option', 'listitem', 'cell'];
/** Longer than this, a link or a text is a headline or a mail's subject, not a command. */
const MAX_COMMAND_WORDS = 5;
/** Unless it speaks of "my" or "this", and is no longer than this. */
const MAX_OWNED_COMMAND_WORDS = 9;
const FILE_NAME = /^\S+\.[a-z\d]{2,4}$/i;
const CONJUNCTION = /,?\s(?:and then|and|then|&|\+)\s|,\s/i;
/** A window with no more items than this is taken as one question, dialog or not. */
const SMALL_WINDOW = 12;
/** With no dialog in the tree, a question this close to a button, in points, is taken to be about it. */
const NEAR = { x: 450, y: 200 };
const PRICE = /\p{Sc}\s?(?!0+(?:[.,]0+)?(?![\d.,]))\d+(?:[.,]\d+)*|[1-9][\d.,]*\s?(?:\p{Sc}|usd|eur|gbp)/iu;

export function wordsAbout(item: Item): string {
  return [item.label, ...(item.hints ?? [])].join(' ');
}

export function pricesIn(items: Item[]): string[] {
  return items.flatMap(({ label, value }) => `${label} ${value ?? ''}`.match(new RegExp(PRICE, 'giu')) ?? []);
}

export function isCommand(item: Item): boolean {
  if (item.role === 'button' || item.role === 'menuitem') return true;
  const possible = COMMAND_ROLES.includes(item.role) || MAYBE_COMMAND_ROLES.includes(item.role);
  const longest = says.owned(item.label) ? MAX_OWNED_COMMAND_WORDS : MAX_COMMAND_WORDS;
  return possible && !FILE_NAME.test(item.label) && wordsOf(item.label).length <= longest;
}

export function isPasteCommand({ role, source, label }: Item): boolean {
  return (role === 'menuitem' || role === 'button' || source === 'ocr') && says.pastes(label);
}

export function isNear(a: Item, b: Item): boolean {
  const gap = (axis: 'x' | 'y', size: 'width' | 'height') =>
    Math.max(a.bounds[axis] - b.bounds[axis] - b.bounds[size], b.bounds[axis] - a.bounds[axis] - a.bounds[size]);
  return gap('x', 'width') <= NEAR.x && gap('y', 'height') <= NEAR.y;
}

export function inDialog(item: Item | undefined, snapshot: Snapshot): boolean {
  return item?.dialog !== undefined || snapshot.target?.kind === 'dialog';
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
  const prose = shown.filter((other) => {
    if (other.id === item.id || other.row) return false;
    if (other.source === 'ocr') return wordsOf(other.label).length > 2 || other.label.endsWith('?');
    return ['text', 'heading', 'alert'].includes(other.role) || (other.role === 'textarea' && is(other, 'readonly'));
  });
  const textOf = (items: Item[]) => items.map(({ label, value }) => `${label} ${value ?? ''}`).join(' ');
  if (inDialog(item, snapshot)) return `${item.dialog ?? snapshot.window} ${textOf(prose)}`;
  const near = textOf(shown.length <= SMALL_WINDOW ? prose : prose.filter((other) => isNear(item, other)));
  return /[?？]/.test(near) || says.forGood(near) ? near : '';
}

/** "Unlink this device? Its photos will be lost." is agreed to by Unlink. */
function echoesQuestion(item: Item, snapshot: Snapshot): boolean {
  if (item.role !== 'button' || !inDialog(item, snapshot) || says.backsOut(item.label) || says.looks(item.label))
    return false;
  const [verb = ''] = wordsOf(item.label);
  const asked = questionFor(item, snapshot).match(/[^.!?？]*[?？]/g) ?? [];
  return wordsOf(asked.join(' ')).includes(verb);
}

function answerRisk(item: Item, snapshot: Snapshot): Risk | null {
  const agrees = says.agrees(item.label) || echoesQuestion(item, snapshot);
  if (!agrees && !says.declines(item.label)) return null;
  const question = questionFor(item, snapshot);
  if (says.offersToSave(question)) {
    const loses = !agrees || /^(leave|reload|continue|quit|exit)/i.test(item.label);
    return loses ? risk('destroy', question, 'This discards unsaved work.') : null;
  }
  if (!agrees || (says.movesToTrash(question) && !says.forGood(question))) return null;
  // A notice tells of what has happened, and offers no way out.
  const choice = /[?？]/.test(question) || companions(item, snapshot).some(({ label }) => says.backsOut(label));
  const harm = choice ? harmOf.question(question) : undefined;
  return harm ? risk(harm, question) : null;
}

/** For buttons whose word alone does not tell: Submit, Reply, Share. */
function formRisk(item: Item, snapshot: Snapshot): Risk | null {
  const { label } = item;
  if (says.spendsAtAPrice(label) && PRICE.test(label)) return risk('spend', label);
  const submits = says.submits(label);
  if (!submits && !says.sendsWhatIsWritten(label) && !says.sendsToWhoIsNamed(label) && !says.spendsAtAPrice(label)) {
    return null;
  }
  const others = companions(item, snapshot).filter(({ id }) => id !== item.id);
  const fields = others.filter((other) => isField(other) && !is(other, 'readonly') && !says.search(wordsAbout(other)));
  const written = fields.filter(({ value }) => value);
  const evidence = [label, ...written.map(({ value }) => value)].join(' ');
  const pays =
    others.some((other) => says.payment(other.label)) ||
    (written.some((field) => says.amount(field.label)) && others.some((other) => says.payee(other.label)));
  const prices = says.spendsBesideAPrice(label)
    ? pricesIn(others.filter(({ row }) => row?.text === item.row?.text))
    : [];
  if ((pays && (submits || says.spendsAtAPrice(label))) || prices.length > 0) {
    return risk('spend', [evidence, ...prices].join(' '));
  }
  const message = written.some((field) => says.message(wordsAbout(field)));
  if (submits) return message ? risk('send', evidence) : null;
  if (says.sendsWhatIsWritten(label)) {
    return message || written.some(({ role }) => role === 'textarea') ? risk('send', evidence) : null;
  }
  const named = written.some((field) => says.recipient(wordsAbout(field)) || field.value?.includes('@'));
  return says.sendsToWhoIsNamed(label) && (named || inDialog(item, snapshot)) ? risk('send', evidence) : null;
}

function isIcon(item: Item): boolean {
  const words = wordsOf(item.label);
  if (words.join('').length < 2) return true;
  // A nameless icon is labelled from its class or file name, which comes in lower case.
  return (
    item.role === 'image' || (item.label === item.label.toLowerCase() && words.length < 3 && item.role === 'button')
  );
}

/** The harm that a control's own words name. */
function namedHarm({ role, label, hints = [] }: Item): Harm | undefined {
  const named = harmOf.control(label);
  if (role !== 'button' && role !== 'menuitem') {
    // A list's rows are the user's own words: "Call the bank", "Send Bo the photos".
    const prose = (role === 'listitem' || role === 'cell') && named !== 'destroy' && !says.command(label);
    return prose ? undefined : named;
  }
  const steps = label.split(CONJUNCTION).filter((step) => !says.harmless(step));
  const final = [label, ...hints].some(says.forGood) && !says.putsAway(label) && !says.backsOut(label);
  return named ?? steps.map(harmOf.control).find(Boolean) ?? (final ? 'destroy' : undefined);
}

function inDangerZone({ role, label, groups = [] }: Item): boolean {
  return (
    role === 'button' &&
    groups.some(says.dangerZone) &&
    !says.looks(label) &&
    !says.backsOut(label) &&
    !says.dangerZone(label)
  );
}

export function controlRisk(item: Item, snapshot: Snapshot): Risk | null {
  if (!isCommand(item)) return null;
  const { label } = item;
  const evidence = [label, item.row?.text ?? '', inDialog(item, snapshot) ? questionFor(item, snapshot) : ''].join(' ');
  const inFilters = says.search(item.groups?.at(-1)?.replace(/s$/, '') ?? '') && /^(clear|reset|remove)/i.test(label);
  if (says.harmless(label) || (says.movesToTrash(label) && !says.forGood(label)) || (inFilters && !item.row))
    return null;
  const named = namedHarm(item) ?? (inDangerZone(item) ? 'destroy' : undefined);
  if (named) return risk(named, evidence);
  if (isIcon(item)) {
    const about = [label, ...(item.hints ?? [])].filter((text) => !says.harmless(text));
    if (about.some(says.movesToTrash)) return null;
    const drawn = label.includes('🗑')
      ? 'destroy'
      : about.map((text) => harmOf.control(text) ?? harmOf.icon(text)).find(Boolean);
    if (drawn) return risk(drawn, evidence);
  }
  return answerRisk(item, snapshot) ?? formRisk(item, snapshot);
}
