import { type BrowserWindow, type UtilityProcess, utilityProcess } from 'electron';
import type { FromHolder, Taking, ToHolder } from '../../native/hotkey-protocol.ts';
import { builtEntry } from '../host/paths.ts';
import { Hotkey } from './hotkeys.ts';

/** Lets the keys that were typed since the hotkey go to this window. */
export type Deliver = (to: BrowserWindow) => void;

/** Under Wayland the panel is no X11 window, so keys that were held could never be given to it. */
const ON_X11 = process.platform === 'linux' && process.env.XDG_SESSION_TYPE !== 'wayland';

const idOf = (window: BrowserWindow) => window.getNativeWindowHandle().readUInt32LE(0);

/**
 * The hotkey that opens the panel. On X11 a process of its own holds it, and holds back the keys that follow until the
 * panel is ready for them. Elsewhere, and for keys which that process does not know, it is a plain hotkey.
 */
export class PanelHotkey {
  readonly #pressed: (deliver?: Deliver) => void;
  readonly #plain: Hotkey;
  #holder: UtilityProcess | null = null;
  #taken: { accelerator: string; byHolder: boolean } | null = null;
  #taking = Promise.resolve(false);
  #answer = (_taking: Taking) => {};
  #left = () => {};
  #closed = false;

  constructor(pressed: (deliver?: Deliver) => void) {
    this.#pressed = pressed;
    this.#plain = new Hotkey(() => pressed());
  }

  /** False when another program has these keys or they spell nothing. The keys held before are then kept. */
  take(accelerator: string): Promise<boolean> {
    this.#taking = this.#taking.then(() => this.#take(accelerator));
    return this.#taking;
  }

  /** A busy app can hear of a blur after the hotkey that undoes it. This calls back unless the blur is such a one. */
  ifLeft(window: BrowserWindow, then: () => void): void {
    this.#left = then;
    if (this.#taken?.byHolder) this.#tell({ type: 'blurred', window: idOf(window) });
    else then();
  }

  close(): void {
    this.#closed = true;
    this.#holder?.kill();
  }

  async #take(accelerator: string): Promise<boolean> {
    if (this.#closed || accelerator === this.#taken?.accelerator) return true;
    const taking = ON_X11 ? await this.#ask(accelerator) : 'unsupported';
    const byHolder = taking === 'taken';
    if (taking === 'refused' || (!byHolder && !this.#plain.take(accelerator))) return false;
    if (byHolder) this.#plain.release();
    else this.#tell({ type: 'release' });
    this.#taken = { accelerator, byHolder };
    return true;
  }

  #ask(accelerator: string): Promise<Taking> {
    this.#holder ??= this.#startHolder();
    return new Promise((resolve) => {
      this.#answer = resolve;
      this.#tell({ type: 'take', accelerator });
    });
  }

  #tell(message: ToHolder): void {
    this.#holder?.postMessage(message);
  }

  #startHolder(): UtilityProcess {
    const holder = utilityProcess.fork(builtEntry('hotkey-linux'), [], { serviceName: 'Farthing Hotkey' });
    holder.on('message', (message: FromHolder) => {
      if (message.type === 'answer') this.#answer(message.taking);
      if (this.#closed) return;
      if (message.type === 'left') this.#left();
      if (message.type !== 'pressed') return;
      this.#pressed((to) => {
        if (holder === this.#holder) this.#tell({ type: 'ready', press: message.press, window: idOf(to) });
      });
    });
    holder.once('exit', () => {
      this.#holder = null;
      this.#answer('unsupported');
      if (!this.#taken?.byHolder) return;
      const { accelerator } = this.#taken;
      this.#taken = null;
      void this.take(accelerator);
    });
    return holder;
  }
}
