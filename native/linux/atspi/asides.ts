/**
 * Connections for actions. GTK runs a modal dialog inside the call that opened it, and serves nothing more on that
 * connection meanwhile. If anything waits there, even the news that it has closed, the next key freezes the app for good.
 */
import { Connection } from '../dbus/connection.ts';

interface Used {
  connection: Connection;
  /** The app's windows before the action. Its call may still be running while there is any other. */
  before: string[];
}

const mayBeHeld = ({ before }: Used, windows: string[]) => windows.some((window) => !before.includes(window));

export class Asides {
  readonly #address: string;
  readonly #windows: () => Promise<string[]>;
  readonly #used = new Set<Used>();

  constructor(address: string, windows: () => Promise<string[]>) {
    this.#address = address;
    this.#windows = windows;
  }

  /** A connection for one call. */
  async take(): Promise<Connection> {
    const before = await this.#windows();
    const free = [...this.#used].find((used) => !mayBeHeld(used, before));
    if (free) this.#used.delete(free);
    const connection = free?.connection ?? (await Connection.toPeer(this.#address));
    this.#used.add({ connection, before });
    return connection;
  }

  /** Before the helper ends, so that a dialog that is left open can still be typed in. */
  async leave(): Promise<void> {
    const windows = this.#used.size > 0 ? await this.#windows() : [];
    for (const used of this.#used) if (mayBeHeld(used, windows)) used.connection.outlive();
  }

  close(): void {
    for (const { connection } of this.#used) connection.close();
    this.#used.clear();
  }
}
