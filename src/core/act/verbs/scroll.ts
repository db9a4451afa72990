import type { Point, Rect } from '../../../../native/protocol.ts';
import { Fault } from '../../errors.ts';
import { area, contains, intersection } from '../../geometry.ts';
import type { Item, Role } from '../../perceive/snapshot.ts';
import { screenKey } from '../effect/screen-key.ts';
import { reveal, wheel } from '../input/pointer.ts';
import { inView, is } from '../items.ts';
import { quoted } from '../refused.ts';
import type { Outcome, Turn } from '../turn.ts';

const WAYS: Record<string, [number, number]> = {
  up: [0, -1],
  down: [0, 1],
  left: [-1, 0],
  right: [1, 0],
  top: [0, -1],
  bottom: [0, 1],
};
/** The furthest that a notch goes, in points, which is Chromium's. A page of these never skips a line. */
const NOTCH = 120;
const PAGE_SHARE = 0.7;
/** A feed has no bottom, so the way there ends after this many bursts of notches. */
const TO_THE_END = { notches: 60, bursts: 15 };
/** A view that has not moved this long after the wheel is at its end. */
const STILL_MS = 500;
/** The wheel changes the value of these, or scrolls them instead of the page. */
const TAKES_THE_WHEEL: Role[] = ['slider', 'spinbutton', 'combobox', 'tab', 'listbox', 'scrollarea', 'textarea'];

function clearSpots(turn: Turn, region: Rect): Point[] {
  const shares = [0.5, 0.7, 0.3, 0.9, 0.1];
  const all = shares.flatMap((y) =>
    shares.map((x) => ({ x: Math.round(region.x + region.width * x), y: Math.round(region.y + region.height * y) })),
  );
  const traps = turn.snapshot.items.filter(
    ({ role, bounds }) => TAKES_THE_WHEEL.includes(role) && area(bounds) < area(region) / 2,
  );
  const clear = all.filter((point) => !traps.some(({ bounds }) => contains(bounds, point)));
  return clear.length > 0 ? clear : all;
}

export async function scroll(turn: Turn, item: Item | null, value: string | null): Promise<Outcome> {
  if (value === null && item) return { verified: inView(is(item, 'offscreen') ? await reveal(turn, item) : item) };
  const name = (value ?? 'down').trim().toLowerCase();
  const way = Object.hasOwn(WAYS, name) ? WAYS[name] : undefined;
  if (!way) throw new Fault('usage', `${quoted(name)} is not a way to scroll: use ${Object.keys(WAYS).join(', ')}.`);
  const [dx, dy] = way;
  const place = item && (await reveal(turn, item)).bounds;
  const start = screenKey(await turn.look());
  const region = (place && intersection(place, turn.window.bounds)) ?? turn.window.bounds;
  const points = clearSpots(turn, region);
  if (name !== 'top' && name !== 'bottom') {
    const notches = Math.max(1, Math.floor(((dx ? region.width : region.height) * PAGE_SHARE) / NOTCH));
    await wheel(turn, points, dx * notches, dy * notches);
    return (await turn.seen((now) => screenKey(now) !== start, STILL_MS))
      ? { changes: [`scrolled ${name}`] }
      : { verified: false };
  }
  for (let burst = 0; burst < TO_THE_END.bursts; burst++) {
    const key = screenKey(turn.snapshot);
    await wheel(turn, points, 0, dy * TO_THE_END.notches);
    if (!(await turn.seen((now) => screenKey(now) !== key, STILL_MS))) {
      return { verified: true, changes: burst > 0 ? [`scrolled to the ${name}`] : [] };
    }
  }
  return { verified: false };
}
