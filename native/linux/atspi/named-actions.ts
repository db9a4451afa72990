/**
 * A GTK 4 program has no menu bar to read, but its window lists the commands that are enabled. They are given as a closed
 * menu of the window's, whose paths are the window's own and then `!` and the action.
 */
import type { RawNode } from '../../protocol.ts';
import type { App } from './app.ts';
import { isNamedAction } from './gtk4.ts';
import { readActions } from './node.ts';

const MARK = '!';
/** Every window has these from the toolkit, and the `window` verb is for them. */
const TOOLKITS_OWN = /^(?:default|window|focus|debug|misc)\./;

export const menuOfActions = (window: string) => window + MARK;

/** Null for the path of a real element. An empty `action` is the menu itself. */
export function namedActionAt(path: string): { window: string; action: string } | null {
  const [window = '', action] = path.split(MARK);
  return action === undefined ? null : { window, action };
}

function labelOf(action: string): string {
  const words = action.replace(/^[^.]*\./, '').replace(/[-_.]+/g, ' ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Null when the window no longer offers it. */
export async function readNamedAction(
  app: App,
  { window, action }: { window: string; action: string },
): Promise<{ node: RawNode; children: string[] } | null> {
  const offered = (await readActions(app, window)).names.filter(
    (name) => isNamedAction(name) && !TOOLKITS_OWN.test(name),
  );
  if (action && !offered.includes(action)) return null;
  const menu = menuOfActions(window);
  const children = action ? [] : offered.toSorted().map((name) => menu + name);
  const node: RawNode = {
    handle: app.handle(menu + action),
    parent: app.handle(action ? menu : window),
    children: [],
    childCount: children.length,
    role: action ? 'menu item' : 'popup menu',
    name: action && labelOf(action),
    states: [],
    bounds: null,
    actions: action ? ['click'] : [],
  };
  return { node, children };
}
