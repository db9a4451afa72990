import { inView } from '../../../act/items.ts';
import { moveOf } from '../../../act/move.ts';
import { holding } from '../../../execute/match/names.ts';
import type { Proposal, Task } from '../task.ts';
import { propose } from './proposal.ts';

/** A field that answers typing with a list of matches wants one of them picked, unless only typing was asked for. */
export function proposeSuggestion(task: Task): Proposal[] {
  const { clause, scene, situation } = task;
  const last = situation.history.findLast(({ effect }) => effect.effect !== 'refused');
  const typed =
    last?.choice.move.verb === 'type' && last.choice.serves?.clause === task.index ? last.choice.move : null;
  const text = typed?.value?.toLowerCase();
  if (!last || !typed?.item || !text || clause.verbClass === 'enter' || clause.job || typed.item.chrome) return [];
  const { bounds } = typed.item;
  const match = scene.targets.find(
    ({ item, kind, label }) =>
      kind !== 'field' &&
      inView(item) &&
      item.actions.includes('press') &&
      /^(?:is|has)$/.test(holding(text, label) ?? '') &&
      Math.abs(item.bounds.x - bounds.x) < bounds.width / 2 &&
      Math.abs(item.bounds.y - bounds.y) < 4 * bounds.height &&
      !last.before.items.some(({ id }) => id === item.id),
  );
  return match ? [propose(task, moveOf('press', match.item), { commit: 1 }, { quiet: true })] : [];
}
