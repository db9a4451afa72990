import { readFile, rename } from 'node:fs/promises';
import { z } from 'zod';
import { Fault } from '../../core/errors.ts';
import { writePrivate } from '../storage/private-files.ts';

/** The system's keychain or keyring, which only the app can reach. */
export interface Keyring {
  /** Null where it could only be stored in the clear. */
  encrypt(text: string): Promise<Buffer | null>;
  decrypt(data: Buffer): Promise<string>;
}

const Sealed = z.record(z.string(), z.string());
const Opened = z.object({ origin: z.string(), key: z.string() });

/** Anything else cannot be sent in a header, and the error that says so would quote it. */
export const isKey = (text: string) => /^[!-~]{1,4096}$/.test(text);

/** Keys by the origin that they belong to, so that changing a provider's address never sends its key elsewhere. */
export class KeyStore {
  readonly #path: string;
  readonly #keyring: Keyring | undefined;
  /** Without a keyring, keys last until the app is closed. */
  readonly #held = new Map<string, string>();
  #queue: Promise<unknown> = Promise.resolve();

  constructor(path: string, keyring?: Keyring) {
    this.#path = path;
    this.#keyring = keyring;
  }

  async find(url: string): Promise<{ key: string; kept: 'keyring' | 'memory' } | null> {
    const { origin } = new URL(url);
    const held = this.#held.get(origin);
    if (held) return { key: held, kept: 'memory' };
    const sealed = (await this.#read())?.[origin];
    if (!sealed || !this.#keyring) return null;
    try {
      const opened = Opened.parse(JSON.parse(await this.#keyring.decrypt(Buffer.from(sealed, 'base64'))));
      return opened.origin === origin ? { key: opened.key, kept: 'keyring' } : null;
    } catch {
      // Sealed by another keyring, as after a move to a new machine. The user is asked for it again.
      return null;
    }
  }

  /** Null forgets it. */
  set(url: string, key: string | null): Promise<void> {
    const done = this.#queue.then(() => this.#write(new URL(url).origin, key));
    this.#queue = done.catch(() => {});
    return done;
  }

  async #write(origin: string, key: string | null): Promise<void> {
    if (key !== null && !isKey(key)) throw new Fault('usage', 'A key is one word of plain letters, digits and signs.');
    const stored = await this.#read();
    // Nobody can mend this file by hand, so a damaged one is moved out of the way.
    if (!stored) await rename(this.#path, `${this.#path}.damaged-${Date.now()}`);
    const { [origin]: old, ...sealed } = stored ?? {};
    this.#held.delete(origin);
    const encrypted = key === null ? null : await this.#keyring?.encrypt(JSON.stringify({ origin, key }));
    if (encrypted) sealed[origin] = encrypted.toString('base64');
    else if (key !== null) this.#held.set(origin, key);
    if (old || sealed[origin]) await writePrivate(this.#path, `${JSON.stringify(sealed, null, 2)}\n`);
  }

  /** Null when the file is damaged. */
  #read(): Promise<Record<string, string> | null> {
    return readFile(this.#path, 'utf8')
      .then((text) => Sealed.parse(JSON.parse(text)))
      .catch((error) => (error.code === 'ENOENT' ? {} : null));
  }
}
