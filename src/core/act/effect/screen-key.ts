import { startOf } from '../../perceive/long-text.ts';
import type { Snapshot } from '../../perceive/snapshot.ts';
import { inView } from '../items.ts';
import { canTick, isSpinner, steady } from './noise.ts';

/** Positions are compared this coarsely, in points: less than any scroll, more than the jitter of OCR. */
const GRID = 16;

function median(values: number[]): number {
  return values.sort((a, b) => a - b)[values.length >> 1] ?? 0;
}

/** Two 32-bit lanes make a clash between the screens of one run all but impossible. */
function digest(text: string): string {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ text.charCodeAt(at), 0x85ebca6b) ^ (high >>> 15);
  }
  return `${(low >>> 0).toString(36)}-${(high >>> 0).toString(36)}`;
}

/** Equal for two snapshots of the same screen, whatever their reach, the window's place, or a clock or spinner on it. */
export function screenKey(snapshot: Snapshot): string {
  const items = snapshot.items.filter((item) => inView(item) && !isSpinner(item));
  const origin = snapshot.target?.bounds ?? { x: 0, y: 0 };
  const content = items.filter(({ chrome }) => !chrome);
  const scrolledTo = (['x', 'y'] as const).map((axis) =>
    Math.round(median(content.map(({ bounds }) => bounds[axis] - origin[axis])) / GRID),
  );
  const lines = items.map((item) => {
    const texts = [item.label, item.role === 'progress' ? '' : (item.value ?? '')].map(startOf);
    if (item.characters) texts.push(String(item.characters));
    if (item.selection) texts.push(item.selection);
    return [item.role, canTick(item) ? texts.map(steady) : texts, item.states.filter((state) => state !== 'busy')];
  });
  return digest(JSON.stringify([snapshot.app, steady(snapshot.window), snapshot.url, scrolledTo, lines]));
}
