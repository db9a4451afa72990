/** Keeps keys out of password, one-time-code and card fields. */
import { onlyOnLinux } from '../../../../native/attributes.ts';
import type { RawNode } from '../../../../native/protocol.ts';
import { namesSecret } from '../../perceive/items/secrets.ts';
import type { Item, Snapshot } from '../../perceive/snapshot.ts';
import { wordsOf } from '../../perceive/words.ts';
import { isCardNumber } from '../../secrets/cards.ts';
import { MASK } from '../../secrets/mask.ts';
import { type Chord, isShortcut, parseChord, writes } from '../chord.ts';
import { inView, is, isField, isSecret } from '../items.ts';
import type { Move } from '../move.ts';
import { Refused } from '../refused.ts';
import { isPasteCommand } from './controls.ts';
import { says } from './harm.ts';
import { type Circumstances, keyTarget } from './risk.ts';
import { asksForAPassword, atPasswordPrompt, isTerminal } from './terminal.ts';

const SECRET_AUTOCOMPLETE = /password|one-time-code|\bcc-(?:number|csc|exp)/;
/** A field's caption is short; a longer line merely speaks of passwords. */
const MAX_CAPTION_WORDS = 6;

export function secretRefusal(what = 'That is a password, code or card field'): Refused {
  return new Refused('secret', `${what}, and Farthing never types those: enter it yourself.`);
}

export function isSecretNode(node: RawNode): boolean {
  const { states, role, subrole, attributes } = node;
  if (states.includes('secure') || /password|secure/i.test(`${role} ${subrole} ${onlyOnLinux(node, 'input-type')}`))
    return true;
  return SECRET_AUTOCOMPLETE.test(attributes?.autocomplete ?? '');
}

/** With no tree, a caption is all that tells a secret field from another. */
function looksSecret(item: Item): boolean {
  if (isSecret(item)) return true;
  if (item.handle !== undefined || says.search(item.label) || /forgot|reset|show|remember/i.test(item.label))
    return false;
  return wordsOf(item.label).length <= MAX_CAPTION_WORDS && namesSecret(item.label);
}

export function showsSecretField({ items }: Snapshot): boolean {
  return items.some((item) => !is(item, 'in-closed-menu') && looksSecret(item));
}

/** Throws unless text may go to `focus`, which is undefined when nothing tells where the focus is. */
export function refuseSecretTarget(focus: Item | undefined, snapshot: Snapshot): void {
  if (focus && looksSecret(focus)) throw secretRefusal();
  if (isTerminal(focus, snapshot)) {
    if (atPasswordPrompt(snapshot)) throw secretRefusal('The terminal is asking for a password');
    return;
  }
  // A click on drawn text, or on a box with no caption, need not take the focus out of the secret field.
  const drawn = focus?.handle === undefined || focus.role === 'canvas';
  const known =
    focus !== undefined && (!drawn || (isField(focus) && focus.label !== '' && focus.label !== focus.value));
  const unseen = snapshot.items.some((item) => inView(item) && item.handle === undefined && looksSecret(item));
  if (!known && unseen) throw secretRefusal('The focus may be in a password, code or card field');
}

/** Throws if the text is itself a secret, or would carry on into a secret field. */
function refuseSecretText(text: string, focus: Item | undefined, snapshot: Snapshot): void {
  if (focus?.role !== 'textarea' && isCardNumber(text.trim())) throw secretRefusal('That is a card number');
  if (isTerminal(focus, snapshot)) {
    const followed = text.trimEnd().split('\n').slice(0, -1);
    if (followed.some(asksForAPassword)) throw secretRefusal('The next line could answer a password prompt');
    return;
  }
  const leaves = focus?.role === 'textarea' ? /\t\s*\S/ : /[\t\n]\s*\S/;
  if (leaves.test(text) && showsSecretField(snapshot)) {
    throw secretRefusal('After its Tab or line break the text could land in a password, code or card field');
  }
}

/** Copying a secret out is reading it. */
function editsOrCopies(chord: Chord): boolean {
  return ['Backspace', 'Delete', 'Insert'].includes(chord.key) || (isShortcut(chord) && ['c', 'x'].includes(chord.key));
}

/** A key of the pad that a PIN prompt draws. The pages of a list are numbered too, but have no 0. */
function isPinKey(item: Item, { items }: Snapshot): boolean {
  const beside = items.filter((other) => inView(other) && other.dialog === item.dialog);
  const labels = new Set(beside.map(({ label }) => label));
  return /^\d$/.test(item.label) && [...'0123456789'].every((digit) => labels.has(digit)) && beside.some(looksSecret);
}

/** Throws if the move would put anything into a secret field, or take anything out of one. */
export function refuseSecrets(move: Move, now: Circumstances): void {
  const { verb, item, value, args } = move;
  const { snapshot } = now;
  if ([value, ...Object.values(args ?? {})].some((text) => text?.includes(MASK))) {
    throw secretRefusal('That value is a secret from the goal');
  }
  const focus = keyTarget(move, now);
  if (verb === 'type') {
    refuseSecretText(value ?? '', focus, snapshot);
    refuseSecretTarget(focus, snapshot);
  } else if (verb === 'key') {
    const chord = parseChord(value ?? '', now.platform);
    if (writes(chord)) refuseSecretTarget(focus, snapshot);
    else if (focus && looksSecret(focus) && editsOrCopies(chord)) throw secretRefusal();
  } else if (verb === 'drag') {
    const ends = snapshot.items.filter(({ id }) => id === value || id === item?.id);
    if (ends.some(looksSecret)) throw secretRefusal();
  } else if (item && ['press', 'double-press', 'select', 'set'].includes(verb)) {
    if (value !== null && looksSecret(item)) throw secretRefusal();
    if (isPinKey(item, snapshot)) throw secretRefusal('That keypad enters a PIN or a code');
    if (isPasteCommand(item)) refuseSecretTarget(keyTarget({ ...move, item: null }, now), snapshot);
  }
}
