import { centre } from '../../src/core/geometry.ts';
import { connectHelper, type PrivateDesktop, tool, until } from './desktop.ts';

/** A user who clicks and types for real, and finds things by a helper of their own. */
export function handsOn(desktop: PrivateDesktop) {
  const helper = connectHelper(desktop);
  const xdotool = (...args: (string | number)[]) => tool(desktop, 'xdotool', ...args.map(String));
  const placeOf = async (name: string, role: RegExp) => {
    const { window } = await helper.call('focused', {});
    if (window === null) return null;
    const { nodes } = await helper.call('tree', { window, scope: 'visible', maxNodes: 2000, budgetMs: 5000 });
    return nodes.find((node) => node.name.trim() === name && role.test(node.role) && node.states.includes('showing'))
      ?.bounds;
  };
  return {
    /** The pointer rests on it first, as a hand's does. */
    async click(name: string, role = /button|box|entry|password|menu/) {
      const { x, y } = centre(await until(name, () => placeOf(name, role).catch(() => null)));
      await xdotool('mousemove', x, y, 'sleep', 0.5, 'click', 1);
    },
    type: (text: string) => xdotool('type', '--delay', 40, '--', text),
    keys: (...chords: string[]) => xdotool('key', '--delay', 60, ...chords),
    close: () => helper.close(),
  };
}
