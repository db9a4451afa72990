import { counterpart } from '../act/items.ts';
import type { MadeMove } from './attempt.ts';
import { isWaiting } from './dialogs.ts';
import { isAction, isButton } from './match/buttons.ts';
import { hasKeypad } from './match/keypad.ts';
import { inDialog, type Scene } from './match/scene.ts';

const ANSWERS = /^(?:ok|yes|no|cancel|leave|allow)$/i;
const WIDEST_ICON = 48;

/**
 * Whether a button's press plainly did not arrive, so that a click may follow. A browser's question takes no answer in
 * its first moments, and some of a toolkit's icons listen only for the pointer. One that might do its work unseen is
 * never pressed twice.
 */
export function wasIgnored({ move: { verb, item }, effect }: MadeMove, scene: Scene): boolean {
  if (verb !== 'press' || item?.role !== 'button' || item.source !== 'ax') return false;
  if (effect.effect !== 'unchanged' || effect.redrawn || !counterpart(item, scene.snapshot)) return false;
  if (ANSWERS.test(item.label)) return isWaiting(scene) && !scene.fields.some((one) => inDialog(one.item, scene));
  const named = { label: item.label, hints: [] };
  const worksUnseen = isAction(item.label) || isButton(named, 'send') || isButton(named, 'keep') || hasKeypad(scene);
  return (
    scene.snapshot.url === null &&
    item.label !== '' &&
    item.bounds.width <= WIDEST_ICON &&
    item.bounds.height > 0.7 * item.bounds.width &&
    !worksUnseen
  );
}
