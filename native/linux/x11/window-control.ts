import { setTimeout as sleep } from 'node:timers/promises';
import x11 from 'x11';
import type { Params } from '../../protocol.ts';
import { within } from '../waiting.ts';
import { type Display, ifClosed } from './display.ts';
import { focusedFrame, listWindows, type XWindow } from './windows.ts';

/** Says that the request comes from a pager, which window managers do not treat as stealing the focus. */
const FROM_PAGER = 2;
const ICONIC = 3;
const REVERT_TO_PARENT = 2;
/** A window manager may give the focus to a modal dialog instead, so the wait for it is short. */
const RAISE_MS = 1000;
const RAISE_POLL_MS = 5;
/** An app that answers pings but has not answered by now is frozen. */
const PING_MS = 3000;
/** The time given to an app that cannot say when it has caught up. */
const BLIND_WAIT_MS = 250;

export async function controlWindow(display: Display, window: XWindow, op: Params<'window'>['op']): Promise<void> {
  const { client, root } = display;
  const tell = async (to: number, type: string, data: number[], mask?: number) =>
    client.SendClientMessage(to, window.id, await display.atom(type), 32, data, mask);
  const managed = (await display.numbers(root, '_NET_CLIENT_LIST')).includes(window.id);
  if (op === 'minimize') {
    await tell(root, 'WM_CHANGE_STATE', [ICONIC]);
  } else if (op === 'close') {
    if (managed) await tell(root, '_NET_CLOSE_WINDOW', [0, FROM_PAGER]);
    else await tell(window.id, 'WM_PROTOCOLS', [await display.atom('WM_DELETE_WINDOW'), 0], 0);
  } else if (managed) {
    await tell(root, '_NET_ACTIVE_WINDOW', [FROM_PAGER, 0, 0]);
    const deadline = performance.now() + RAISE_MS;
    while ((await focusedFrame(display)) !== window.frame && performance.now() < deadline) await sleep(RAISE_POLL_MS);
  } else {
    client.RaiseWindow(window.frame);
    if (!window.unmanaged) client.SetInputFocus(window.id, REVERT_TO_PARENT);
  }
  await display.sync();
}

let pings = 0;

/** Waits until a window's app, by default the focused one, has taken in every event sent to it so far. */
export async function caughtUp(display: Display, window?: number): Promise<void> {
  const id = window ?? (await listWindows(display)).find(({ focused }) => focused)?.id;
  const [protocols, ping] = await Promise.all([display.atom('WM_PROTOCOLS'), display.atom('_NET_WM_PING')]);
  const spoken = id === undefined ? [] : await display.numbers(id, 'WM_PROTOCOLS').catch(ifClosed<number[]>([]));
  if (id === undefined || !spoken.includes(ping)) return sleep(BLIND_WAIT_MS);
  const stamp = ++pings;
  const stops = [display.select(display.root, x11.eventMask.SubstructureNotify)];
  const answered = new Promise<void>((resolve) => {
    stops.push(
      display.onEvent(
        ({ name, data }) => name === 'ClientMessage' && data?.[0] === ping && data[1] === stamp && resolve(),
      ),
    );
  });
  display.client.SendClientMessage(id, id, protocols, 32, [ping, stamp, id], 0);
  await within(PING_MS, answered);
  for (const stop of stops) stop();
}
