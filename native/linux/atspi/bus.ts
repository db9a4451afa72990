import { HelperError } from '../../protocol.ts';
import { Connection, GetProcessId } from '../dbus/connection.ts';
import { App, otherwise } from './app.ts';
import * as calls from './calls.ts';
import { PIXELS } from './space.ts';

/** A malformed object path would make the peer close the connection. */
const HANDLE = /^(\d+)(:[\d.]+)(?:#(\w+(?:\/\w+)*)|((?:\/\w+)+(?:![\w.-]*)?))(?:@(\d{1,9}),(\d{1,9}))?$/;

export interface Element {
  app: App;
  path: string;
}

async function addressFromSession(): Promise<string> {
  const { DBUS_SESSION_BUS_ADDRESS, XDG_RUNTIME_DIR } = process.env;
  const address = DBUS_SESSION_BUS_ADDRESS || (XDG_RUNTIME_DIR && `unix:path=${XDG_RUNTIME_DIR}/bus`);
  if (!address) return '';
  const session = await Connection.toBus(address);
  return session.call('org.a11y.Bus', '/org/a11y/bus', calls.GetBusAddress).finally(() => session.close());
}

async function sheetCell(app: App, sheet: string, cell: { row: number; column: number }): Promise<Element | null> {
  await app.ready();
  const path = app.own(await app.call(sheet, calls.GetCell, cell.row, cell.column).catch(otherwise(null)));
  if (!path) return null;
  app.place(path, { space: app.placeOf(sheet)?.space ?? PIXELS, web: false, parent: sheet, cell, inSheet: true });
  return { app, path };
}

/** The accessibility bus and the apps on it. Listing them waits on none of them. */
export class Bus {
  static #opened = 0;
  readonly address: string;
  readonly #generation = Bus.#opened++;
  readonly #connection: Connection;
  readonly #apps = new Map<string, App>();

  private constructor(address: string, connection: Connection, lost: () => void) {
    this.address = address;
    this.#connection = connection;
    connection.onClose = () => {
      for (const app of this.#apps.values()) app.close();
      lost();
    };
  }

  /** Looks for the bus where toolkits do, in their order. */
  static async open(addressOnDisplay: () => Promise<string>, lost: () => void): Promise<Bus> {
    for (const find of [async () => process.env.AT_SPI_BUS_ADDRESS, addressOnDisplay, addressFromSession]) {
      const address = await find().catch(() => '');
      const connection = address ? await Connection.toBus(address).catch(() => null) : null;
      if (address && connection) return new Bus(address, connection, lost);
    }
    throw new HelperError('no-accessibility', 'There is no accessibility bus: install at-spi2-core and log in again.');
  }

  async apps(): Promise<App[]> {
    const children = await this.#connection.call(calls.REGISTRY, calls.ROOT, calls.GetChildren);
    const names = new Set(children.map(([name]) => name));
    for (const [name, app] of this.#apps) {
      if (names.has(name)) continue;
      app.close();
      this.#apps.delete(name);
    }
    return (await Promise.all([...names].map((name) => this.#app(name)))).filter((app) => app !== null);
  }

  async leave(): Promise<void> {
    await Promise.all([...this.#apps.values()].map((app) => app.leave()));
  }

  /** Null when the handle's app has ended, or it is no handle. */
  async element(handle: string): Promise<Element | null> {
    const [, generation, name, short, long, row, column] = HANDLE.exec(handle) ?? [];
    const app = name && Number(generation) === this.#generation ? await this.#app(name) : null;
    const path = long ?? calls.PATH_PREFIX + short;
    return app && (row ? sheetCell(app, path, { row: Number(row), column: Number(column) }) : { app, path });
  }

  /** Drops what is remembered of an element, without asking anything of anyone. */
  release(handle: string): void {
    const [, , name = '', short, long, row] = HANDLE.exec(handle) ?? [];
    if (!row) this.#apps.get(name)?.forget(long ?? calls.PATH_PREFIX + short);
  }

  async #app(name: string): Promise<App | null> {
    if (!this.#apps.has(name)) {
      const pid = await this.#connection.callBus(GetProcessId, name).catch(() => null);
      if (pid === null) return null;
      if (!this.#apps.has(name)) this.#apps.set(name, new App(name, pid, this.address, this.#generation));
    }
    return this.#apps.get(name) ?? null;
  }
}
