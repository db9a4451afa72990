import { HelperError, type RawNode, type RawState, type Rect, type WindowInfo } from '../../../native/protocol.ts';
import { type Clock, type Desktop, type DesktopEvent, progressOf } from '../ports.ts';
import { Settings } from '../settings.ts';
import { createPerceiver } from './index.ts';
import type { ObserveOptions } from './perceiver.ts';
import type { PixelReader, Reading } from './pixels/pixel-reader.ts';
import type { Item, Snapshot } from './snapshot.ts';

export interface Widget extends Omit<RawNode, 'children' | 'childCount' | 'parent'> {
  children: Widget[];
}

type Box = [x: number, y: number, width: number, height: number];
type Extras = Partial<Omit<Widget, 'children'>> & { hidden?: boolean; tag?: string; class?: string };

let made = 0;

export const rect = (...[x, y, width, height]: Box): Rect => ({ x, y, width, height });

/** One node as AT-SPI would give it. Extras may be left out. */
export function ui(role: string, name: string, box: Box | null, ...rest: (Extras | Widget)[]): Widget {
  const children = rest.filter((one) => 'children' in one) as Widget[];
  const { hidden, tag, class: classes, ...extras } = (rest.find((one) => !('children' in one)) ?? {}) as Extras;
  const states: RawState[] = [...(extras.states ?? []), ...(hidden || !box ? [] : ['showing' as const])];
  const attributes = { ...(tag && { tag }), ...(classes && { class: classes }), ...extras.attributes };
  return {
    handle: `n${++made}`,
    role,
    name,
    bounds: box && rect(...box),
    actions: [],
    ...('tag' in attributes && { web: true }),
    ...extras,
    attributes,
    states,
    children,
  };
}

export const text = (words: string, x: number, y: number) => ui('static', words, [x, y, 7 * words.length, 16]);
export const button = (name: string, x: number, y: number, extras: Extras = {}) =>
  ui('push button', name, [x, y, 80, 20], { actions: ['press'], ...extras });
export const entry = (name: string, x: number, y: number, extras: Extras = {}) =>
  ui('entry', name, [x, y, 160, 20], { value: '', states: ['editable', 'focusable'], ...extras });
export const frame = (...children: Widget[]) => ui('frame', 'Window', [0, 0, 900, 600], ...children);
export const page = (...children: Widget[]) => frame(ui('document web', 'Page', [0, 0, 900, 600], ...children));

export function windowOf(changes: Partial<WindowInfo> = {}): WindowInfo {
  const usual = { id: 1, pid: 100, app: 'Ledger', appId: 'ledger', title: 'Window', bounds: rect(0, 0, 900, 600) };
  return {
    ...usual,
    scale: 1,
    kind: 'normal',
    owner: null,
    modal: false,
    focused: false,
    minimized: false,
    ...changes,
  };
}

/** Time passes only while something sleeps. */
export class TestClock implements Clock {
  time = new Date(2031, 2, 10, 12).getTime();
  #due: { at: number; work(): void }[] = [];

  now = () => this.time;

  after(ms: number, work: () => void): void {
    this.#due = [...this.#due, { at: this.time + ms, work }].sort((a, b) => a.at - b.at);
  }

  async sleep(ms: number, signal?: AbortSignal): Promise<void> {
    signal?.throwIfAborted();
    const end = this.time + ms;
    while (this.#due[0]?.at <= end) {
      const [next] = this.#due.splice(0, 1);
      this.time = next.at;
      next.work();
    }
    this.time = end;
  }
}

/** A program behind the helper's calls. Its widgets can be changed at will, and it says only what it is told to. */
export class App implements Desktop {
  readonly platform = 'linux';
  readonly clock = new TestClock();
  readonly calls: string[] = [];
  readonly released: string[] = [];
  readonly reading: Partial<Reading> = {};
  root: Widget | null;
  windows = [windowOf()];
  nodesRead = 0;
  /** Ends a read as a spent budget would. */
  mostNodes = Infinity;
  failure: HelperError | null = null;
  readonly #listeners = new Set<(event: DesktopEvent) => void>();

  constructor(root: Widget | null) {
    this.root = root;
  }

  emit(event: DesktopEvent): void {
    for (const listener of this.#listeners) listener(event);
  }

  repaint(...rects: Rect[]): void {
    this.emit({ event: 'damage', window: 1, rects });
  }

  subscribe(listener: (event: DesktopEvent) => void) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  async call(method, params) {
    this.calls.push(method);
    if (method === 'windows') return { windows: structuredClone(this.windows) };
    if (method === 'permissions') return { accessibility: 'granted', screen: 'granted', ocrLanguages: ['en'] };
    if (method === 'watch') return { damage: true };
    if (method === 'release') return void this.released.push(...params.handles);
    if (this.failure) throw this.failure;
    if (method === 'tree') {
      const roots = this.root ? [this.root.handle] : [];
      return { roots, ...this.#read({ ...params, handles: roots, deep: true }) };
    }
    if (method === 'nodes') return this.#read(params);
    throw new HelperError('unsupported', `The app does not serve '${method}'.`);
  }

  /** By default every damaged pixel has changed, and OCR finds `reading`. */
  perceiver(pixels?: PixelReader) {
    const cost = { seconds: 0, fraction: 0, rects: 0 };
    const plain: PixelReader = {
      refresh: async (window, damage) => damage ?? [window.bounds],
      read: async () => {
        this.calls.push('ocr');
        return { lines: [], emptyBoxes: [], toggles: [], shapes: [], regions: [], cost, ...this.reading };
      },
      stillThere: async () => true,
      picture: async () => null,
      forget() {},
    };
    const [settings, own] = [Settings.parse({}), { pids: [], callerPids: [] }];
    return createPerceiver({
      desktop: this,
      clock: this.clock,
      pixels: pixels ?? plain,
      settings: () => settings,
      own: () => own,
    });
  }

  #read({ handles, deep, scope, maxNodes, known = [] }) {
    const places = new Map<string, { widget: Widget; parent: string | null }>();
    const index = (widget: Widget, parent: string | null) => {
      places.set(widget.handle, { widget, parent });
      for (const child of widget.children) index(child, widget.handle);
    };
    if (this.root) index(this.root, null);
    const nodes = new Map<string, RawNode>();
    const queue: string[] = handles.filter((handle) => places.has(handle));
    for (const handle of queue) {
      if (nodes.size >= Math.min(maxNodes, this.mostNodes)) break;
      const { widget, parent } = places.get(handle);
      const skipped = known.includes(handle) && !handles.includes(handle);
      const listed =
        deep && !skipped ? widget.children.filter(({ states }) => scope === 'all' || states.includes('showing')) : [];
      const children = listed.map((child) => child.handle);
      nodes.set(
        handle,
        structuredClone({
          ...widget,
          parent,
          children,
          childCount: widget.children.length,
          ...(skipped && { skipped }),
        }),
      );
      queue.push(...children);
    }
    for (const node of nodes.values()) node.children = node.children.filter((child) => nodes.has(child));
    this.nodesRead += nodes.size;
    const gone = handles.filter((handle) => !places.has(handle));
    return { nodes: [...nodes.values()], gone, truncated: queue.some((handle) => !nodes.has(handle)) };
  }
}

/** A first look at a window. */
export function snapshotOf(root: Widget, options: ObserveOptions = {}): Promise<Snapshot> {
  return new App(root).perceiver().observe(options, progressOf());
}

export const itemsOf = async (root: Widget, options?: ObserveOptions) => (await snapshotOf(root, options)).items;

export const brief = (items: Item[]) => items.map(({ role, label }) => `${role} ${label}`.trim());
