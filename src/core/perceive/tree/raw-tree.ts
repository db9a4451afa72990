import type { RawNode, Rect } from '../../../../native/protocol.ts';

export interface RawTree {
  roots: string[];
  nodes: ReadonlyMap<string, RawNode>;
  /** A budget ended the read. */
  truncated: boolean;
}

export function indexNodes(nodes: RawNode[]): Map<string, RawNode> {
  return new Map(nodes.map((node) => [node.handle, node]));
}

/** The nodes at and under `handles`, parents first. A tree that loops is cut where it does. */
export function reachable(nodes: ReadonlyMap<string, RawNode>, handles: string[]): Map<string, RawNode> {
  const found = new Map<string, RawNode>();
  const queue = [...handles];
  for (const handle of queue) {
    const node = nodes.get(handle);
    if (!node || found.has(handle)) continue;
    found.set(handle, node);
    for (const child of node.children) queue.push(child);
  }
  return found;
}

export function sameNode(a: RawNode | undefined, b: RawNode): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

export function sameRect(a: Rect | null, b: Rect | null): boolean {
  return a?.x === b?.x && a?.y === b?.y && a?.width === b?.width && a?.height === b?.height;
}
