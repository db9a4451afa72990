/** The windows on the display. All of it comes from the X server, so no app can hold it up. */
import { HelperError, type Rect, type WindowInfo } from '../../protocol.ts';
import { type Display, ifClosed } from './display.ts';

export interface XWindow extends Omit<WindowInfo, 'app' | 'scale'> {
  /** The second half of `WM_CLASS`. */
  className: string;
  /** With the window manager's decoration. */
  outline: Rect;
  /** Without the shadow that an app with its own decoration draws. */
  visible: Rect;
  /** The child of the root that holds it. */
  frame: number;
  /** Override-redirect: the window manager leaves it alone. */
  unmanaged: boolean;
  depth: number;
  border: number;
}

const VIEWABLE = 2;
const INPUT_ONLY = 2;
const INPUT_SHAPE = 2;
const LOCAL_CLIENT_PID = 2;
/** Toolkits keep mapped windows of a pixel or so for grabs and selections. */
const MIN_SIDE = 3;

const KINDS: Record<string, WindowInfo['kind']> = {
  DESKTOP: 'desktop',
  DOCK: 'system',
  NOTIFICATION: 'system',
  TOOLTIP: 'tooltip',
  DND: 'tooltip',
  SPLASH: 'tooltip',
  MENU: 'popup',
  DROPDOWN_MENU: 'popup',
  POPUP_MENU: 'popup',
  COMBO: 'popup',
  DIALOG: 'dialog',
};

function treeOf(display: Display, window: number): Promise<{ parent: number; children: number[] }> {
  return display.ask((done) => display.client.QueryTree(window, done));
}

function attributesOf(display: Display, window: number) {
  type Attributes = { klass: number; mapState: number; overrideRedirect: number };
  return display.ask<Attributes>((done) => display.client.GetWindowAttributes(window, done));
}

async function frameOf(display: Display, window: number): Promise<number> {
  const { parent } = await treeOf(display, window);
  return parent === display.root || parent === 0 ? window : frameOf(display, parent);
}

/** The server knows a local client's process for certain; the property is missing from some and wrong in a sandbox. */
async function pidOf(display: Display, window: number): Promise<number> {
  const res = await display.extension('res');
  const specs = [{ client: window, mask: LOCAL_CLIENT_PID }];
  const ids =
    res && (await display.ask<{ value: number[] }[]>((done) => res.QueryClientIds(specs, done)).catch(ifClosed(null)));
  return ids?.[0]?.value[0] || ((await display.numbers(window, '_NET_WM_PID'))[0] ?? 0);
}

async function declaredKind(display: Display, window: number): Promise<WindowInfo['kind'] | undefined> {
  const [types, atoms] = await Promise.all([
    display.numbers(window, '_NET_WM_WINDOW_TYPE'),
    Promise.all(Object.keys(KINDS).map((name) => display.atom(`_NET_WM_WINDOW_TYPE_${name}`))),
  ]);
  return types.map((type) => Object.values(KINDS)[atoms.indexOf(type)]).find(Boolean);
}

/** An outline or on-screen display that clicks pass through. */
async function isOverlay(display: Display, window: number): Promise<boolean> {
  const shape = await display.extension('shape');
  if (!shape) return false;
  const { rectangles } = await display.ask<{ rectangles: number[][] }>((done) =>
    shape.GetRectangles(window, INPUT_SHAPE, done),
  );
  return rectangles.every(([, , width = 0, height = 0]) => width * height <= 1);
}

async function describe(display: Display, id: number): Promise<XWindow> {
  const [
    attributes,
    size,
    origin,
    frame,
    pid,
    declared,
    title,
    oldTitle,
    names,
    [owner],
    states,
    shadow,
    modal,
    hidden,
  ] = await Promise.all([
    attributesOf(display, id),
    display.geometry(id),
    display.ask<{ destX: number; destY: number }>((done) =>
      display.client.TranslateCoordinates(id, display.root, 0, 0, done),
    ),
    frameOf(display, id),
    pidOf(display, id),
    declaredKind(display, id),
    display.text(id, '_NET_WM_NAME'),
    display.text(id, 'WM_NAME'),
    display.text(id, 'WM_CLASS'),
    display.numbers(id, 'WM_TRANSIENT_FOR'),
    display.numbers(id, '_NET_WM_STATE'),
    display.numbers(id, '_GTK_FRAME_EXTENTS'),
    display.atom('_NET_WM_STATE_MODAL'),
    display.atom('_NET_WM_STATE_HIDDEN'),
  ]);
  const outer = frame === id ? size : await display.geometry(frame);
  const bounds = { x: origin.destX, y: origin.destY, width: size.width, height: size.height };
  const [left = 0, right = 0, top = 0, bottom = 0] = shadow;
  const [appId = '', className = ''] = names.split('\0');
  const unmanaged = attributes.overrideRedirect !== 0;
  const overlay = unmanaged && (await isOverlay(display, id));
  const transient = owner && owner !== display.root ? owner : null;
  return {
    id,
    pid,
    // Chromium adds its profile folder in brackets.
    appId: appId.replace(/ \(.*\)$/, ''),
    className,
    title: title || oldTitle,
    bounds,
    outline: { x: outer.xPos, y: outer.yPos, width: outer.width, height: outer.height },
    visible: {
      x: bounds.x + left,
      y: bounds.y + top,
      width: size.width - left - right,
      height: size.height - top - bottom,
    },
    kind: overlay ? 'tooltip' : (declared ?? (unmanaged ? 'popup' : transient ? 'dialog' : 'normal')),
    owner: transient,
    modal: states.includes(modal),
    focused: false,
    minimized: states.includes(hidden) || attributes.mapState !== VIEWABLE,
    frame,
    unmanaged,
    depth: size.depth,
    border: size.borderWidth,
  };
}

/** The child of the root that keys go to. */
export async function focusedFrame(display: Display): Promise<number | null> {
  const { focus } = await display.ask<{ focus: number }>((done) => display.client.GetInputFocus(done));
  // 0 is no window, and 1 is whichever is under the pointer.
  return focus > 1 ? frameOf(display, focus).catch(ifClosed(null)) : null;
}

/** A menu often names no owner, or a hidden window; it then belongs to its app's front window. */
function adopt(window: XWindow, windows: XWindow[], resourceMask: number): void {
  const named = windows.find(({ id }) => id === window.owner);
  const sameClient = (other: XWindow) => ((other.id ^ window.id) & ~resourceMask) === 0;
  const floating = window.kind === 'popup' || window.kind === 'tooltip';
  const hosts = floating
    ? windows.filter((other) => !other.unmanaged && !other.minimized && other !== window && sameClient(other))
    : [];
  const owner = named ?? hosts.find((host) => host.focused) ?? hosts[0];
  window.owner = owner?.id ?? null;
  if (owner && floating && !window.appId) Object.assign(window, { appId: owner.appId, className: owner.className });
}

/** Front to back, with those that are minimised or on another workspace last. */
export async function listWindows(display: Display): Promise<XWindow[]> {
  const [{ children }, managed, focus] = await Promise.all([
    treeOf(display, display.root),
    display.numbers(display.root, '_NET_CLIENT_LIST'),
    focusedFrame(display),
  ]);
  const describeAll = async (ids: number[]) =>
    (await Promise.all(ids.map((id) => describe(display, id).catch(ifClosed(null))))).filter(
      (window) => window !== null,
    );
  const [clients, attributes] = await Promise.all([
    describeAll(managed),
    Promise.all(children.map((child) => attributesOf(display, child).catch(ifClosed(null)))),
  ]);
  const frames = new Set(clients.map((client) => client.frame));
  const loose = await describeAll(
    children.filter((child, index) => {
      const { mapState, klass } = attributes[index] ?? {};
      return mapState === VIEWABLE && klass !== INPUT_ONLY && !frames.has(child);
    }),
  );
  const real = loose.filter(({ bounds, unmanaged, appId }) => {
    const onScreen = bounds.x + bounds.width > 0 && bounds.y + bounds.height > 0;
    // A frame is mapped a moment before its client is listed, and has no class of its own.
    return onScreen && Math.min(bounds.width, bounds.height) >= MIN_SIDE && (unmanaged || appId !== '');
  });
  const windows = [...clients, ...real].sort(
    (a, b) => Number(a.minimized) - Number(b.minimized) || children.indexOf(b.frame) - children.indexOf(a.frame),
  );
  for (const window of windows) window.focused = window.frame === focus;
  for (const window of windows) adopt(window, windows, display.resourceMask);
  return windows;
}

export function windowById(windows: XWindow[], id: number): XWindow {
  const window = windows.find((candidate) => candidate.id === id);
  if (!window) throw new HelperError('gone', 'The window no longer exists.');
  return window;
}

/** The open menus and lists of a window, and theirs in turn, front to back. */
export function popupsOf(window: XWindow, windows: XWindow[]): XWindow[] {
  const family = new Set([window.id]);
  for (const owner of family) {
    for (const other of windows)
      if (other.kind === 'popup' && other.owner === owner && !other.minimized) family.add(other.id);
  }
  return windows.filter((other) => other !== window && family.has(other.id));
}
