import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { app, type BrowserWindow, type WebContents } from 'electron';
import type { WindowInfo } from '../../native/protocol.ts';
import { Fault } from '../core/errors.ts';
import { PRACTICE_TITLE } from '../core/perceive/target/choice.ts';
import type { Place } from '../preload/channels.ts';
import { PUSH_CHANNEL } from '../preload/wires.ts';
import { openPage } from './pages.ts';

const LIST_EVERY_MS = 50;
const LISTED_WITHIN_MS = 10_000;

/** An app with no Dock icon is not activated by showing a window. */
function bringForward(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore();
  window.show();
  if (process.platform === 'darwin') app.focus({ steal: true });
}

/** History, the inspector, routines and settings. It exists only while it is open. */
export class LibraryWindow {
  window: BrowserWindow | null = null;
  #place: Place = { page: 'history' };
  readonly #focused: () => void;

  constructor(focused: () => void) {
    this.#focused = focused;
  }

  open(place: Place): void {
    this.#place = place;
    if (this.window) {
      this.greet(this.window.webContents);
      bringForward(this.window);
      return;
    }
    const window = openPage('library', { width: 1080, height: 720, minWidth: 860, minHeight: 480 });
    window.once('ready-to-show', () => bringForward(window));
    window.on('focus', this.#focused);
    window.once('closed', () => {
      this.window = null;
    });
    this.window = window;
  }

  /** Tells a page that has just loaded where to go, if it is this window's. */
  greet(page: WebContents): void {
    if (page === this.window?.webContents) page.send(PUSH_CHANNEL, { type: 'show', place: this.#place });
  }
}

export class PracticeWindow {
  #window: BrowserWindow | null = null;

  async open(): Promise<void> {
    // Farthing reads this window as it reads any other, through the system's accessibility tree.
    app.setAccessibilitySupportEnabled(true);
    if (!this.#window) {
      const size = { width: 440, height: 316, useContentSize: true, resizable: false };
      this.#window = openPage('practice', { title: PRACTICE_TITLE, ...size });
      this.#window.once('closed', () => {
        this.#window = null;
      });
      await once(this.#window, 'ready-to-show');
    }
    if (this.#window) bringForward(this.#window);
  }

  /** Gives its id once the system lists it, which is a moment after it is shown. */
  async openAsTarget(list: () => Promise<WindowInfo[]>): Promise<number> {
    await this.open();
    for (let tries = 0; tries < LISTED_WITHIN_MS / LIST_EVERY_MS; tries++) {
      const found = (await list()).find(({ pid, title }) => pid === process.pid && title === PRACTICE_TITLE);
      if (found) return found.id;
      await sleep(LIST_EVERY_MS);
    }
    throw new Fault('refused', 'The practice window did not appear: try again.');
  }
}
