/** A job's own window. It is known by its title, and no key is sent unless it has the keyboard. */
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Modifier, WindowInfo } from '../../../../native/protocol.ts';
import type { Desktop } from '../../../core/ports.ts';
import { until } from '../until.ts';

/** Starts an app, on a file, a folder or an address. */
export type Open = (appId: string, place?: string) => Promise<unknown>;

/** Safari's first start on a fresh machine. */
const OPENS_WITHIN_MS = 45_000;

export const openOnMac: Open = (appId, place) =>
  promisify(execFile)('/usr/bin/open', ['-b', appId, ...(place ? [place] : [])], { timeout: OPENS_WITHIN_MS });

export class OwnWindow {
  readonly #desktop: Desktop;
  readonly #appId: string;
  readonly #title: string;

  constructor(desktop: Desktop, appId: string, title: string) {
    this.#desktop = desktop;
    this.#appId = appId;
    this.#title = title;
  }

  /** The window, and whether it or its sheet has the keyboard. As a tab, it is not found while another is in front. */
  async #look(): Promise<{ window: WindowInfo | undefined; hasKeys: boolean }> {
    const { windows } = await this.#desktop.call('windows', {});
    const window = windows.find(
      ({ appId, title, kind }) => appId === this.#appId && kind === 'normal' && title.includes(this.#title),
    );
    const key = windows.find(({ focused }) => focused);
    return { window, hasKeys: window !== undefined && (key?.id === window.id || key?.owner === window.id) };
  }

  async raise(signal: AbortSignal): Promise<WindowInfo> {
    const appears = async () => {
      signal.throwIfAborted();
      return (await this.#look()).window;
    };
    const window = await until('Its window did not appear.', appears, OPENS_WITHIN_MS);
    await this.#desktop.call('window', { window: window.id, op: 'raise' });
    await until('Its window was raised, and did not take the keyboard.', async () => (await this.#look()).hasKeys);
    return window;
  }

  async press(key: string, ...modifiers: Modifier[]): Promise<void> {
    if (!(await this.#look()).hasKeys) throw new Error('Its window does not have the keyboard.');
    await this.#desktop.call('chord', { key, modifiers });
  }

  /** By Command-W, since it may be a tab among the user's, all of which the close button would take with it. */
  async close(): Promise<void> {
    const { window } = await this.#look();
    if (!window) return;
    await this.#desktop.call('window', { window: window.id, op: 'raise' });
    await until('It did not take the keyboard.', async () => (await this.#look()).hasKeys);
    // A job that failed can leave a menu, a sheet or a name's editor open.
    await this.press('Escape');
    await until('A dialog is open on it.', async () => (await this.#look()).window?.focused);
    await this.press('w', 'meta');
    await until('It did not close.', async () => !(await this.#look()).window);
  }
}
