import { HelperError, type HelperEvent, type Modifier } from '../../protocol.ts';
import { Turns } from '../waiting.ts';
import { Display } from '../x11/display.ts';
import type { Keyboard } from './keyboard.ts';
import { keyOfKeysym, keysymOn, LOCK } from './keymap.ts';

const [KEY_PRESS, BUTTON_PRESS, BUTTON_RELEASE, MOTION] = [2, 4, 5, 6];
const ALL_CLIENTS = 3;
const FROM_SERVER = 0;
const EVENT_BYTES = 32;
const MASKS: Record<Modifier, number> = { control: 4, alt: 8, shift: 1, meta: 64 };
const SHORTCUT = MASKS.control | MASKS.alt | MASKS.meta;
const GROUP_SHIFT = 13;
const BUTTONS: Record<number, 'left' | 'right'> = { 1: 'left', 3: 'right' };

/**
 * Tells of every key and button until the function that it gives is called. RECORD sees them while a menu holds a grab
 * too, and takes up a connection, whose closing ends it.
 */
export async function recordInput(keyboard: Keyboard, emit: (event: HelperEvent) => void): Promise<() => void> {
  const line = await Display.open(() => {});
  const close = () => void line.client.stream.destroy();
  const record = await line.extension('record');
  if (!record) {
    close();
    throw new HelperError('unsupported', 'The X server lacks the RECORD extension, so it cannot be shown a job.');
  }
  const inOrder = new Turns();

  async function tell(event: Buffer, time: number): Promise<void> {
    const [type, detail, state] = [event.readUInt8(0), event.readUInt8(1), event.readUInt16LE(28)];
    const modifiers = (Object.keys(MASKS) as Modifier[]).filter((modifier) => state & MASKS[modifier]);
    const button = BUTTONS[detail];
    if (button && (type === BUTTON_PRESS || type === BUTTON_RELEASE)) {
      const at = { x: event.readInt16LE(20), y: event.readInt16LE(22) };
      emit({ event: 'button', button, down: type === BUTTON_PRESS, at, modifiers, time });
    }
    const pressed = type === KEY_PRESS && (await keyboard.keys()).find(({ code }) => code === detail);
    if (!pressed) return;
    const keysym =
      state & SHORTCUT
        ? keysymOn(pressed, 0, state & ~(MASKS.shift | LOCK | SHORTCUT))
        : keysymOn(pressed, state >> GROUP_SHIFT, state);
    const key = keyOfKeysym(keysym);
    if (key) emit({ event: 'key', key, modifiers, time });
  }

  const context = line.client.AllocID();
  record.CreateContext(context, 0, [ALL_CLIENTS], [{ deviceEvents: { first: KEY_PRESS, last: MOTION - 1 } }]);
  await line.ask<void>((started) =>
    record.EnableContext(
      context,
      ({ category, data }) => {
        if (category !== FROM_SERVER) return void started(null, undefined);
        const time = performance.now();
        for (let at = 0; at < data.length; at += EVENT_BYTES) {
          const event = Buffer.from(data.subarray(at, at + EVENT_BYTES));
          // It fails only when the display is lost, which has an event of its own.
          inOrder.take(() => tell(event, time)).catch(() => {});
        }
        // The library keeps every reply, and some of these keys may be a password's.
        data.fill(0);
      },
      (error) => started(error, undefined),
    ),
  );
  return close;
}
