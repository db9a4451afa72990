/** What pressing a control would do, judged by its own words and by the dialog or form around it. */
import type { Item, Role, Snapshot } from '../../perceive/snapshot.ts';
import { wordsOf } from '../../perceive/words.ts';
import { inView, is, isField } from '../items.ts';
import { harmOf, type Risk, risk, says } from './harm.ts';

const COMMAND_ROLES: Role[] = ['button', 'link', 'menuitem'];
/** Script-made and pixels-only buttons arrive as these. */
const MAYBE_COMMAND_ROLES: Role[] = ['text', 'image', 'option', 'listitem', 'cell'];
/** Longer than this, a link or a text is a headline or a mail's subject, not a command. */
const MAX_COMMAND_WORDS = 5;
/** A window with no more items than this is taken as one question, dialog or not. */
const SMALL_WINDOW = 12;
/** With no dialog in the tree, a question this close to a button, in points, is taken to be about it. */
const NEAR = { x: 450, y: 200 };
const PRICE = /\p{Sc}\s?(?!0+(?:[.,]0+)?(?![\d.,]))\d|[1-9][\d.,]*\s?(?:\p{Sc}|usd|eur|gbp)/iu;

export function wordsAbout(item: Item): string {
  return [item.label, ...(item.hints ?? [])].join(' ');
}

export function isCommand(item: Item): boolean {
  if (item.role === 'button' || item.role === 'menuitem') return true;
  const possible = COMMAND_ROLES.includes(item.role) || MAYBE_COMMAND_ROLES.includes(item.role);
  return possible && wordsOf(item.label).length <= MAX_COMMAND_WORDS;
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

function answerRisk(item: Item, snapshot: Snapshot): Risk | null {
  const agrees = says.agrees(item.label);
  if (!agrees && !says.declines(item.label)) return null;
  const question = questionFor(item, snapshot);
  if (says.offersToSave(question)) {
    const loses = !agrees || /^(leave|reload|continue)/i.test(item.label);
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
  if ((submits || says.spendsAtAPrice(label)) && others.some((other) => says.payment(other.label))) {
    return risk('spend', evidence);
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

export function controlRisk(item: Item, snapshot: Snapshot): Risk | null {
  if (!isCommand(item)) return null;
  const { label } = item;
  const evidence = [label, item.row?.text ?? '', inDialog(item, snapshot) ? questionFor(item, snapshot) : ''].join(' ');
  const inFilters = says.search(item.groups?.at(-1)?.replace(/s$/, '') ?? '') && /^(clear|reset|remove)/i.test(label);
  if (says.harmless(label) || says.movesToTrash(label) || (inFilters && !item.row)) return null;
  const named = harmOf.control(label);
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
