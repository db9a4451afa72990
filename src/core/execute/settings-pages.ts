/** A dialog of settings may turn its pages by a list down its side, or by buttons along its top, in place of tabs. */

import { inView, is } from '../act/items.ts';
import { inDialog, type Referent, type Scene, sameLine } from './match/scene.ts';

const OF_SETTINGS = /\b(?:preferences|settings|options|configure|properties)\b/i;
/** In points: how far the list stands from the dialog's left edge, and the buttons from its top. */
const NEAR = { left: 24, top: 24 };

export function turnsPage({ item, label }: Referent, scene: Scene): boolean {
  const { target, items } = scene.snapshot;
  if (scene.web || !target || !OF_SETTINGS.test(scene.dialog ?? '') || label === '') return false;
  if (is(item, 'selected') || is(item, 'checked') || !inView(item)) return false;
  const alike = items.filter((other) => other.role === item.role && inDialog(other, scene));
  if (item.role === 'listitem')
    return (
      item.bounds.x - target.bounds.x < NEAR.left &&
      alike.some((other) => is(other, 'selected') && other.bounds.x === item.bounds.x)
    );
  // Real radio buttons have a caption or another control above them.
  const isAbove = (other: typeof item) =>
    inView(other) &&
    inDialog(other, scene) &&
    other.role !== 'scrollarea' &&
    other.bounds.y < item.bounds.y &&
    !sameLine(other, item);
  return (
    item.role === 'radio' &&
    item.bounds.y - target.bounds.y < NEAR.top &&
    !items.some(isAbove) &&
    alike.filter((other) => sameLine(other, item)).length > 1
  );
}
