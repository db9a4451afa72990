import { LONG_LIST, type RawNode } from '../../../../native/protocol.ts';
import { kindOf } from './kinds.ts';
import { type RawTree, reachable, sameNode } from './raw-tree.ts';
import type { TreeReader } from './reader.ts';

/** With more than this in doubt outside the menus, reading it all again is no slower. */
const MOST_DOUBTS = 200;
/** A spreadsheet claims more cells than this, and is read by its used part. */
const SHEET = 2 ** 24;

const nothing = () => ({ roots: [] as string[], nodes: new Map<string, RawNode>(), truncated: false });

/**
 * What is scrolled away and what closed menus hold: read when first asked for, then patched while the layout stands.
 * Menus are most of a large program's tree and no part of its layout, so they are kept when the rest is read again.
 */
export class WiderTree {
  readonly #reader: TreeReader;
  #kept = nothing();
  #isStale = true;
  /** The menu bars that were read whole, and all that is under them. */
  #bars: string[] = [];
  #inMenus = new Map<string, RawNode>();
  /** The last answer, which stands while neither the view nor what is kept changes. */
  #laid: { view: RawTree; tree: RawTree } | null = null;
  /** Handles to read again, and whether with what is under them. */
  #doubts = new Map<string, boolean>();
  /** The same while a read is under way, when it is not yet known which handles it will bring. */
  #heardMeanwhile: [string, boolean][] | null = null;
  /** What the rows of a long list are searched for. */
  #sought: string[] | undefined;

  constructor(reader: TreeReader) {
    this.#reader = reader;
  }

  handles(): Iterable<string> {
    return this.#kept.nodes.keys();
  }

  doubt(handle: string, deep: boolean): void {
    if (this.#kept.nodes.has(handle)) this.#doubts.set(handle, deep || this.#doubts.get(handle) === true);
    else this.#heardMeanwhile?.push([handle, deep]);
  }

  /** The layout has changed. */
  drop(): void {
    this.#isStale = true;
  }

  /** Only menus that the helper vouches for stand for another caller, and no search. */
  passOn(): void {
    this.drop();
    this.#sought = undefined;
  }

  /** Events may have been lost. */
  forget(): void {
    this.drop();
    this.#bars = [];
  }

  /** Everything, with `view` laid over it: the view is fresher, and a budget may have ended the read before it. */
  async around(view: RawTree, window: number, signal: AbortSignal, sought?: string[]): Promise<RawTree> {
    const isLong = ({ childCount }: RawNode) => childCount > LONG_LIST && childCount < SHEET;
    const wanted = [...view.nodes.values()].some(isLong) ? (sought ?? this.#sought) : undefined;
    // A part that is read again would be read whole.
    const isDisturbed = wanted && [...this.#doubts].some(([, deep]) => deep);
    if (isDisturbed || wanted?.join('\n') !== this.#sought?.join('\n')) this.drop();
    this.#sought = wanted;
    const kept = await this.#current(window, signal);
    if (this.#laid?.view === view) return this.#laid.tree;
    const nodes = new Map(kept.nodes);
    for (const node of kept.nodes.values()) {
      const left = !view.truncated && node.states.includes('showing') && !view.nodes.has(node.handle);
      if (left) nodes.set(node.handle, { ...node, states: node.states.filter((state) => state !== 'showing') });
    }
    for (const node of view.nodes.values()) {
      const { children = [], searched } = kept.nodes.get(node.handle) ?? {};
      const both = [...new Set([...children, ...node.children])];
      nodes.set(node.handle, { ...node, children: both, ...(searched && { searched }) });
    }
    this.#laid = {
      view,
      tree: { roots: [...new Set([...kept.roots, ...view.roots])], nodes, truncated: kept.truncated },
    };
    return this.#laid.tree;
  }

  async #current(window: number, signal: AbortSignal): Promise<RawTree> {
    if (!this.#isStale && this.#doubts.size === 0) return this.#kept;
    const heard: [string, boolean][] = [];
    this.#heardMeanwhile = heard;
    try {
      await this.#readAgain(window, signal);
    } catch (error) {
      this.forget();
      throw error;
    } finally {
      this.#heardMeanwhile = null;
    }
    for (const [handle, deep] of heard) this.doubt(handle, deep);
    return this.#kept;
  }

  async #readAgain(window: number, signal: AbortSignal): Promise<void> {
    const kept = this.#kept;
    const inMenus = [...this.#doubts].filter(([handle]) => this.#inMenus.has(handle));
    const isWhole = this.#isStale || this.#doubts.size - inMenus.length > MOST_DOUBTS;
    const doubts = isWhole ? inMenus : [...this.#doubts];
    this.#doubts.clear();
    this.#isStale = false;
    const known = this.#bars;
    const handles = (deep: boolean) => doubts.flatMap((doubt) => (doubt[1] === deep ? doubt[0] : []));
    const [flat, below, whole] = await Promise.all([
      this.#reader.nodes(handles(false), false, 'all', signal),
      this.#reader.nodes(handles(true), true, 'all', signal, { known }),
      isWhole
        ? this.#reader.window(window, this.#sought ? 'search' : 'all', signal, { sought: this.#sought, known })
        : null,
    ]);
    const alone = ({ skipped: _skipped, ...node }: RawNode): RawNode => {
      const { children = [], searched } = kept.nodes.get(node.handle) ?? {};
      return { ...node, children, ...(searched && { searched }) };
    };
    const read = new Map(flat.nodes.map((node) => [node.handle, alone(node)]));
    for (const node of [...below.nodes, ...(whole?.nodes ?? [])])
      if (!node.skipped || !read.has(node.handle)) read.set(node.handle, node.skipped ? alone(node) : node);
    const gone = [...flat.gone, ...below.gone].filter((handle) => !read.has(handle));
    if (!whole && gone.length === 0 && [...read.values()].every((node) => sameNode(kept.nodes.get(node.handle), node)))
      return;
    this.#laid = null;
    for (const [handle, node] of read) kept.nodes.set(handle, node);
    for (const handle of gone) kept.nodes.delete(handle);
    const { roots, truncated } = whole ?? kept;
    const nodes = reachable(kept.nodes, roots);
    this.#kept = { roots, nodes, truncated: truncated || below.truncated };
    const bars = this.#kept.truncated ? [] : [...nodes.values()].filter((node) => kindOf(node) === 'menubar');
    this.#bars = bars.map(({ handle }) => handle);
    this.#inMenus = reachable(nodes, this.#bars);
  }
}
