/** GTK's icon views place their icons as if they had never been scrolled. The scroll bars say by how much they were. */
import type { Point } from '../../protocol.ts';
import type { App } from './app.ts';
import * as calls from './calls.ts';
import type { Space } from './space.ts';
import { has } from './vocabulary.ts';

/** The icons of one read share one answer. */
const asking = new Map<string, Promise<Point>>();

async function scrolled(app: App, view: string): Promise<Point> {
  const offset = { x: 0, y: 0 };
  const pane = await app.parentOf(view);
  if (!pane || (await app.kind(pane)).role !== 'scroll pane') return offset;
  for (const child of app.ownAll(await app.call(pane, calls.GetChildren))) {
    if ((await app.kind(child)).role !== 'scroll bar') continue;
    const [states, value] = await Promise.all([
      app.call(child, calls.GetState),
      app.property<number>(child, 'Value', 'CurrentValue'),
    ]);
    offset[has(states, 'vertical') ? 'y' : 'x'] = value;
  }
  return offset;
}

/** The space that the children of `parent` report their bounds in. */
export async function spaceInside(app: App, parent: string, space: Space): Promise<Space> {
  if ((app.toolkit !== 'gtk' && app.toolkit !== 'gail') || (await app.kind(parent)).role !== 'layered pane')
    return space;
  const key = app.handle(parent);
  const asked = asking.get(key) ?? scrolled(app, parent).finally(() => asking.delete(key));
  asking.set(key, asked);
  const { x, y } = await asked;
  return { ...space, x: space.x - x * space.scale, y: space.y - y * space.scale };
}
