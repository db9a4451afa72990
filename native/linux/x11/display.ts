import { existsSync } from 'node:fs';
import x11, { type Callback, type Client, type Extensions, type Geometry, type Setup, type XEvent } from 'x11';
import { HelperError } from '../../protocol.ts';

const INTERN_ATOM = 16;
/** In 32-bit words: room for thousands of windows in a list, or any sane title. */
const MAX_PROPERTY = 16_384;

const lostDisplay = () => new HelperError('no-display', 'The display went away.');

/** For `catch`: a window can close between any two requests about it. */
export function ifClosed<T>(fallback: T): (error: unknown) => T {
  return (error) => {
    if (error instanceof HelperError) throw error;
    return fallback;
  };
}

export function words(...values: number[]): Buffer {
  return Buffer.from(Uint32Array.from(values).buffer);
}

/** A connection to the X server, with promises for its callbacks. */
export class Display {
  readonly client: Client;
  readonly root: number;
  /** The bits of a window's id that differ among the windows of one client. */
  readonly resourceMask: number;
  closed = false;
  readonly #waiting = new Set<(error: Error) => void>();
  readonly #atoms = new Map<string, Promise<number>>();
  readonly #extensions = new Map<string, Promise<unknown>>();
  readonly #selections = new Map<number, number[]>();

  private constructor({ client, screen, resource_mask }: Setup, lost: () => void) {
    this.client = client;
    this.root = (screen[Number(client.screenNum)] ?? screen[0])?.root ?? 0;
    this.resourceMask = resource_mask;
    const close = () => {
      if (this.closed) return;
      this.closed = true;
      for (const reject of this.#waiting) reject(lostDisplay());
      lost();
    };
    client.setMaxListeners(0);
    client.on('end', close);
    client.stream.on('close', close);
  }

  static open(lost: () => void): Promise<Display> {
    const name = process.env.DISPLAY;
    return new Promise((resolve, reject) => {
      if (!name) throw new HelperError('no-display', 'There is no display: set DISPLAY to an X11 session.');
      const fail = () =>
        reject(new HelperError('no-display', `The display '${name}' cannot be opened: check DISPLAY.`));
      const local = /^(?:unix)?:(\d+)/.exec(name)?.[1];
      // Without this the library would go on to try a TCP port.
      if (local && !existsSync(`/tmp/.X11-unix/X${local}`)) return fail();
      try {
        const client = x11.createClient({ display: name }, (error, setup) =>
          error ? fail() : resolve(new Display(setup, lost)),
        );
        // Once connected, these are errors of requests with no reply, about windows that closed meanwhile.
        client.on('error', fail);
      } catch {
        fail();
      }
    });
  }

  ask<T>(send: (done: Callback<T>) => void): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.closed) throw lostDisplay();
      send((error, value) => {
        this.#waiting.delete(reject);
        if (error) reject(error);
        else resolve(value);
        return true;
      });
      this.#waiting.add(reject);
    });
  }

  /** Resolves once the server has dealt with all that was sent. */
  async sync(): Promise<void> {
    await this.ask((done) => this.client.GetInputFocus(done));
  }

  /** Sends a request that the library lacks or encodes wrongly. With `done`, it gets the reply from its ninth byte. */
  send(major: number, minor: number, body: Buffer, done?: Callback<Buffer>): void {
    const { client } = this;
    const length = 1 + Math.ceil(body.length / 4);
    client.seq_num++;
    if (done) client.replies[client.seq_num] = [(reply) => reply, done];
    client.pack_stream.put(Buffer.concat([words(major | (minor << 8) | (length << 16)), body], length * 4));
    client.pack_stream.submit(done !== undefined);
  }

  /** Null when the server lacks it. */
  extension<Name extends keyof Extensions>(name: Name): Promise<Extensions[Name] | null> {
    if (!this.#extensions.has(name)) {
      this.#extensions.set(name, this.ask((done) => this.client.require(name, done)).catch(ifClosed(null)));
    }
    return this.#extensions.get(name) as Promise<Extensions[Name] | null>;
  }

  /** The library keeps atoms across connections, where a restarted server numbers them anew. */
  atom(name: string): Promise<number> {
    let atom = this.#atoms.get(name);
    if (!atom) {
      const body = Buffer.concat([words(name.length), Buffer.from(name)]);
      atom = this.ask<Buffer>((done) => this.send(INTERN_ATOM, 0, body, done)).then((reply) => reply.readUInt32LE(0));
      this.#atoms.set(name, atom);
    }
    return atom;
  }

  async numbers(window: number, name: string): Promise<number[]> {
    const { data } = await this.#property(window, name);
    return Array.from({ length: data.length >> 2 }, (_, index) => data.readUInt32LE(index * 4));
  }

  async text(window: number, name: string): Promise<string> {
    const [{ type, data }, latin] = await Promise.all([this.#property(window, name), this.atom('STRING')]);
    return data.toString(type === latin ? 'latin1' : 'utf8');
  }

  geometry(window: number): Promise<Geometry> {
    return this.ask((done) => this.client.GetGeometry(window, done));
  }

  onEvent(listener: (event: XEvent) => void): () => void {
    this.client.on('event', listener);
    return () => this.client.off('event', listener);
  }

  /** Asks for a window's events until the function that it gives is called. A client has one mask, so they are merged. */
  select(window: number, mask: number): () => void {
    const masks = this.#selections.get(window) ?? [];
    const apply = () => {
      if (masks.length > 0) this.#selections.set(window, masks);
      else this.#selections.delete(window);
      if (!this.closed) this.client.ChangeWindowAttributes(window, { eventMask: masks.reduce((a, b) => a | b, 0) });
    };
    masks.push(mask);
    apply();
    return () => {
      masks.splice(masks.indexOf(mask), 1);
      apply();
    };
  }

  async #property(window: number, name: string): Promise<{ type: number; data: Buffer }> {
    const atom = await this.atom(name);
    return this.ask((done) => this.client.GetProperty(0, window, atom, 0, 0, MAX_PROPERTY, done));
  }
}
