import { intersection } from '../../geometry.ts';
import type { RawNode, Rect } from '../../protocol.ts';
import { within } from '../waiting.ts';
import { type App, isAppFailure, otherwise, type Place } from './app.ts';
import * as calls from './calls.ts';
import { editorsIn } from './cell-editor.ts';
import { allChildren, type Child, FEW_CHILDREN, visibleChildren } from './children.ts';
import { searchList } from './long-list.ts';
import { forgetsAncestors, isHiddenAfterAll, mayShow, showsAfterAll } from './misreported.ts';
import { menuOfActions, namedActionAt, readNamedAction } from './named-actions.ts';
import { type Basics, type ReadNode, readBasics, readNode, WEB_ROLE } from './node.ts';
import type { Located } from './roots.ts';
import { showingIn } from './showing.ts';
import { allCells, visibleCells } from './table.ts';
import { has, type StateSet } from './vocabulary.ts';

export interface Start {
  path: string;
  place: Place;
}

export interface WalkOptions {
  scope: 'visible' | 'all';
  deep: boolean;
  maxNodes: number;
  budgetMs: number;
  sought?: string[];
  known?: string[];
  signal: AbortSignal;
}

export interface Walked {
  nodes: RawNode[];
  truncated: boolean;
  /** The starts that no longer exist. */
  gone: string[];
}

/** Elements read at once: enough that the app never idles, few enough that a spent budget leaves it little to do. */
const IN_FLIGHT = 96;
/** Roles that can say they are not showing while what they hold does. */
const SEE_THROUGH = new Set(['page tab list']);
/** These send an event for each change in a closed menu. Qt sends none. */
const TELL_OF_MENUS = new Set(['gtk', 'gail']);
const BROWSERS = new Set(['chromium', 'gecko']);

/** What a search of a web page found: for each element, the children that show or hold something that does. */
type Outline = Map<string, { basics?: Basics; children: string[] }>;

interface Visit extends Start {
  /** The area that its ancestors leave visible, when known. */
  view: Rect | null;
  /** Read it even if it is not showing. */
  wanted: boolean;
  /** An ancestor is out of sight, and so it is too. */
  hidden?: boolean;
  outline?: Outline;
  parentBounds?: Rect | null;
}

/**
 * Everything that shows in a page, from a search inside the browser. Walking down would miss a fixed banner whose
 * parent has scrolled away, and would cost a call for each child that is off screen.
 */
async function outlinePage(app: App, top: ReadNode, limit: number): Promise<Outline> {
  const root = top.path;
  const showing = await showingIn(app, top, limit);
  const basics = new Map<string, Awaited<ReturnType<typeof readBasics>> | null>();
  for (const queue = [...showing]; queue.length > 0; ) {
    const batch = queue.splice(0, IN_FLIGHT * 8).filter((path) => !basics.has(path));
    const read = await Promise.all(batch.map((path) => readBasics(app, path).catch(otherwise(null))));
    for (const [index, path] of batch.entries()) basics.set(path, read[index] ?? null);
    const parents = new Set(read.map((entry) => entry?.parent));
    for (const parent of parents) if (parent && parent !== root && !basics.has(parent)) queue.push(parent);
  }
  const outline: Outline = new Map([[root, { children: [] }]]);
  const attach = (path: string): string[] | undefined => {
    const entry = basics.get(path);
    if (!outline.has(path) && entry?.parent) {
      outline.set(path, { basics: entry, children: [] });
      attach(entry.parent)?.push(path);
    }
    return outline.get(path)?.children;
  };
  for (const path of showing) attach(path);
  return outline;
}

/** One read of some subtrees of an app, breadth first, so that a spent budget leaves the top of the tree whole. */
class Walk {
  readonly #app: App;
  readonly #options: WalkOptions;
  readonly #queue: Visit[] = [];
  readonly #seen = new Set<string>();
  readonly #read = new Map<string, { node: RawNode; children: string[] }>();
  readonly #gone = new Set<string>();
  #next = 0;
  #active = 0;
  #stopped = false;
  #truncated = false;

  constructor(app: App, options: WalkOptions) {
    this.#app = app;
    this.#options = options;
  }

  async run(starts: Start[]): Promise<Walked> {
    for (const start of starts) this.#enqueue({ ...start, view: null, wanted: true });
    const drained = new Promise<true>((resolve, reject) => this.#pump(() => resolve(true), reject));
    const finished = await within(this.#options.budgetMs, drained).finally(() => {
      this.#stopped = true;
    });
    const paths = starts.map(({ path }) => path);
    const gone = paths.filter((path) => this.#gone.has(path)).map((path) => this.#app.handle(path));
    return { nodes: this.#inOrder(paths), truncated: this.#truncated || !finished, gone };
  }

  #enqueue(visit: Visit): void {
    if (this.#seen.has(visit.path)) return;
    this.#seen.add(visit.path);
    this.#queue.push(visit);
  }

  #pump(done: () => void, fail: (error: unknown) => void): void {
    const { maxNodes, signal } = this.#options;
    while (!this.#stopped && !signal.aborted && this.#active < IN_FLIGHT) {
      const visit = this.#queue[this.#next];
      if (!visit || this.#read.size >= maxNodes) break;
      this.#next++;
      this.#active++;
      this.#visit(visit)
        .catch((error) => {
          if (isAppFailure(error)) fail(error);
          else if (!this.#read.has(visit.path)) this.#gone.add(visit.path);
        })
        .then(() => {
          this.#active--;
          this.#pump(done, fail);
        });
    }
    if (this.#active > 0) return;
    this.#truncated ||= this.#next < this.#queue.length;
    done();
  }

  async #visit(visit: Visit): Promise<void> {
    const app = this.#app;
    const { scope, deep, maxNodes } = this.#options;
    const { path } = visit;
    const named = namedActionAt(path);
    if (named) return this.#visitNamed(visit, named);
    const sifted = scope === 'visible' && !visit.wanted;
    const states = sifted ? await app.call(path, calls.GetState) : undefined;
    const isDoubted = (own: StateSet) => !visit.hidden && mayShow(app, path, visit.place, own, visit.view);
    if (states && !has(states, 'showing') && !(await isDoubted(states))) return;
    const read = await readNode(app, path, visit.place, {
      states,
      parentBounds: visit.parentBounds,
      basics: visit.outline?.get(path)?.basics,
    });
    const misreports =
      !has(read.states, 'showing') && (sifted || (await isDoubted(read.states))) && (await showsAfterAll(app, read));
    if (misreports) read.node.states.unshift('showing');
    if ((visit.hidden && forgetsAncestors(app)) || (await isHiddenAfterAll(app, read, visit.parentBounds)))
      read.node.states = read.node.states.filter((state) => state !== 'showing');
    const shows = read.node.states.includes('showing');
    if (sifted && !shows) return;
    if (has(read.states, 'defunct')) {
      this.#gone.add(path);
      return;
    }
    if (this.#read.size >= maxNodes) this.#truncated = true;
    if (this.#stopped || this.#read.size >= maxNodes) return;
    const entry = { node: read.node, children: [] as string[] };
    this.#read.set(path, entry);
    // What a password field holds inside could spell out its value.
    if (!deep || read.node.states.includes('secure')) return;
    if (!visit.wanted && TELL_OF_MENUS.has(app.toolkit) && this.#options.known?.includes(read.node.handle)) {
      read.node.skipped = true;
      return;
    }

    const { bounds } = read.node;
    const view = (bounds && visit.view && intersection(bounds, visit.view)) ?? bounds;
    let { outline } = visit;
    if (!outline && scope === 'visible' && app.toolkit === 'chromium' && read.place.web && read.node.childCount > 0) {
      outline = await outlinePage(app, read, maxNodes + 1).catch(otherwise(undefined));
    }
    const children =
      outline?.get(path)?.children.map((child): Child => ({ path: child })) ?? (await this.#children(read, view));
    if (app.toolkit === 'gtk4' && scope === 'all' && read.place.parent === null)
      children.push({ path: menuOfActions(path) });
    entry.children = children.map((child) => child.path);
    const { space, web } = read.place;
    for (const { path: child, cell, inSheet } of children) {
      const wanted = outline !== undefined || cell !== undefined || SEE_THROUGH.has(read.kind.role);
      this.#enqueue({
        path: child,
        place: { parent: path, space, web, cell, inSheet },
        view,
        wanted,
        hidden: !shows && !SEE_THROUGH.has(read.kind.role),
        outline,
        parentBounds: bounds,
      });
    }
  }

  async #visitNamed({ path, place }: Visit, named: { window: string; action: string }): Promise<void> {
    const entry = await readNamedAction(this.#app, named);
    if (!entry) this.#gone.add(path);
    if (!entry || this.#stopped) return;
    this.#read.set(path, { ...entry, children: this.#options.deep ? entry.children : [] });
    for (const child of this.#options.deep ? entry.children : [])
      this.#enqueue({ path: child, place: { ...place, parent: path }, view: null, wanted: true });
  }

  async #children(parent: ReadNode, view: Rect | null): Promise<Child[]> {
    const app = this.#app;
    const { node, kind, place } = parent;
    const all = this.#options.scope === 'all';
    // One more than fits, so that the read knows it was cut.
    const room = this.#options.maxNodes - this.#read.size + 1;
    // A browser's tables have rows for children, which tell what is selected.
    const byCell = kind.interfaces.has('Table') && !place.web && !BROWSERS.has(app.toolkit) && kind.role !== WEB_ROLE;
    const { sought } = this.#options;
    const found = all && sought && (await searchList(app, parent, { sought, byCell, stopped: () => this.#stopped }));
    if (found) {
      node.searched = found.searched;
      return found.children;
    }
    if (byCell) {
      if (!all && !view) return [];
      const cells = await (view && !all
        ? visibleCells(app, parent, view)
        : allCells(app, parent, view, room, () => this.#stopped));
      // A grid of icons may count only its full rows.
      if (cells.length > 0 || node.childCount > FEW_CHILDREN)
        return [...cells, ...(await editorsIn(app, parent.path).catch(otherwise([])))];
    }
    // LibreOffice keeps a flattened copy of its menu bar, whose menus all claim to show.
    if (node.childCount === 0 || (!all && kind.role === 'menu bar' && node.bounds?.height === 0)) return [];
    const paths = await (all ? allChildren(app, parent, room) : visibleChildren(app, parent, view));
    return paths.map((path) => ({ path }));
  }

  /** Depth first. An element that two parents list, as GTK does with an open menu, appears once. */
  #inOrder(starts: string[]): RawNode[] {
    const listed = new Set([...this.#read.values()].flatMap((entry) => entry.children));
    const stack = starts.filter((path) => !listed.has(path)).reverse();
    const placed = new Set(stack);
    const nodes: RawNode[] = [];
    for (let path = stack.pop(); path !== undefined; path = stack.pop()) {
      const entry = this.#read.get(path);
      if (!entry) continue;
      nodes.push(entry.node);
      const children: string[] = [];
      for (const child of entry.children) {
        const node = this.#read.get(child)?.node;
        if (!node || placed.has(child)) continue;
        placed.add(child);
        children.push(child);
        node.parent = entry.node.handle;
        entry.node.children.push(node.handle);
      }
      for (const child of children.reverse()) stack.push(child);
    }
    return nodes;
  }
}

export function startsOf({ roots }: Located): Start[] {
  return roots.map(({ path, space }) => ({ path, place: { parent: null, space, web: false } }));
}

export function walk(app: App, starts: Start[], options: WalkOptions): Promise<Walked> {
  return new Walk(app, options).run(starts);
}
