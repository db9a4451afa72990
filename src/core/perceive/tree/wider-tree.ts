import { LONG_LIST, type RawNode } from '../../../../native/protocol.ts';
import { indexNodes, type RawTree, reachable, sameNode } from './raw-tree.ts';
import type { TreeReader } from './reader.ts';

/** With more than this in doubt, reading it all again is no slower. */
const MOST_DOUBTS = 200;
/** A spreadsheet claims more cells than this, and is read by its used part. */
const SHEET = 2 ** 24;

/** What is scrolled away and what closed menus hold: read when first asked for, then patched while the layout stands. */
export class WiderTree {
  readonly #reader: TreeReader;
  #kept: { roots: string[]; nodes: Map<string, RawNode>; truncated: boolean } | null = null;
  /** The last answer, which stands while neither the view nor what is kept changes. */
  #laid: { view: RawTree; tree: RawTree } | null = null;
  /** Handles to read again, and whether with what is under them. */
  #doubts = new Map<string, boolean>();
  /** What the rows of a long list are searched for. */
  #sought: string[] | undefined;

  constructor(reader: TreeReader) {
    this.#reader = reader;
  }

  handles(): Iterable<string> {
    return this.#kept?.nodes.keys() ?? [];
  }

  doubt(handle: string, deep: boolean): void {
    if (this.#kept?.nodes.has(handle)) this.#doubts.set(handle, deep || this.#doubts.get(handle) === true);
    if (this.#doubts.size > MOST_DOUBTS) this.drop();
  }

  drop(): void {
    this.#kept = null;
    this.#laid = null;
    this.#doubts.clear();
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
    const [kept, doubts] = [this.#kept, [...this.#doubts]];
    this.#doubts.clear();
    if (!kept) {
      const { roots, nodes, truncated } = await this.#reader.window(
        window,
        this.#sought ? 'search' : 'all',
        signal,
        this.#sought,
      );
      this.#kept = { roots, nodes: indexNodes(nodes), truncated };
      return this.#kept;
    }
    const read = (deep: boolean) =>
      this.#reader.nodes(
        doubts.filter((doubt) => doubt[1] === deep).map(([handle]) => handle),
        deep,
        'all',
        signal,
      );
    const [flat, below] = await Promise.all([read(false), read(true)]).catch((error: unknown) => {
      this.drop();
      throw error;
    });
    const singles = flat.nodes.map((node) => {
      const { children = [], searched } = kept.nodes.get(node.handle) ?? {};
      return { ...node, children, ...(searched && { searched }) };
    });
    const changed = [...singles, ...below.nodes].filter((node) => !sameNode(kept.nodes.get(node.handle), node));
    if (changed.length + flat.gone.length + below.gone.length === 0) return kept;
    this.#laid = null;
    for (const node of changed) kept.nodes.set(node.handle, node);
    for (const handle of [...flat.gone, ...below.gone]) kept.nodes.delete(handle);
    kept.nodes = reachable(kept.nodes, kept.roots);
    kept.truncated ||= below.truncated;
    return kept;
  }
}
