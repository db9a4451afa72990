import type { Point } from '../../../../native/protocol.ts';
import type { Item } from '../../perceive/snapshot.ts';
import { aim, withPointer } from '../input/pointer.ts';
import { quoted, Refused } from '../refused.ts';
import type { Outcome, Turn } from '../turn.ts';

/** A list makes room for a row only once the pointer has passed the middle of its like. */
function pastTheMiddle(from: Point, to: Point, item: Item, { role, row, bounds }: Item): Point {
  if (role !== item.role || row?.list !== item.row?.list) return to;
  const across = Math.abs(to.x - from.x) > Math.abs(to.y - from.y);
  if (across) return { ...to, x: to.x + (Math.sign(to.x - from.x) * bounds.width) / 4 };
  return { ...to, y: to.y + (Math.sign(to.y - from.y) * bounds.height) / 4 };
}

export async function drag(turn: Turn, item: Item, ontoId: string): Promise<Outcome> {
  const onto = turn.snapshot.items.find(({ id }) => id === ontoId);
  if (!onto) throw new Refused('stale', `No item has the id ${quoted(ontoId)} to drop on: observe again.`);
  const first = await aim(turn, item);
  const to = await aim(turn, onto);
  const from = await aim(turn, item);
  // Bringing one end into view can scroll the other out of it.
  const end = from.x === first.x && from.y === first.y ? to : await aim(turn, onto);
  if (end !== to && (await aim(turn, item)).y !== from.y) {
    throw new Refused('unsupported', 'Both ends of a drag have to be in view at once.');
  }
  await withPointer(turn, async () => {
    await turn.send('drag', { from, to: pastTheMiddle(from, end, item, onto) });
    // A drop is negotiated after the button is let go, and asks where the pointer is.
    await turn.look();
  });
  return {};
}
