import type { Snapshot } from '../../perceive/snapshot.ts';
import { nameOf, parentOf } from '../../script/posix-path.ts';
import { screenKey } from '../effect/screen-key.ts';
import { askUser, refuseIgnored } from '../guard/guard.ts';
import { describeMove, type Move } from '../move.ts';
import { Refused } from '../refused.ts';
import type { Outcome, Turn } from '../turn.ts';

/** What was to be shown may be showing already, and then nothing ever changes. */
const OPENS_WITHIN_MS = 10_000;

/** A window is titled by the file or folder that it shows, and a file is revealed in its folder. */
function isShowing({ window, items }: Snapshot, { args = {} }: Move): boolean {
  const isTitle = (path: string) => window.split(/ [-–—] /).includes(nameOf(path));
  const isListed = (path: string) => isTitle(parentOf(path)) && items.some(({ label }) => label === nameOf(path));
  return Object.values(args).some((path) => isTitle(path) || isListed(path));
}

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
  const cameUp = (now: Snapshot) => screenKey(now) !== screenKey(before) && now.items.length > 0;
  const shown = opens && ((await turn.seen(cameUp, OPENS_WITHIN_MS)) || isShowing(turn.snapshot, move));
  return { changes, verified: verified || Boolean(shown), output, already: changes.length === 0 };
}
