import { askUser, refuseIgnored } from '../guard/guard.ts';
import { describeMove, type Move } from '../move.ts';
import { Refused } from '../refused.ts';
import type { Outcome, Turn } from '../turn.ts';

export async function script(turn: Turn, move: Move): Promise<Outcome> {
  const { scripts } = turn.parts;
  turn.layer = 'script';
  if (!scripts) throw new Refused('unsupported', 'No recipes are available here.');
  const { app, irreversible } = await scripts.plan(move);
  refuseIgnored(turn, app);
  if (irreversible) {
    await askUser(
      turn,
      move,
      irreversible.reason,
      irreversible.covers.length > 0 ? irreversible.covers : [describeMove(move)],
    );
  }
  await turn.begin();
  const result = await scripts.run(move, turn.progress);
  if (!result.ok) throw new Refused('failed', result.reason);
  const { changes, verified, output } = result;
  return { changes, verified, output };
}
