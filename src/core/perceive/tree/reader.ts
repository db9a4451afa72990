import type { Params, RawNode, Result } from '../../../../native/protocol.ts';
import type { Desktop } from '../../ports.ts';
import type { Handles } from './handles.ts';

export const BUDGETS = {
  /** No screen shows this many nodes, so only a tree that calls everything visible is cut short. */
  view: { scope: 'visible', maxNodes: 5000, budgetMs: 5000 },
  /** A read of everything ends here, with what it has. */
  all: { scope: 'all', maxNodes: 25_000, budgetMs: 8000 },
  /** Asks for the text of every row of a long list. */
  search: { scope: 'all', maxNodes: 25_000, budgetMs: 90_000 },
  /** Enough for a list of all countries. */
  choices: { scope: 'all', maxNodes: 600, budgetMs: 5000 },
} as const;
type Budget = keyof typeof BUDGETS;
type Hints = Pick<Params<'tree'>, 'sought' | 'known'>;

/** An app that leaves a read unanswered this long past its budget is frozen. */
const GRACE_MS = 1500;

/** The helper's reads of a tree, each within a budget, and with every handle accounted for. */
export class TreeReader {
  readonly #desktop: Desktop;
  readonly #handles: Handles;

  constructor(desktop: Desktop, handles: Handles) {
    this.#desktop = desktop;
    this.#handles = handles;
  }

  async window(window: number, budget: Budget, signal: AbortSignal, hints?: Hints): Promise<Result<'tree'>> {
    const params = { window, ...BUDGETS[budget], ...hints };
    return this.#noted(await this.#desktop.call('tree', params, optionsFor(budget, signal)));
  }

  async nodes(
    handles: string[],
    deep: boolean,
    budget: Budget,
    signal: AbortSignal,
    hints?: Hints,
  ): Promise<Result<'nodes'>> {
    if (handles.length === 0) return { nodes: [], gone: [], truncated: false };
    const params = { handles, deep, ...BUDGETS[budget], ...hints };
    return this.#noted(await this.#desktop.call('nodes', params, optionsFor(budget, signal)));
  }

  #noted<T extends { nodes: RawNode[] }>(read: T): T {
    this.#handles.note(read.nodes);
    return read;
  }
}

function optionsFor(budget: Budget, signal: AbortSignal) {
  return { signal, timeoutMs: BUDGETS[budget].budgetMs + GRACE_MS };
}
