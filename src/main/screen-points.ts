import { screen } from 'electron';
import type { Rect } from '../../native/protocol.ts';

/** On X11 the helper counts pixels, and Electron scales them. On macOS both count points. */
export function toWindowUnits({ x, y, width, height }: Rect): Rect {
  const scale = process.platform === 'linux' ? screen.getPrimaryDisplay().scaleFactor : 1;
  const scaled = (length: number) => Math.round(length / scale);
  return { x: scaled(x), y: scaled(y), width: scaled(width), height: scaled(height) };
}
