import { type BrowserWindow, screen } from 'electron';
import type { Point, Rect } from '../../native/protocol.ts';
import { area, contains } from '../core/geometry.ts';
import { PUSH_CHANNEL } from '../preload/wires.ts';
import { openPage } from './pages.ts';
import { PANEL_WIDTH, placePanel, resizePanel, standAside } from './placement.ts';
import { toWindowUnits } from './screen-points.ts';

const MAC_LOOK = {
  // A panel takes keys without activating the app, and floats over full-screen apps.
  type: 'panel',
  vibrancy: 'popover',
  visualEffectState: 'active',
  backgroundColor: '#00000000',
  acceptFirstMouse: true,
} as const;

/** A click on the tray icon first takes the focus, which has already hidden the panel. */
const SAME_CLICK_MS = 250;

export interface PanelOptions {
  trayBounds(): Rect;
  /** Whether the panel has something to show that a click elsewhere should not put away. */
  pinned(): boolean;
  /** The panel is what shows that it is, so it cannot be closed meanwhile. */
  isRecording(): boolean;
  /** Calls back if the window that was blurred is still without the keyboard. */
  ifLeft(window: BrowserWindow, then: () => void): void;
}

/** Made once and then only shown and hidden, so that the hotkey has nothing to load. */
export class PanelWindow {
  readonly window: BrowserWindow;
  /** Resolves once the page has drawn itself. */
  readonly drawn: Promise<void>;
  readonly #options: PanelOptions;
  #height = 120;
  #blurredAt = 0;
  #markDrawn = () => {};
  #openedAt = 0;
  #whenReady: (() => void) | null = null;
  /** An Esc that is on its way through the page. The hotkey outdates it, since it was pressed later. */
  #escape: 'sent' | 'outdated' | null = null;

  constructor(options: PanelOptions) {
    this.#options = options;
    this.drawn = new Promise((resolve) => {
      this.#markDrawn = resolve;
    });
    this.window = openPage('panel', {
      title: 'Farthing',
      width: PANEL_WIDTH,
      height: this.#height,
      frame: false,
      resizable: false,
      minimizable: false,
      maximizable: false,
      fullscreenable: false,
      skipTaskbar: true,
      alwaysOnTop: true,
      ...(process.platform === 'darwin' ? MAC_LOOK : { hasShadow: false, roundedCorners: false }),
    });
    this.window.setVisibleOnAllWorkspaces(true, { visibleOnFullScreen: true, skipTransformProcessType: true });
    this.window.on('close', (event) => {
      event.preventDefault();
      if (!options.isRecording()) this.hide();
    });
    this.window.webContents.on('before-input-event', (_event, { type, key }) => {
      if (type === 'keyDown' && key === 'Escape') this.#escape = 'sent';
    });
    this.window.on('blur', () => {
      if (options.pinned() || !this.visible) return;
      this.#blurredAt = performance.now();
      const opening = this.#openedAt;
      options.ifLeft(this.window, () => opening === this.#openedAt && this.hide());
    });
  }

  get visible(): boolean {
    return !this.window.isDestroyed() && this.window.isVisible();
  }

  /** When it was last given the keyboard. */
  get openedAt(): number {
    return this.#openedAt;
  }

  get justDismissed(): boolean {
    return performance.now() - this.#blurredAt < SAME_CLICK_MS;
  }

  /** Shows it with the keyboard. */
  open(): void {
    this.#place();
    this.#openedAt = Date.now();
    this.window.webContents.send(PUSH_CHANNEL, { type: 'opened', at: this.#openedAt });
    this.window.show();
    this.window.focus();
    this.#keepOnTop();
  }

  /** Calls back once the page is ready for keys after the opening just made. It replaces an earlier call. */
  whenReady(then: () => void): void {
    this.#whenReady = then;
  }

  /** The page has dealt with the opening made at this time. */
  heard(at: number): void {
    const then = this.#whenReady;
    if (!then || at !== this.#openedAt) return;
    // An Esc or a click from before the hotkey can be dealt with after it, and has then put the panel away.
    if (!this.visible) return void this.open();
    if (this.#escape) this.#escape = 'outdated';
    this.#whenReady = null;
    then();
  }

  /** Shows it, and leaves the keyboard where it is. */
  reveal(): void {
    if (this.visible) return;
    this.#place();
    this.window.showInactive();
    this.#keepOnTop();
  }

  hide(): void {
    this.window.hide();
    this.window.webContents.send(PUSH_CHANNEL, { type: 'hidden', at: Date.now() });
  }

  /** A Mac's panel takes the keys while the target's app stays in front, so raising that app may not take them back. */
  letGoOfKeys(): void {
    if (process.platform !== 'darwin' || !this.window.isFocused()) return;
    this.window.hide();
    this.window.showInactive();
  }

  /** The page had no other use for an Esc. */
  escape(): void {
    // Keys after the hotkey are held back until the page is ready, so an Esc that comes meanwhile was pressed before it.
    if (this.#escape !== 'outdated' && !this.#whenReady) this.hide();
    this.#escape = null;
  }

  resize(height: number): void {
    if (height === 0) return;
    this.#height = height;
    const now = this.window.getBounds();
    this.window.setBounds(resizePanel(screen.getDisplayMatching(now).workArea, now, height));
    this.#markDrawn();
  }

  /** Moves off a rectangle of the screen, if there is a better place. */
  avoid(subject: Rect): void {
    if (!this.visible) return;
    const now = this.window.getBounds();
    const place = standAside(screen.getDisplayMatching(now).workArea, now, toWindowUnits(subject));
    if (place !== now) this.window.setBounds(place);
  }

  covers(point: Point): boolean {
    return this.visible && contains(this.window.getBounds(), toWindowUnits({ ...point, width: 0, height: 0 }));
  }

  #place(): void {
    if (this.visible) return;
    const icon = this.#options.trayBounds();
    const tray = area(icon) > 0 ? icon : null;
    const display = tray
      ? screen.getDisplayMatching(tray)
      : screen.getDisplayNearestPoint(screen.getCursorScreenPoint());
    this.window.setBounds(placePanel(display.workArea, tray, this.#height));
  }

  /** An X11 window manager forgets these each time a window is hidden. */
  #keepOnTop(): void {
    if (process.platform === 'linux') this.window.setAlwaysOnTop(true);
  }
}
