/** A raw tree as linked elements, each with its kind and with the part of it that can be seen. */
import type { RawNode, RawState, Rect } from '../../../../native/protocol.ts';
import { area, intersection } from '../../geometry.ts';
import { inReadingOrder } from '../layout.ts';
import { type Kind, kindOf } from './kinds.ts';
import type { RawTree } from './raw-tree.ts';

export interface Element {
  node: RawNode;
  kind: Kind;
  parent: Element | null;
  children: Element[];
  bounds: Rect | null;
  /** The part of `bounds` that is in view. */
  seen: Rect | null;
  /** A web page, or part of one. */
  web: boolean;
  /** Its place in reading order, and that of its last descendant. */
  order: number;
  end: number;
}

export interface Outline {
  roots: Element[];
  /** In reading order. */
  elements: Element[];
}

/** Deeper than any real interface, and shallow enough for the call stack. */
const MAX_DEPTH = 400;
/** Toolkits list the children of these in the order they were added, which need not be the order they are read in. */
const LAID_OUT: ReadonlySet<Kind> = new Set(['generic', 'window', 'dialog', 'toolbar']);
/** These can reach outside their parent, and outside the window. */
const FLOATING: ReadonlySet<Kind> = new Set(['menu', 'popup', 'combobox', 'menubar', 'window', 'dialog']);

const placeOf = ({ bounds }: RawNode) => (bounds && area(bounds) > 0 ? bounds : null);

export function has(element: Element, state: RawState): boolean {
  return element.node.states.includes(state);
}

export function attribute(element: Element, name: string): string {
  return element.node.attributes?.[name] ?? '';
}

export function holds(outer: Element, inner: Element): boolean {
  return outer.order <= inner.order && inner.order <= outer.end;
}

export function closest(element: Element | null, test: (element: Element) => boolean): Element | null {
  let at = element;
  while (at && !test(at)) at = at.parent;
  return at;
}

export function descendants(element: Element): Element[] {
  return element.children.flatMap((child) => [child, ...descendants(child)]);
}

export function outlineOf(tree: RawTree): Outline {
  const elements: Element[] = [];
  const visited = new Set<string>();

  function build(node: RawNode, parent: Element | null, clip: Rect | null, depth: number): Element {
    visited.add(node.handle);
    const kind = kindOf(node);
    const bounds = placeOf(node);
    const showing = bounds && node.states.includes('showing');
    const seen = showing ? (clip ? intersection(bounds, clip) : bounds) : null;
    const web = kind === 'document' || parent?.web === true;
    const element: Element = { node, kind, parent, children: [], bounds, seen, web, order: elements.length, end: 0 };
    elements.push(element);

    const clips = bounds && (kind === 'document' || kind === 'scroller');
    const inner = clips ? (seen ?? bounds) : FLOATING.has(kind) && !web ? null : clip;
    const children = depth < MAX_DEPTH ? node.children.flatMap((handle) => tree.nodes.get(handle) ?? []) : [];
    for (const child of !web && LAID_OUT.has(kind) ? inReadingOrder(children, placeOf) : children) {
      if (!visited.has(child.handle)) element.children.push(build(child, element, inner, depth + 1));
    }
    element.end = elements.length - 1;
    return element;
  }

  const roots = tree.roots.flatMap((handle) => {
    const node = tree.nodes.get(handle);
    return node && !visited.has(handle) ? [build(node, null, null, 0)] : [];
  });
  return { roots, elements };
}
