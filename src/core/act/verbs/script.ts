import { screenKey } from '../effect/screen-key.ts';
import { askUser, refuseIgnored } from '../guard/guard.ts';
import { describeMove, type Move } from '../move.ts';
import { Refused } from '../refused.ts';
import type { Outcome, Turn } from '../turn.ts';

/** What was to be shown may be showing already, and then nothing ever changes. */
const OPENS_WITHIN_MS = 10_000;

export async function script(turn: Turn, move: Move): Promise<Outcome> {
  const { scripts } = turn.parts;
  turn.layer = 'script';
  if (!scripts) throw new Refused('unsupported', 'No recipes are available here.');
  const { app, irreversible } = await scripts.plan(move, turn.progress);
  refuseIgnored(turn, app);
  if (irreversible) {
    await askUser(
      turn,
      move,
      irreversible.reason,
      irreversible.covers.length > 0 ? irreversible.covers : [describeMove(move)],
    );
  }
  const before = turn.snapshot;
  await turn.begin();
  const result = await scripts.run(move, turn.progress);
  if (!result.ok) throw new Refused('failed', result.reason);
  const { changes, verified, output, opens } = result;
  if (opens) await turn.seen((now) => screenKey(now) !== screenKey(before) && now.items.length > 0, OPENS_WITHIN_MS);
  return { changes, verified, output, already: changes.length === 0 };
}
