import type { Extensions } from 'x11';
import { HelperError, type Point } from '../../protocol.ts';
import { Turns } from '../waiting.ts';
import type { Display } from '../x11/display.ts';

export type Device = 'key' | 'button';

const PRESS = { key: 2, button: 4 };
const MOTION = 6;
/** The bit of the first button in the pointer's state. */
const BUTTON_BIT = 8;
/** The server's clock and ours can differ by this much over when the helper last sent something. */
const CLOCK_SLACK_MS = 50;

/** Sends input through XTEST, one gesture at a time, and keeps account of it so that the user's own stands out. */
export class Sender {
  readonly display: Display;
  /** Where the helper last put the pointer. */
  placed: Point | null = null;
  readonly #turns = new Turns();
  #xtest: Extensions['xtest'] | null = null;
  #held: { device: Device; code: number }[] = [];
  /** Presses that the server has not yet reported back. */
  #unechoed: { device: Device; code: number }[] = [];
  #sentAt = Number.NEGATIVE_INFINITY;
  #userActiveAt: number | null = null;

  constructor(display: Display) {
    this.display = display;
  }

  /** Runs a gesture after those before it, and lets go of whatever it still holds when it ends or fails. */
  gesture(signal: AbortSignal | null, work: () => Promise<void>): Promise<void> {
    return this.#turns.take(async () => {
      this.#xtest ??= await this.display.extension('xtest');
      if (!this.#xtest) throw new HelperError('unsupported', 'The X server lacks XTEST, so it takes no input.');
      await this.userIdleMs();
      signal?.throwIfAborted();
      try {
        await work();
      } finally {
        this.letGo();
        await this.flush();
      }
    });
  }

  press(device: Device, code: number): void {
    this.#held.push({ device, code });
    this.#unechoed.push({ device, code });
    this.#fake(PRESS[device], code);
  }

  release(device: Device, code: number): void {
    this.#held = this.#held.filter((held) => held.device !== device || held.code !== code);
    this.#fake(PRESS[device] + 1, code);
  }

  letGo(): void {
    for (const { device, code } of this.#held.toReversed()) this.release(device, code);
  }

  move(to: Point): void {
    this.placed = { x: Math.round(to.x), y: Math.round(to.y) };
    this.#fake(MOTION, 0, this.placed);
  }

  /** Waits for the server, which by then has reported each press that it is going to. */
  async flush(): Promise<void> {
    const sent = this.#unechoed.length > 0;
    await this.display.sync();
    if (sent) this.#sentAt = performance.now();
    this.#unechoed = [];
  }

  /** True, once for each, for a press that the helper sent. */
  claim(device: Device, code: number): boolean {
    const index = this.#unechoed.findIndex((sent) => sent.device === device && sent.code === code);
    if (index >= 0) this.#unechoed.splice(index, 1);
    return index >= 0;
  }

  /** Lets go of all that is down, whoever pressed it. XTEST cannot release what a hand is holding. */
  async releaseEverything(): Promise<void> {
    const { display } = this;
    const [keys, { keyMask }] = await Promise.all([
      display.ask<Buffer>((done) => display.client.QueryKeymap(done)),
      this.pointer(),
    ]);
    for (let code = 8; code < keys.length * 8; code++)
      if ((keys.readUInt8(code >> 3) >> (code & 7)) & 1) this.release('key', code);
    // The state names buttons as mapped, which for a left-handed mouse are not the ones that were sent.
    if ((keyMask >> BUTTON_BIT) & 0b111) for (const button of [1, 2, 3]) this.release('button', button);
  }

  async pointer(): Promise<Point & { keyMask: number }> {
    const { display } = this;
    type State = { rootX: number; rootY: number; keyMask: number };
    const { rootX, rootY, keyMask } = await display.ask<State>((done) =>
      display.client.QueryPointer(display.root, done),
    );
    return { x: rootX, y: rootY, keyMask };
  }

  /** The server's idle time counts the helper's input too, so it is believed only when it points past that. */
  async userIdleMs(): Promise<number | null> {
    const saver = await this.display.extension('screen-saver');
    if (!saver) return null;
    const asked = performance.now();
    const { idle } = await this.display.ask<{ idle: number }>((done) => saver.QueryInfo(this.display.root, done));
    if (asked - idle > this.#sentAt + CLOCK_SLACK_MS) this.#userActiveAt = asked - idle;
    return this.#userActiveAt === null ? null : Math.round(performance.now() - this.#userActiveAt);
  }

  #fake(type: number, detail: number, { x, y }: Point = { x: 0, y: 0 }): void {
    this.#sentAt = performance.now();
    if (!this.display.closed) this.#xtest?.FakeInput(type, detail, 0, this.display.root, x, y);
  }
}
