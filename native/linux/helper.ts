/** Puts the helper together: each method of the protocol, in terms of X11, AT-SPI and the OCR engine. */
import { setTimeout as sleep } from 'node:timers/promises';
import { type HelperEvent, PROTOCOL_VERSION, type Result, type WindowInfo } from '../protocol.ts';
import { InstalledApps } from './apps/installed.ts';
import { Accessibility } from './atspi/accessibility.ts';
import * as actions from './atspi/actions.ts';
import { Bus, type Element } from './atspi/bus.ts';
import { selectText } from './atspi/text.ts';
import { Keyboard } from './input/keyboard.ts';
import { Mouse } from './input/mouse.ts';
import { recordInput } from './input/recorder.ts';
import { Sender } from './input/sender.ts';
import { watchUser } from './input/user-input.ts';
import { ocrLanguages, recognize } from './ocr/index.ts';
import type { Call, Handlers } from './server.ts';
import { Reopening, Turns, within } from './waiting.ts';
import { Watch } from './watch.ts';
import { Backing } from './x11/backing.ts';
import { Camera } from './x11/capture.ts';
import { Display } from './x11/display.ts';
import { listMonitors } from './x11/monitors.ts';
import { controlWindow } from './x11/window-control.ts';
import { listWindows, windowById, type XWindow } from './x11/windows.ts';

/** The share of its time that `focused` waits for the app, before it answers with the window alone. */
const FOCUS_SHARE = 0.8;

/** All that lives and dies with one connection to the display. */
async function openSeat(lost: () => void) {
  const display = await Display.open(lost);
  const backing = new Backing(display);
  const sender = new Sender(display);
  const keyboard = new Keyboard(sender);
  return {
    display,
    backing,
    sender,
    keyboard,
    mouse: new Mouse(sender, keyboard),
    camera: new Camera(display, backing),
  };
}

/** XWayland shows only the X11 apps of a Wayland session. */
async function isWayland(display: Display): Promise<boolean> {
  const { present } = await display.ask<{ present: number }>((done) => display.client.QueryExtension('XWAYLAND', done));
  return present !== 0;
}

async function done(work: Promise<unknown>): Promise<Record<string, never>> {
  await work;
  return {};
}

/** Chromium crashes if its last reader leaves while it is still taking keys, and nothing tells when it has had them all. */
const KEYS_TAKEN_MS = 700;

export function createHelper(emit: (event: HelperEvent) => void): { handlers: Handlers; close(): Promise<void> } {
  const losing = (what: 'display' | 'accessibility', forget: () => void) => () => {
    forget();
    emit({ event: 'lost', what });
  };
  const seat = new Reopening((forget) => openSeat(losing('display', forget)));
  const display = async () => (await seat.get()).display;
  const busOnDisplay = () => display().then((open) => open.text(open.root, 'AT_SPI_BUS'));
  const bus = new Reopening((forget) => Bus.open(busOnDisplay, losing('accessibility', forget)));
  const watch = new Watch(bus, emit);
  const accessibility = new Accessibility(bus, (window, onBus, app) => watch.found(window, onBus, app));
  const installed = new InstalledApps();
  const inputWatch = new Turns();
  let stopInputWatch: (() => void) | null = null;
  let stopRecording: (() => void) | null = null;
  /** Text was typed, and the window has not been looked at since. */
  let isTyping = false;

  const find = async (id: number): Promise<[XWindow, XWindow[]]> => {
    const windows = await listWindows(await display());
    return [windowById(windows, id), windows];
  };
  const windowInfos = async (): Promise<WindowInfo[]> => {
    const infos = (await listWindows(await display())).map(async (window) => {
      const { id, pid, appId, title, bounds, kind, owner, modal, focused, minimized } = window;
      return {
        id,
        pid,
        app: await installed.nameOf(window),
        appId,
        title,
        bounds,
        scale: 1,
        kind,
        owner,
        modal,
        focused,
        minimized,
      };
    });
    return Promise.all(infos);
  };
  const accepts = async (node: string, call: Call, work: (element: Element) => Promise<boolean>) => ({
    accepted: await accessibility.on(node, call, work),
  });

  const handlers: Handlers = {
    hello: async () => ({ protocol: PROTOCOL_VERSION, platform: 'linux', pid: process.pid }),
    async permissions({ grantsOnly }) {
      const [apps, wayland, languages] = await Promise.all([
        bus
          .get()
          .then((open) => open.apps())
          .catch(() => null),
        display()
          .then(isWayland)
          .catch(() => null),
        grantsOnly ? [] : ocrLanguages().catch(() => []),
      ]);
      return {
        accessibility: apps ? 'granted' : 'denied',
        screen: wayland === false ? 'granted' : 'denied',
        ocrLanguages: languages,
      };
    },
    // Linux asks no consent for talking to an app.
    automation: async () => ({ consent: 'granted' }),

    displays: async () => ({ displays: await listMonitors(await display()) }),
    async apps() {
      const apps = new Map<string, Result<'apps'>['apps'][number]>();
      for (const { pid, app, appId, kind, focused } of await windowInfos()) {
        if (kind !== 'normal' && kind !== 'dialog') continue;
        const key = `${pid} ${app}`;
        apps.set(key, { pid, name: app, appId, front: focused || apps.get(key)?.front === true });
      }
      const windowless = (
        await bus
          .get()
          .then((open) => open.apps())
          .catch(() => [])
      ).filter(({ pid }) => [...apps.values()].every((app) => app.pid !== pid));
      for (const { pid } of windowless) {
        const app = await installed.ofProcess(pid);
        if (app) apps.set(String(pid), { pid, ...app, front: false });
      }
      return { apps: [...apps.values()] };
    },
    windows: async () => ({ windows: await windowInfos() }),
    window: async ({ window, op }) => done(controlWindow(await display(), (await find(window))[0], op)),
    launch: ({ app }, { signal }) => installed.launch(app, signal),

    tree: async (params, call) => accessibility.tree(...(await find(params.window)), params, call),
    nodes: (params, call) => accessibility.nodes(params, call),
    text: async ({ node, maxLength }, call) => ({
      text: await accessibility.on(node, call, (element) => actions.fullText(element, maxLength)),
    }),
    selection: async ({ node }, call) => ({ range: await accessibility.on(node, call, actions.selection) }),
    cell: async ({ node, row, column }, call) => ({
      node: await accessibility.on(node, call, (element) => actions.cellOf(element, { row, column })),
    }),
    hitTest: async ({ window, x, y }) => ({ node: await accessibility.hitTest(...(await find(window)), { x, y }) }),
    async focused(_, call) {
      const windows = await listWindows(await display());
      const window = windows.find(({ focused }) => focused);
      if (!window) return { window: null, node: null };
      const node = accessibility.focused(window, windows, call).catch(() => null);
      return {
        window: window.id,
        node: (await within((call.deadline - performance.now()) * FOCUS_SHARE, node)) ?? null,
      };
    },
    release: ({ handles }) => done(accessibility.release(handles)),

    perform: ({ node, action }, call) =>
      accepts(node, call, (element) => actions.perform(element, action, call.signal)),
    setValue: ({ node, value }, call) =>
      accepts(node, call, (element) => actions.setValue(element, value, call.signal)),
    focus: ({ node }, call) => accepts(node, call, actions.focus),
    select: ({ node, add }, call) => accepts(node, call, (element) => actions.select(element, add)),
    selectText: ({ node, start, end }, call) => accepts(node, call, (element) => selectText(element, start, end)),
    reveal: ({ node }, call) => accepts(node, call, actions.reveal),

    async watch({ window }) {
      if (window === null) return watch.stop().then(() => ({ damage: false }));
      const open = await seat.get();
      await watch.start(open.display, open.backing, window);
      return { damage: (await open.display.extension('damage')) !== null };
    },
    watchInput: ({ on }) =>
      inputWatch.take(async () => {
        stopInputWatch?.();
        stopInputWatch = null;
        if (on) stopInputWatch = await watchUser((await seat.get()).sender, emit);
        return {};
      }),
    recordInput: ({ on }) =>
      inputWatch.take(async () => {
        stopRecording?.();
        stopRecording = null;
        if (on) stopRecording = await recordInput((await seat.get()).keyboard, emit);
        return { now: performance.now() };
      }),

    capture: async ({ window, rects }) => {
      isTyping = false;
      return (await seat.get()).camera.capture(...(await find(window)), rects);
    },
    recognize: (params, { signal }) => recognize(params, signal),

    async pointer() {
      const { sender } = await seat.get();
      const [{ x, y }, userIdleMs] = await Promise.all([sender.pointer(), sender.userIdleMs()]);
      return { x, y, userIdleMs };
    },
    movePointer: async (to, { signal }) => done((await seat.get()).mouse.move(to, signal)),
    click: async (params, { signal }) => done((await seat.get()).mouse.click(params, signal)),
    drag: async (params, { signal }) => done((await seat.get()).mouse.drag(params, signal)),
    scroll: async (params, { signal }) => done((await seat.get()).mouse.scroll(params, signal)),
    chord: async ({ key, modifiers }, { signal }) => done((await seat.get()).keyboard.chord(key, modifiers, signal)),
    typeText: async ({ text }, { signal }) => {
      isTyping = true;
      return done((await seat.get()).keyboard.type(text, signal));
    },
    releaseInput: async () => done((await seat.get()).keyboard.restore(true)),
  };

  const close = async () => {
    await seat.current?.keyboard.restore(false);
    await Promise.all([accessibility.leave(), isTyping && sleep(KEYS_TAKEN_MS)]);
  };
  return { handlers, close };
}
