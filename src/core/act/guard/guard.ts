/** The one guard. Every move passes it, and so does every press and key that a larger move is made of. */
import type { WindowInfo } from '../../../../native/protocol.ts';
import { isIgnoredApp } from '../../perceive/ignored-apps.ts';
import type { Item, Snapshot } from '../../perceive/snapshot.ts';
import { steady } from '../effect/noise.ts';
import { appeared, is } from '../items.ts';
import { describeMove, type Move } from '../move.ts';
import { Refused } from '../refused.ts';
import type { Turn } from '../turn.ts';
import { pricesIn } from './controls.ts';
import type { Risk } from './harm.ts';
import { lossRisk } from './lost-work.ts';
import { type Circumstances, keyTarget, riskOf } from './risk.ts';
import { inDialog } from './scene.ts';
import { refuseSecrets } from './secret-fields.ts';

export function refuseIgnored(turn: Turn, app: Pick<WindowInfo, 'app' | 'appId'>): void {
  if (isIgnoredApp(app, turn.parts.settings())) {
    throw new Refused('ignored-app', `${app.app} is an ignored app, which is never read or touched.`);
  }
}

function circumstances({ snapshot, memory, context, parts }: Turn): Circumstances {
  return { snapshot, memory, goal: context.goal, platform: parts.desktop.platform };
}

export function assess(turn: Turn, move: Move): Risk | null {
  return riskOf(move, circumstances(turn));
}

/** Twins' ids shift as their neighbours are deleted, so a batch knows its items by what they say. */
function batchKey({ verb, value }: Move, item: Item, { app }: Snapshot): string {
  return JSON.stringify([app, verb, value, item.role, item.label, item.row?.text ?? item.groups ?? null]);
}

function alreadyAllowed(turn: Turn, move: Move, { harm }: Risk): boolean {
  const { memory, snapshot } = turn;
  const at = move.item ? memory.batch.indexOf(batchKey(move, move.item, snapshot)) : -1;
  if (at >= 0) {
    memory.batch.splice(at, 1);
    turn.confirmed = harm;
    return true;
  }
  const { question } = memory;
  const answered = keyTarget(move, turn);
  const candidates = answered ? [answered] : snapshot.items;
  if (question?.harm !== harm || !candidates.some(({ id }) => question.ids.has(id))) return false;
  memory.question = null;
  return true;
}

export async function askUser(turn: Turn, move: Move, reason: string, covers: string[]): Promise<void> {
  const yes = await turn.timed('user', () => turn.context.confirm({ move, reason, covers }));
  turn.progress.signal.throwIfAborted();
  if (!yes) throw new Refused('unconfirmed', `${reason} It was not confirmed.`);
}

/** Throws `Refused` unless the move may go ahead, and gives it with its item as it is after any wait. */
export async function permit(turn: Turn, move: Move): Promise<Move> {
  refuseSecrets(move, circumstances(turn));
  const found = assess(turn, move) ?? (await lossRisk(turn, move));
  if (!found || turn.confirmed === found.harm || alreadyAllowed(turn, move, found)) return move;

  const rest = (move.batch ?? []).filter(({ id }) => id !== move.item?.id);
  const covers = [move.verb === 'key' ? (keyTarget(move, turn) ?? null) : move.item, ...rest].map((item) => {
    const text = describeMove({ ...move, item });
    return item?.row ? `${text} in the row '${item.row.text}'` : text;
  });
  const window = turn.window.id;
  await askUser(turn, move, found.reason, covers);

  // The user can take minutes, and the screen does not wait.
  await turn.look({ reach: move.item && is(move.item, 'offscreen') ? 'all' : turn.snapshot.reach });
  const changed = new Refused('stale', 'The screen changed while the confirmation was open, so nothing was done.');
  if (turn.snapshot.target?.id !== window) throw changed;
  const current = { ...move, item: move.item && (await turn.fresh(move.item)) };
  refuseSecrets(current, circumstances(turn));
  const again = assess(turn, current) ?? (await lossRisk(turn, current));
  const steadyOf = (risk: Risk) => `${risk.harm} ${steady(risk.evidence)}`;
  if (!again || steadyOf(again) !== steadyOf(found)) throw changed;
  turn.confirmed = found.harm;
  turn.memory.batch.push(...rest.map((item) => batchKey(move, item, turn.snapshot)));
  return current;
}

/** After a move: notes the app's own "are you sure" if a confirmed move brought one up, and forgets one that is gone. */
export function noteQuestion(turn: Turn, before: Snapshot): void {
  const { memory, snapshot, confirmed } = turn;
  if (!snapshot.items.some(({ id }) => memory.question?.ids.has(id))) memory.question = null;
  if (!confirmed) return;
  const added = snapshot.target?.id === before.target?.id ? appeared(before, snapshot) : snapshot.items;
  const asked = added.some(({ label }) => /[?？]/.test(label));
  const parts = added.filter((item) => inDialog(item, snapshot) || (asked && !item.row));
  // A yes to buying is not a yes to a price that only shows afterwards.
  const known = pricesIn(before.items);
  const repriced = confirmed === 'spend' && pricesIn(parts).some((price) => !known.includes(price));
  memory.question = parts.length > 0 && !repriced ? { harm: confirmed, ids: new Set(parts.map(({ id }) => id)) } : null;
}
