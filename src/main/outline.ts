import { BaseWindow, View } from 'electron';
import type { Rect } from '../../native/protocol.ts';
import { frameBars } from './placement.ts';
import { toWindowUnits } from './screen-points.ts';

const COLOUR = '#ff8a1e';
const THICKNESS = 3;
/** It stands clear of the target, so that it hides none of it. */
const GAP = 2;

/**
 * The click-through frame around the target of the next move. It is four plain bars with no page behind them, so it
 * costs no renderer, and the run never waits for it.
 */
export class Outline {
  readonly #bars = Array.from({ length: 4 }, () => new View());
  readonly #window = new BaseWindow({
    title: 'Farthing Outline',
    show: false,
    frame: false,
    focusable: false,
    hasShadow: false,
    roundedCorners: false,
    skipTaskbar: true,
    enableLargerThanScreen: true,
    ...(process.platform === 'darwin'
      ? { type: 'panel', transparent: true }
      : { type: 'notification', backgroundColor: COLOUR }),
  });

  constructor() {
    this.#window.setAlwaysOnTop(true, 'screen-saver');
    this.#window.setVisibleOnAllWorkspaces(true, { visibleOnFullScreen: true, skipTransformProcessType: true });
    for (const bar of this.#bars) {
      bar.setBackgroundColor(COLOUR);
      this.#window.contentView.addChildView(bar);
    }
  }

  mark(target: Rect): void {
    const { x, y, width, height } = toWindowUnits(target);
    const out = THICKNESS + GAP;
    const bounds = { x: x - out, y: y - out, width: width + 2 * out, height: height + 2 * out };
    const bars = frameBars(bounds, THICKNESS);
    this.#window.setBounds(bounds);
    for (const [index, bar] of bars.entries()) this.#bars[index]?.setBounds(bar);
    // X11 has transparency only under a compositor, so there the middle is cut out.
    if (process.platform === 'linux') this.#window.setShape(bars);
    this.#window.setIgnoreMouseEvents(true);
    this.#window.showInactive();
  }

  clear(): void {
    if (!this.#window.isDestroyed()) this.#window.hide();
  }
}
