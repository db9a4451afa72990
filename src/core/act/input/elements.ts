/** Element actions, by the names that AT-SPI's toolkits and macOS give them. They leave the cursor alone. */
import { HelperError, type RawNode } from '../../../../native/protocol.ts';
import type { Turn } from '../turn.ts';

/** Deeper than any page nests a field. */
const PAGE_DEPTH = 40;

/** Best first. Chromium's `doDefault` and `clickAncestor` are on inert nodes too, so they come last. */
const ACTIONS = {
  press: ['click', 'press', 'axpress', 'jump', 'toggle', 'check', 'uncheck', 'open', 'select', 'axpick', 'showmenu'],
  inert: ['dodefault', 'clickancestor'],
  /** In a field this is Return, and on a row it opens the row. */
  activate: ['activate', 'axopen'],
  menu: ['showcontextmenu', 'menu', 'axshowmenu'],
  expand: ['expand or contract', 'expand', 'toggle'],
} as const;

/** False when the element has no such action or turns it down, and so nothing has happened. */
export async function perform(
  turn: Turn,
  node: RawNode | undefined,
  ...kinds: (keyof typeof ACTIONS)[]
): Promise<boolean> {
  const wanted = kinds.flatMap((kind) => ACTIONS[kind]);
  const action = wanted.map((name) => node?.actions.find((own) => own.toLowerCase() === name)).find(Boolean);
  if (!node || !action) return false;
  try {
    return (await turn.send('perform', { node: node.handle, action })).accepted;
  } catch (error) {
    // An action that opens a modal dialog may not answer until the dialog closes. It was delivered all the same.
    if (error instanceof HelperError && error.code === 'timeout') return true;
    throw error;
  }
}

/** Whether the node is part of a web page, where only real keys reach the page's scripts. */
export function isWeb(node: RawNode | undefined): boolean {
  return node?.web === true;
}

/** Qt is known by the names of its actions. Its widgets tell their program of what a person does, and not of what the tree does. */
export function isQt(node: RawNode | undefined): boolean {
  return node?.actions.some((name) => /^(?:SetFocus|ShowMenu|Press|Toggle)$/.test(name)) ?? false;
}

/** A slide's or a drawing's text takes the focus when asked, but is edited only after a click. */
export async function isInShape(turn: Turn, node: RawNode | undefined): Promise<boolean> {
  const isShape = ({ role, states }: RawNode) => role === 'panel' && states.includes('selectable');
  return node?.role === 'paragraph' && (await ancestor(turn, node, 1, isShape)) !== undefined;
}

/** The page that holds the node. */
export async function pageOf(turn: Turn, node: RawNode): Promise<RawNode | undefined> {
  return ancestor(turn, node, PAGE_DEPTH, ({ role }) => /^document|^AXWebArea$/.test(role));
}

/** The nearest ancestor that passes the test, at most `levels` up. */
export async function ancestor(
  turn: Turn,
  node: RawNode | undefined,
  levels: number,
  test: (node: RawNode) => boolean,
): Promise<RawNode | undefined> {
  let at = node;
  for (let level = 0; at && level < levels; level++) {
    at = await turn.node(at.parent);
    if (at && test(at)) return at;
  }
  return undefined;
}
