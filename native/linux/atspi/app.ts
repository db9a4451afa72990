import type { Rect } from '../../protocol.ts';
import { Connection, DBusError, DISCONNECTED, type Member, NO_REPLY } from '../dbus/connection.ts';
import { Asides } from './asides.ts';
import * as calls from './calls.ts';
import type { Space } from './space.ts';
import { roleName } from './vocabulary.ts';

/** What stays the same for as long as an element exists. */
export interface Kind {
  role: string;
  interfaces: ReadonlySet<string>;
}

/** Where an element was last seen, which a later read of it alone cannot cheaply find out. */
export interface Place {
  parent: string | null;
  space: Space;
  /** Inside a web page. */
  web: boolean;
  cell?: { row: number; column: number };
  /** A cell of a spreadsheet, which makes a new, short-lived element each time it is asked for one. */
  inSheet?: boolean;
}

/** Twice the largest page that is read whole. Past it the oldest entries go, and are asked for again if needed. */
const MAX_REMEMBERED = 40_000;

function remember<T>(entries: Map<string, T>, path: string, value: T): void {
  entries.set(path, value);
  if (entries.size <= MAX_REMEMBERED) return;
  for (const oldest of [...entries.keys()].slice(0, MAX_REMEMBERED / 4)) entries.delete(oldest);
}

/** True when the app itself has ended or stopped answering, as opposed to refusing one call. */
export function isAppFailure(error: unknown): boolean {
  if (!(error instanceof DBusError)) return true;
  return error.kind === DISCONNECTED || error.kind === NO_REPLY || error.kind.endsWith('.ServiceUnknown');
}

/** For `catch`: an element that lacks what was asked of it gives `fallback`. */
export function otherwise<T>(fallback: T): (error: unknown) => T {
  return (error) => {
    if (isAppFailure(error)) throw error;
    return fallback;
  };
}

/** One program on the accessibility bus. Its calls have a connection of their own, so it can hold up no other. */
export class App {
  readonly name: string;
  readonly pid: number;
  /** In lower case: `gtk`, `gtk4`, `gecko`, `chromium`, `qt`. Known once `ready` has resolved. */
  toolkit = '';
  /** The element that last said it had the focus. */
  lastFocused: string | null = null;
  /** Those that said so by an event, newest first. */
  toldOfFocus: string[] = [];
  /** The elements that last said that they were shown, newest first. Qt lists a context menu nowhere. */
  lastShown: string[] = [];
  /** Where its popups were when its window was last located. */
  popups: Rect[] = [];
  readonly #prefix: string;
  readonly #busAddress: string;
  readonly #kinds = new Map<string, Kind>();
  readonly #places = new Map<string, Place>();
  #connection: Connection | null = null;
  #destination: string | null;
  /** Null when the app has no socket of its own. */
  #asides: Asides | null = null;
  #opening: Promise<void> | null = null;

  /** `generation` counts connections to the bus: a new bus gives out the old names again. */
  constructor(name: string, pid: number, busAddress: string, generation: number) {
    this.name = name;
    this.pid = pid;
    this.#destination = name;
    this.#busAddress = busAddress;
    this.#prefix = `${generation}${name}`;
  }

  handle(path: string): string {
    const { inSheet, parent, cell } = this.#places.get(path) ?? {};
    if (inSheet && parent && cell) return `${this.handle(parent)}@${cell.row},${cell.column}`;
    return path.startsWith(calls.PATH_PREFIX)
      ? `${this.#prefix}#${path.slice(calls.PATH_PREFIX.length)}`
      : this.#prefix + path;
  }

  ready(): Promise<void> {
    if (this.#connection?.closed) {
      this.#connection = null;
      this.#opening = null;
    }
    this.#opening ??= this.#open().catch((error) => {
      this.close();
      throw error;
    });
    return this.#opening;
  }

  close(): void {
    this.#connection?.close();
    this.#asides?.close();
    this.#opening = null;
  }

  async leave(): Promise<void> {
    await this.#asides?.leave().catch(() => {});
  }

  call<Args extends unknown[], Out>(path: string, method: Member<Args, Out>, ...args: Args): Promise<Out> {
    if (!this.#connection) return Promise.reject(new DBusError(DISCONNECTED, 'The app is not connected.'));
    return this.#connection.call(this.#destination, path, method, ...args);
  }

  /** For a call that may open a modal dialog. */
  async callAside<Args extends unknown[], Out>(path: string, method: Member<Args, Out>, ...args: Args): Promise<Out> {
    if (!this.#asides || this.toolkit === 'chromium') return this.call(path, method, ...args);
    return (await this.#asides.take()).call(null, path, method, ...args);
  }

  property<T>(path: string, owner: string, name: string): Promise<T> {
    return this.call(path, calls.Get, calls.INTERFACE_PREFIX + owner, name) as Promise<T>;
  }

  /** The path of an element of this app; null for none, or for one that another process draws. */
  own(reference: calls.Reference | null | undefined): string | null {
    if (!reference || reference[1] === calls.NULL_PATH) return null;
    return reference[0] === this.name || reference[0] === '' ? reference[1] : null;
  }

  ownAll(references: (calls.Reference | null)[]): string[] {
    return references.flatMap((reference) => this.own(reference) ?? []);
  }

  /** Null for a top-level element. */
  async parentOf(path: string): Promise<string | null> {
    const parent = this.own(await this.property<calls.Reference>(path, 'Accessible', 'Parent'));
    return parent === calls.ROOT ? null : parent;
  }

  async kind(path: string): Promise<Kind> {
    const known = this.#kinds.get(path);
    // A GTK or Qt field turns into a password field, and back, without becoming a new element.
    if (known && !known.interfaces.has('EditableText')) return known;
    const [role, names] = await Promise.all([
      this.call(path, calls.GetRole),
      known ? null : this.call(path, calls.GetInterfaces),
    ]);
    const interfaces = known?.interfaces ?? new Set(names?.map((name) => name.slice(calls.INTERFACE_PREFIX.length)));
    const kind = { role: roleName(role), interfaces };
    remember(this.#kinds, path, kind);
    return kind;
  }

  placeOf(path: string): Place | undefined {
    return this.#places.get(path);
  }

  place(path: string, place: Place): void {
    remember(this.#places, path, place);
  }

  forget(path: string): void {
    this.#kinds.delete(path);
    this.#places.delete(path);
  }

  /** Its frames and dialogs. A menu or a tooltip is a plain window. */
  async #windows(): Promise<string[]> {
    const all = this.ownAll(await this.call(calls.ROOT, calls.GetChildren));
    const kinds = await Promise.all(all.map((path) => this.kind(path).catch(otherwise(null))));
    return all.filter((_, at) => kinds[at] && kinds[at].role !== 'window');
  }

  async #open(): Promise<void> {
    const bus = await Connection.toBus(this.#busAddress);
    this.#connection = bus;
    this.#destination = this.name;
    const [toolkit, version, address] = await Promise.all([
      this.property<string>(calls.ROOT, 'Application', 'ToolkitName').catch(otherwise('')),
      this.property<string>(calls.ROOT, 'Application', 'Version').catch(otherwise('')),
      this.call(calls.ROOT, calls.GetApplicationBusAddress).catch(otherwise('')),
    ]);
    this.toolkit = /^gtk$/i.test(toolkit) && version.startsWith('4.') ? 'gtk4' : toolkit.toLowerCase();
    // The app's own socket spares each call two trips through the bus daemon. Qt and sandboxed apps have none.
    const direct = address ? await Connection.toPeer(address).catch(() => null) : null;
    if (!direct) return;
    // The bus connection stays open: a bridge goes to sleep when its last known client leaves.
    direct.onClose = () => bus.close();
    bus.onClose = () => direct.close();
    this.#connection = direct;
    this.#asides = new Asides(address, () => this.#windows());
    this.#destination = null;
  }
}
