import { HelperError, type HelperEvent } from '../../protocol.ts';
import { inCorner, listMonitors } from '../x11/monitors.ts';
import type { Sender } from './sender.ts';

const RAW_KEY_PRESS = 13;
const RAW_BUTTON_PRESS = 15;
const RAW_MOTION = 17;
const MASTER_DEVICES = 1;
/** A pointer that is warped, as remote desktops do, makes no raw event, so its place is also polled. */
const POLL_MS = 50;

/** Tells of the user's keys, buttons and throws into a corner, until the function that it gives is called. */
export async function watchUser(sender: Sender, emit: (event: HelperEvent) => void): Promise<() => void> {
  const { display } = sender;
  const xinput = await display.extension('xinput');
  if (!xinput) throw new HelperError('unsupported', "The X server lacks XInput 2, so the user's input cannot be seen.");
  const displays = (await listMonitors(display)).map(({ bounds }) => bounds);
  let cornered = inCorner(await sender.pointer(), displays);
  let looking = false;

  const look = async () => {
    if (looking) return;
    looking = true;
    // The helper may move the pointer again before the answer comes.
    const { placed } = sender;
    const { x, y } = await sender.pointer().finally(() => {
      looking = false;
    });
    const was = cornered;
    cornered = inCorner({ x, y }, displays);
    if (cornered && !was && !(placed?.x === x && placed.y === y))
      emit({ event: 'input', kind: 'corner', at: { x, y } });
    if (!cornered && sender.placed === placed) sender.placed = null;
  };
  const pressed = async (kind: 'key' | 'button', code: number) => {
    if (sender.claim(kind, code)) return;
    const { x, y } = await sender.pointer();
    emit({ event: 'input', kind, at: { x, y } });
  };
  // These fail only when the display is lost, which has an event of its own.
  const ignore = () => {};
  const stopEvents = display.onEvent(({ evtype, detail = 0 }) => {
    if (evtype === RAW_MOTION) look().catch(ignore);
    else if (evtype === RAW_KEY_PRESS) pressed('key', detail).catch(ignore);
    else if (evtype === RAW_BUTTON_PRESS) pressed('button', detail).catch(ignore);
  });
  const select = (mask: number[]) => xinput.XISelectEvents(display.root, { deviceId: MASTER_DEVICES, mask });
  select([RAW_KEY_PRESS, RAW_BUTTON_PRESS, RAW_MOTION]);
  await display.sync();
  const poll = setInterval(() => look().catch(() => clearInterval(poll)), POLL_MS);
  return () => {
    clearInterval(poll);
    stopEvents();
    if (!display.closed) select([]);
  };
}
