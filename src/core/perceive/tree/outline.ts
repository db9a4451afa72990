/** A raw tree as linked elements, each with its kind and with the part of it that can be seen. */
import type { SharedAttribute } from '../../../../native/attributes.ts';
import type { RawNode, RawState, Rect } from '../../../../native/protocol.ts';
import { area, intersection } from '../../geometry.ts';
import { bottom, inReadingOrder } from '../layout.ts';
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
  /** It holds more than it shows, and can be scrolled. */
  scrolls: boolean;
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
const TICKED: ReadonlySet<Kind> = new Set(['checkbox', 'radio', 'switch']);

const SCROLLING: ReadonlySet<Kind> = new Set(['generic', 'scroller', 'list', 'tree', 'table']);
/** A box that is lower than two lines hides its overflow, and has no scroll bar. */
const LEAST_SCROLLING = 36;

const placeOf = ({ bounds, clipped }: RawNode) => (bounds && !clipped && area(bounds) > 0 ? bounds : null);

/** Chromium lends an element of no size a sliver of its parent's, and says that it does not show. */
const isHidden = ({ bounds, states }: RawNode) =>
  !bounds || Math.min(bounds.width, bounds.height) <= 2 || !states.includes('showing');

export function has(element: Element, state: RawState): boolean {
  return element.node.states.includes(state);
}

export function attribute(element: Element, name: SharedAttribute): string {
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

function isLiveBar(node: RawNode): boolean {
  return kindOf(node) === 'scrollbar' && node.states.includes('showing') && !node.states.includes('disabled');
}

/** A browser does not say what scrolls. A box does when it is all in view and some of what it holds is not. */
function pageScrolls(node: RawNode, kind: Kind, seen: Rect, children: RawNode[]): boolean {
  const hides = (parent: RawNode, known: RawNode[]) =>
    parent.childCount > parent.children.length ||
    known.some(({ states, bounds }) => bounds && !states.includes('showing'));
  const overflowing = children.filter(
    ({ bounds }) => bounds && (bounds.y < seen.y - 4 || bottom(bounds) > bottom(seen) + 4),
  );
  if (kind === 'document') return overflowing.length > 0 || hides(node, children);
  if (!SCROLLING.has(kind) || seen.height < LEAST_SCROLLING || seen.height !== node.bounds?.height) return false;
  return (
    hides(node, children) ||
    overflowing.some((child) => hides(child, []) || (child.bounds?.height ?? 0) > 1.5 * seen.height)
  );
}

export function outlineOf(tree: RawTree): Outline {
  const elements: Element[] = [];
  const visited = new Set<string>();

  function build(node: RawNode, parent: Element | null, clip: Rect | null, depth: number): Element {
    visited.add(node.handle);
    // A file chooser is a dialog at the top, and only a panel inside one. So is a dialog that Qt has docked.
    const isPanel =
      node.role.endsWith(' chooser') || (parent?.node.role === 'frame' && parent.parent !== null && !parent.web);
    const kind = parent && isPanel && kindOf(node) === 'dialog' ? 'generic' : kindOf(node);
    // A styled switch shrinks its real tick box to nothing, and shows its label in its place.
    const standIn =
      TICKED.has(kind) && isHidden(node) ? closest(parent, (one) => one.web && one.kind === 'label') : null;
    const bounds = standIn?.bounds ?? placeOf(node);
    const showing = bounds && (standIn?.node ?? node).states.includes('showing');
    const seen = showing ? (clip ? intersection(bounds, clip) : bounds) : null;
    const web = kind === 'document' || parent?.web === true;
    // Qt has one entry for a command, however many menus list it. It belongs to the one that it shows in.
    const isOwn = ({ handle, parent: own }: RawNode) =>
      own === node.handle || own === null || !tree.nodes.get(own)?.children.includes(handle);
    const listed = depth < MAX_DEPTH ? node.children.flatMap((handle) => tree.nodes.get(handle) ?? []) : [];
    const children = listed.filter(isOwn);
    const scrolls =
      seen !== null &&
      (web ? pageScrolls(node, kind, seen, children) : kind === 'scroller' && children.some(isLiveBar));
    const element: Element = {
      node,
      kind,
      parent,
      children: [],
      bounds,
      seen,
      scrolls,
      web,
      order: elements.length,
      end: 0,
    };
    elements.push(element);

    const clips = bounds && (scrolls || kind === 'document' || (kind === 'scroller' && !web));
    // What floats above a scrolling box is not cut off by it.
    const floats = web ? kind === 'dialog' || kind === 'popup' || kind === 'combobox' : FLOATING.has(kind);
    const inner = clips ? (seen ?? bounds) : floats ? null : clip;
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
