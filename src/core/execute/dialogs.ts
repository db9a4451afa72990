/** What a dialog wants, and how one that is only in the way is put aside. */

import { inView, is } from '../act/items.ts';
import { type Move, moveOf } from '../act/move.ts';
import { shorten } from '../perceive/words.ts';
import type { MadeMove } from './attempt.ts';
import { isButton, purposeOf } from './match/buttons.ts';
import { inDialog, type Referent, type Scene, usableButtons } from './match/scene.ts';

const CONSENT = /\b(?:cookies?|consent|tracking|trackers|your privacy|personali[sz]ed (?:ads|content))\b/i;
const LONGEST_QUOTED = 160;

const partsOf = (scene: Scene) =>
  scene.targets.filter(({ item }) => inDialog(item, scene) && !is(item, 'in-closed-menu'));
const proseOf = (parts: Referent[]) =>
  parts
    .filter(({ kind }) => kind === 'text')
    .map(({ label }) => label)
    .join(' ');

/** Its title and what it says. */
export function describeDialog(scene: Scene): string {
  return `“${shorten([scene.dialog, proseOf(partsOf(scene))].filter(Boolean).join(': '), LONGEST_QUOTED)}”`;
}

/** Whether the dialog in front waits for an answer. One that can only be closed, such as a tool's, does not. */
export function isWaiting(scene: Scene): boolean {
  if (scene.dialog === null) return false;
  const parts = partsOf(scene);
  const buttons = parts.filter(({ kind }) => kind === 'button');
  const isMessage =
    parts.every(({ kind }) => kind === 'text' || kind === 'button') &&
    buttons.some((button) => isButton(button, 'affirm'));
  return isMessage || buttons.some((button) => isButton(button, 'refuse')) || proseOf(parts).includes('?');
}

/** A browser's question takes no answer in its first moments, so that a page cannot steal a click for it. */
export function wasIgnored({ move: { verb, item }, effect }: MadeMove, scene: Scene): boolean {
  const answers = verb === 'press' && /^(?:ok|yes|no|cancel|leave|allow)$/i.test(item?.label ?? '');
  if (!answers || effect.effect !== 'unchanged' || effect.redrawn || item?.source !== 'ax') return false;
  return isWaiting(scene) && scene.ids.has(item.id) && !scene.fields.some((one) => inDialog(one.item, scene));
}

export function asksConsent(scene: Scene): boolean {
  return scene.web && CONSENT.test(scene.dialog === null ? '' : `${scene.dialog} ${proseOf(partsOf(scene))}`);
}

/**
 * The ways to be rid of the dialog, or of the banner called `cover`, that grant least, best first. Nothing is ever
 * accepted, and a dialog that holds someone's input or asks about their work is not put aside at all.
 */
export function waysToClear(scene: Scene, cover?: string): { move: Move; why: string }[] {
  const uncovered = ({ item }: Referent) =>
    cover !== undefined && !is(item, 'covered') && !item.chrome && inView(item) && !item.row && !item.form;
  const parts = scene.dialog === null ? scene.targets.filter(uncovered) : partsOf(scene);
  const consent = scene.web && CONSENT.test(`${cover} ${scene.dialog} ${proseOf(parts)}`);
  const holdsInput = parts.some(
    ({ item }) => /^text(?:field|area)$/.test(item.role) && item.value && !is(item, 'readonly'),
  );
  if (
    isWaiting(scene) &&
    !consent &&
    (holdsInput || !scene.web || /\b(?:sav(?:e|ed|ing)|unsaved|changes)\b/i.test(proseOf(parts)))
  )
    return [];
  const lone = parts.filter(({ kind }) => kind === 'button').length === 1 && !consent;
  const worth = (button: Referent) =>
    (consent ? 2 * purposeOf(button, 'deny') : 0) +
    purposeOf(button, 'dismiss') +
    (lone ? purposeOf(button, 'affirm') : 0);
  const buttons = usableButtons(scene).filter((button) => parts.includes(button) && !button.twin && worth(button) > 0);
  const why = consent
    ? 'A consent banner is in the way, and gets the choice that grants least.'
    : 'Something is in the way.';
  const presses = buttons.sort((a, b) => worth(b) - worth(a)).map(({ item }) => moveOf('press', item));
  return [...presses.slice(0, 1), moveOf('key', null, 'Escape')].map((move) => ({ move, why }));
}
