import { once } from 'node:events';
import { app, type BrowserWindow, type WebContents } from 'electron';
import type { Place } from '../preload/channels.ts';
import { PUSH_CHANNEL } from '../preload/wires.ts';
import { openPage } from './pages.ts';

export const PRACTICE_TITLE = 'Farthing Practice';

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

  open(place: Place): void {
    this.#place = place;
    if (this.window) {
      this.greet(this.window.webContents);
      bringForward(this.window);
      return;
    }
    const window = openPage('library', { width: 1080, height: 720, minWidth: 860, minHeight: 480 });
    window.once('ready-to-show', () => bringForward(window));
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
}
