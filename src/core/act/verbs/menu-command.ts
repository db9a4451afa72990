import type { Item } from '../../perceive/snapshot.ts';
import { difference } from '../effect/diff.ts';
import { nameOf, quoted } from '../refused.ts';
import type { Outcome, Turn } from '../turn.ts';
import { press } from './press.ts';

/** In the Mac's menu bar, all that shows of a command may be that its own entry is retitled or ticked. */
export async function pressMenuCommand(turn: Turn, item: Item): Promise<Outcome> {
  const [before, was] = [turn.snapshot, await turn.node(item.handle)];
  await press(turn, item);
  if (!was || difference(before, await turn.look()).changes.length > 0) return {};
  const now = await turn.node(item.handle);
  if (!now) return {};
  if (now.name !== was.name) return { verified: true, changes: [`${nameOf(item)} became ${quoted(now.name)}`] };
  const on = now.states.includes('checked');
  if (on === was.states.includes('checked')) return {};
  return { verified: true, changes: [`turned ${on ? 'on' : 'off'} ${nameOf(item)}`] };
}
