import { onlyOnLinux } from '../../../../native/attributes.ts';
import type { HelperEvent, RawNode, Rect, WindowInfo } from '../../../../native/protocol.ts';
import type { Clock } from '../../ports.ts';
import { type Doubt, doubtUnder, possibleOverlays } from './doubt.ts';
import { kindOf } from './kinds.ts';
import { indexNodes, type RawTree, reachable, sameNode, sameRect } from './raw-tree.ts';
import type { TreeReader } from './reader.ts';
import { WiderTree } from './wider-tree.ts';

type NodeEvent = Extract<HelperEvent, { event: 'node' }>;

/** When this share of the tree is in doubt, one read of the whole is quicker than several of its parts. */
const WHOLE_READ_SHARE = 0.5;
/** A busy browser's tree follows its pixels within this time. */
const LAG_MS = 1500;

/** A copy of what one window shows, kept true by events and, because events get lost, by where its pixels change. */
export class LiveTree {
  /** Grows whenever the copy changes. */
  #version = 0;
  readonly #reader: TreeReader;
  readonly #clock: Clock;
  readonly wider: WiderTree;
  #roots: string[] = [];
  #nodes = new Map<string, RawNode>();
  #truncated = false;
  /** What is in closed dropdowns, and in labels that hide their control, by the handle of each. */
  #folded = new Map<string, RawNode[]>();
  #told: Doubt = { shallow: new Set(), deep: new Set() };
  #view: { version: number; tree: RawTree } | null = null;
  #stale = true;
  /**
   * Changed pixels that the tree did not account for, and when they are in doubt again. A tree can lag behind its pixels,
   * so that is at the next look, and once more when the lag is over.
   */
  #unaccounted: { rects: Rect[]; due: number }[] = [];

  constructor(reader: TreeReader, clock: Clock) {
    this.#clock = clock;
    this.#reader = reader;
    this.wider = new WiderTree(reader);
  }

  /** The same object until the copy changes. */
  get view(): RawTree {
    if (this.#view?.version !== this.#version) this.#view = { version: this.#version, tree: this.#unfolded() };
    return this.#view.tree;
  }

  #unfolded(): RawTree {
    const nodes = new Map(this.#nodes);
    for (const [handle, [holder, ...inside]] of this.#folded) {
      const live = nodes.get(handle);
      if (!live || !holder) continue;
      for (const node of inside)
        if (!nodes.has(node.handle) || kindOf(node) !== 'textfield') nodes.set(node.handle, node);
      nodes.set(handle, { ...live, children: holder.children });
    }
    return { roots: this.#roots, nodes, truncated: this.#truncated };
  }

  /** Every handle that this copy may still use. */
  held(): Set<string> {
    return new Set([...this.view.nodes.keys(), ...this.wider.handles()]);
  }

  note({ handle, change }: NodeEvent): void {
    this.wider.doubt(handle, change === 'children' || change === 'selection');
    for (const [holder, inside] of this.#folded) {
      if (inside.some((node) => node.handle === handle)) this.#folded.delete(holder);
    }
    if (change === 'loaded') this.#stale = true;
    if (!this.#nodes.has(handle)) return;
    (change === 'children' ? this.#told.deep : this.#told.shallow).add(handle);
    if (change === 'selection') for (const entry of this.#selectedIn(handle)) this.#told.shallow.add(entry);
  }

  /** Another caller begins. Few programs tell of all that changes out of view, so that is read again. */
  passOn(): void {
    this.wider.passOn();
    if (this.#folded.size > 0) this.#version++;
    this.#folded.clear();
  }

  /** The next `sync` reads the whole window. */
  invalidate(): void {
    this.#stale = true;
  }

  /** Brings the copy up to date. `changed` is where pixels differ since the last call; null is "anywhere". */
  async sync(window: WindowInfo, changed: Rect[] | null, signal: AbortSignal): Promise<void> {
    const told = this.#told;
    const silent = told.shallow.size + told.deep.size === 0;
    const whole = this.#stale || changed === null || this.#roots.length === 0;
    const now = this.#clock.now();
    const doubted = [...(changed ?? []), ...this.#unaccounted.flatMap(({ rects, due }) => (due <= now ? rects : []))];
    const version = this.#version;
    this.#told = { shallow: new Set(), deep: new Set() };
    this.#stale = false;
    try {
      const touched = doubtUnder(this.#nodes, doubted);
      for (const handle of changed ? touched.shallow : this.#folded.keys()) this.#folded.delete(handle);
      if (whole || touched.shallow.size > this.#nodes.size * WHOLE_READ_SHARE) await this.#readWhole(window, signal);
      else {
        for (const handle of told.deep) touched.deep.add(handle);
        // The root is always asked, which shows that the app is answering and has dealt with what came before.
        for (const handle of [...told.shallow, ...this.#roots]) touched.shallow.add(handle);
        await this.#readParts(window, touched, signal);
        const overlays = silent && this.#version === version ? possibleOverlays(this.#nodes, changed) : [];
        if (overlays.length > 0) await this.#readParts(window, { shallow: new Set(), deep: new Set(overlays) }, signal);
      }
      await this.#readFolded(signal);
    } catch (error) {
      this.#stale = true;
      throw error;
    }
    // A view that was taken during the read is of a half-made copy.
    if (this.#version !== version) this.#view = null;
    this.#unaccounted = this.#unaccounted.filter(({ due }) => due > now);
    if (changed?.length && (silent || this.#version === version))
      this.#unaccounted.push({ rects: changed, due: now }, { rects: changed, due: now + LAG_MS });
  }

  /** The pixels were new only to us, and a toolkit's tree is ahead of them. */
  caughtUp(): void {
    this.#unaccounted = [];
  }

  /** The view with what is scrolled away and what closed menus hold. */
  everything(window: WindowInfo, signal: AbortSignal, sought?: string[]): Promise<RawTree> {
    return this.wider.around(this.view, window.id, signal, sought);
  }

  /** A change of selection is told on the list, and concerns the entries that had it and those that are repainted. */
  #selectedIn(handle: string): string[] {
    return [...reachable(this.#nodes, [handle]).values()]
      .filter(({ states }) => states.includes('selected') || states.includes('focused'))
      .map((node) => node.handle);
  }

  async #readWhole(window: WindowInfo, signal: AbortSignal): Promise<void> {
    const { roots, nodes, truncated } = await this.#reader.window(window.id, 'view', signal);
    const version = this.#version;
    if (roots.join() !== this.#roots.join() || truncated !== this.#truncated) this.#version++;
    for (const node of nodes) this.#store(node);
    this.#roots = roots;
    this.#truncated = truncated;
    this.#nodes = reachable(this.#nodes, roots);
    if (this.#version !== version) this.wider.drop();
  }

  /** Reads what is in doubt. A node that went, moved or changed its size puts its parent's whole content in doubt. */
  async #readParts(window: WindowInfo, doubt: Doubt, signal: AbortSignal) {
    const done = new Set<string>();
    const disturbed = new Set<string>();
    let { shallow, deep } = doubt;
    while (shallow.size + deep.size > 0) {
      const tops = [...deep].filter((handle) => !this.#ancestors(handle).some((above) => deep.has(above)));
      const covered = reachable(this.#nodes, tops);
      const singles = [...shallow].filter((handle) => !covered.has(handle));
      const [flat, below] = await Promise.all([this.#read(singles, false, signal), this.#read(tops, true, signal)]);
      const next = new Set<string>();
      const fresh = indexNodes([...flat.nodes, ...below.nodes]);
      const asked = [...singles, ...tops];
      for (const handle of asked) {
        const [was, now] = [this.#nodes.get(handle), fresh.get(handle)];
        if (!was || !now || !samePlace(was, now)) disturbed.add(handle);
        else if (!covered.has(handle) && !sameChildren(was, now)) next.add(handle);
      }
      for (const handle of asked.filter((one) => disturbed.has(one))) {
        const steady = this.#ancestors(handle).find((above) => !disturbed.has(above));
        if (steady === undefined) return this.#readWhole(window, signal);
        next.add(steady);
      }
      for (const node of flat.nodes) this.#store({ ...node, children: this.#nodes.get(node.handle)?.children ?? [] });
      const version = this.#version;
      for (const node of below.nodes) this.#store(node);
      if (this.#version !== version) for (const handle of tops) this.wider.doubt(handle, true);
      for (const node of below.nodes) done.add(node.handle);
      shallow = new Set();
      deep = new Set([...next].filter((handle) => !done.has(handle)));
      for (const handle of deep) done.add(handle);
    }
    this.#nodes = reachable(this.#nodes, this.#roots);
  }

  async #readFolded(signal: AbortSignal): Promise<void> {
    for (const handle of this.#folded.keys()) if (!this.#nodes.has(handle)) this.#folded.delete(handle);
    const unread = [...this.#nodes.values()].filter((node) => !this.#folded.has(node.handle) && isFolded(node));
    await Promise.all(
      unread.map(async ({ handle }) => {
        this.#folded.set(handle, (await this.#reader.nodes([handle], true, 'choices', signal)).nodes);
        this.#version++;
      }),
    );
  }

  async #read(handles: string[], deep: boolean, signal: AbortSignal): Promise<{ nodes: RawNode[] }> {
    const read = await this.#reader.nodes(handles, deep, 'view', signal);
    if (read.truncated) this.#stale = true;
    return read;
  }

  #store(node: RawNode): void {
    const was = this.#nodes.get(node.handle);
    // A read that starts at a node need not know its parent.
    const kept = { ...node, parent: node.parent ?? was?.parent ?? null };
    if (!sameNode(was, kept)) this.#version++;
    this.#nodes.set(node.handle, kept);
  }

  /** Nearest first. */
  #ancestors(handle: string): string[] {
    const found: string[] = [];
    let parent = this.#nodes.get(handle)?.parent;
    while (parent && this.#nodes.has(parent) && !found.includes(parent)) {
      found.push(parent);
      parent = this.#nodes.get(parent)?.parent;
    }
    return found;
  }
}

function isFolded(node: RawNode): boolean {
  if (onlyOnLinux(node, 'tag') === 'label') return node.childCount > node.children.length;
  return node.childCount > 0 && kindOf(node) === 'combobox';
}

function sameChildren(was: RawNode, now: RawNode): boolean {
  return was.childCount === now.childCount && was.childrenKey === now.childrenKey;
}

function samePlace(was: RawNode, now: RawNode): boolean {
  return sameRect(was.bounds, now.bounds) && was.states.includes('showing') === now.states.includes('showing');
}
