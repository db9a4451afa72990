import type { Item } from '../../perceive/snapshot.ts';
import { difference } from '../effect/diff.ts';
import { click } from '../input/pointer.ts';
import { nameOf } from '../refused.ts';
import type { Outcome, Turn } from '../turn.ts';

/** A focus ring or a caret changes less of a control than this. */
const REPAINTED = 0.4;
/** A busy program paints some time after the click. */
const REPAINTS_WITHIN_MS = 1500;

/** A drawn control may answer a click only by changing its colour, which no text tells of. */
export async function pressDrawn(turn: Turn, item: Item): Promise<Outcome> {
  const picture = async () => {
    const { pixels } = await turn.ask('capture', { window: turn.window.id, rects: [item.bounds] });
    return Uint8Array.from(pixels);
  };
  const [screen, before] = [turn.snapshot, await picture()];
  await click(turn, item);
  const answered = async (): Promise<Outcome | null> => {
    if (difference(screen, await turn.look()).changes.length > 0) return {};
    const after = await picture();
    let changed = 0;
    for (let at = 0; at < before.length; at += 4) {
      if ([0, 1, 2].some((channel) => before[at + channel] !== after[at + channel])) changed++;
    }
    const repainted = changed > (REPAINTED * before.length) / 4;
    return repainted ? { verified: true, changes: [`${nameOf(item)} changed its look`] } : null;
  };
  return (await turn.until(answered, REPAINTS_WITHIN_MS)) ?? {};
}
