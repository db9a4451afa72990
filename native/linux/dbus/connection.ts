import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createConnection, type Socket } from 'node:net';
import { Reader, Writer } from './wire.ts';

const LITTLE_ENDIAN = 0x6c;
const KIND = { call: 1, reply: 2, error: 3, signal: 4 };
const FIELD = { path: 1, interface: 2, member: 3, error: 4, replyTo: 5, destination: 6, sender: 7, signature: 8 };
const FIXED_HEADER_BYTES = 16;
const NO_AUTO_START = 2;
/** Far more than any read has in flight, so only a peer that has stopped answering gets here. */
const MAX_PENDING = 8192;

export const DISCONNECTED = 'org.freedesktop.DBus.Error.Disconnected';
export const NO_REPLY = 'org.freedesktop.DBus.Error.NoReply';

export class DBusError extends Error {
  override readonly name = 'DBusError';
  readonly kind: string;

  constructor(kind: string, message: string) {
    super(message);
    this.kind = kind;
  }
}

/** A method that takes `Args` and gives `Out`: its one value, or an array when it has several. */
export interface Member<Args extends unknown[], Out> {
  signature: string;
  /** The part of a call that never changes, already encoded. */
  header: Buffer;
  /** Only carries the types. */
  shape?: (...args: Args) => Out;
}

export function member<Args extends unknown[], Out>(
  owner: string,
  name: string,
  signature = '',
  { autoStart = true } = {},
): Member<Args, Out> {
  const fields = [
    [FIELD.interface, { signature: 's', value: owner }],
    [FIELD.member, { signature: 's', value: name }],
    ...(signature ? [[FIELD.signature, { signature: 'g', value: signature }]] : []),
  ];
  const writer = new Writer();
  writer.write('yyyyuua(yv)', [LITTLE_ENDIAN, KIND.call, autoStart ? 0 : NO_AUTO_START, 1, 0, 0, fields]);
  return { signature, header: writer.drain() };
}

export interface Signal {
  sender: string;
  path: string;
  interface: string;
  member: string;
  body: unknown[];
}

/** The socket that a D-Bus address names. Only local sockets are followed. */
export function socketPath(address: string): string | null {
  const [, kind, value] = /(?:^|;)unix:(?:[^;]*,)?(path|abstract)=([^,;]+)/.exec(address) ?? [];
  return value ? (kind === 'abstract' ? '\0' : '') + decodeURIComponent(value) : null;
}

const BUS = 'org.freedesktop.DBus';
const BUS_PATH = '/org/freedesktop/DBus';
const Hello = member<[], string>(BUS, 'Hello');
export const AddMatch = member<[rule: string], void>(BUS, 'AddMatch', 's');
export const GetProcessId = member<[name: string], number>(BUS, 'GetConnectionUnixProcessID', 's');

/** A client's connection to a bus or straight to a peer. Calls made in one turn of the event loop leave in one write. */
export class Connection {
  onSignal: (signal: Signal) => void = () => {};
  onClose: () => void = () => {};
  readonly #socket: Socket;
  readonly #writer = new Writer();
  readonly #pending = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  #unread: Buffer = Buffer.alloc(0);
  #serial = 0;
  #flushing = false;

  private constructor(socket: Socket) {
    this.#socket = socket;
    socket.on('data', (chunk: Buffer) => {
      try {
        this.#receive(chunk);
      } catch {
        // Nothing after a damaged message can be trusted.
        socket.destroy();
      }
    });
    socket.on('close', () => {
      const error = new DBusError(DISCONNECTED, 'The connection closed.');
      for (const call of this.#pending.values()) call.reject(error);
      this.#pending.clear();
      this.onClose();
    });
  }

  static async toPeer(address: string): Promise<Connection> {
    const path = socketPath(address);
    if (!path) throw new DBusError(DISCONNECTED, `'${address}' is not a local D-Bus address.`);
    const socket = createConnection(path);
    // An error is followed by `close`, which is where it is dealt with.
    socket.on('error', () => {});
    socket.write(`\0AUTH EXTERNAL ${Buffer.from(String(process.getuid?.())).toString('hex')}\r\n`);
    const [answer] = await Promise.race([once(socket, 'data'), once(socket, 'close')]);
    if (!String(answer).startsWith('OK ')) {
      socket.destroy();
      throw new DBusError(DISCONNECTED, 'D-Bus refused the connection.');
    }
    socket.write('BEGIN\r\n');
    return new Connection(socket);
  }

  static async toBus(address: string): Promise<Connection> {
    const connection = await Connection.toPeer(address);
    await connection.callBus(Hello);
    return connection;
  }

  get closed(): boolean {
    return this.#socket.destroyed;
  }

  close(): void {
    this.#socket.destroy();
  }

  /** Keeps it open after this process, until the peer closes it. */
  outlive(): void {
    if (!this.closed)
      spawn('cat', { stdio: [this.#socket, 'ignore', 'ignore'], detached: true, cwd: '/' }).on('error', () => {});
  }

  callBus<Args extends unknown[], Out>(method: Member<Args, Out>, ...args: Args): Promise<Out> {
    return this.call(BUS, BUS_PATH, method, ...args);
  }

  /** `destination` is null on a connection to a peer. */
  call<Args extends unknown[], Out>(
    destination: string | null,
    path: string,
    method: Member<Args, Out>,
    ...args: Args
  ): Promise<Out> {
    if (this.closed) return Promise.reject(new DBusError(DISCONNECTED, 'The connection closed.'));
    if (this.#pending.size >= MAX_PENDING) return Promise.reject(new DBusError(NO_REPLY, 'The peer does not answer.'));
    const writer = this.#writer;
    this.#serial = (this.#serial % 0xffffffff) + 1;
    writer.begin();
    try {
      writer.raw(method.header);
      writer.write('(ygo)', [[FIELD.path, 'o', path]]);
      if (destination) writer.write('(ygs)', [[FIELD.destination, 's', destination]]);
      writer.patch(8, this.#serial);
      writer.patch(12, writer.length - FIXED_HEADER_BYTES);
      writer.align(8);
      const bodyStart = writer.length;
      writer.write(method.signature, args);
      writer.patch(4, writer.length - bodyStart);
    } catch (error) {
      writer.discard();
      return Promise.reject(error);
    }
    if (!this.#flushing) {
      this.#flushing = true;
      setImmediate(() => {
        this.#flushing = false;
        this.#socket.write(writer.drain());
      });
    }
    return new Promise((resolve, reject) => this.#pending.set(this.#serial, { resolve, reject }));
  }

  #receive(chunk: Buffer): void {
    const bytes = this.#unread.length > 0 ? Buffer.concat([this.#unread, chunk]) : chunk;
    let at = 0;
    while (bytes.length - at >= FIXED_HEADER_BYTES) {
      const little = bytes[at] === LITTLE_ENDIAN;
      const body = little ? bytes.readUInt32LE(at + 4) : bytes.readUInt32BE(at + 4);
      const fields = little ? bytes.readUInt32LE(at + 12) : bytes.readUInt32BE(at + 12);
      const end = at + FIXED_HEADER_BYTES + Math.ceil(fields / 8) * 8 + body;
      if (end > bytes.length) break;
      this.#dispatch(bytes[at + 1], new Reader(bytes.subarray(at, end), little));
      at = end;
    }
    this.#unread = bytes.subarray(at);
  }

  #dispatch(kind: number | undefined, reader: Reader): void {
    reader.at = 12;
    const fields: unknown[] = [];
    for (const [code, value] of reader.read('a(yv)')[0] as [number, unknown][]) fields[code] = value;
    reader.align(8);
    const text = (code: number) => String(fields[code] ?? '');
    const body = reader.read(text(FIELD.signature));
    if (kind === KIND.signal) {
      const [sender, path] = [text(FIELD.sender), text(FIELD.path)];
      this.onSignal({ sender, path, interface: text(FIELD.interface), member: text(FIELD.member), body });
      return;
    }
    const serial = Number(fields[FIELD.replyTo]);
    const call = this.#pending.get(serial);
    this.#pending.delete(serial);
    if (kind === KIND.reply) call?.resolve(body.length > 1 ? body : body[0]);
    else if (kind === KIND.error) call?.reject(new DBusError(text(FIELD.error), String(body[0] ?? text(FIELD.error))));
  }
}
