import { is } from '../../../act/items.ts';
import { sameness } from '../../../execute/match/scene.ts';
import { operate } from '../propose/controls.ts';
import { isExact, type Word } from '../read/words.ts';
import type { Proposal, Task } from '../task.ts';
import { accountFor, placeFeatures } from './account.ts';
import { demandOf } from './demand.ts';
import { type Features, scoreOf } from './features.ts';
import { ACCOUNTED } from './overlap.ts';

/** Toggles and options that account for part of a clause, such as `large` in `order a large pizza`. */
export function proposeDetails(task: Task): Proposal[] {
  const { clause, soFar, index, scene } = task;
  const { words, matcher, verb, traits } = demandOf(clause);
  return scene.targets.flatMap((target): Proposal[] => {
    const sets = target.kind === 'toggle' || target.kind === 'option';
    // Once the verb has opened a menu or a dialog, the rest of the clause may name anything in it.
    const offered =
      soFar.acted &&
      target.kind !== 'field' &&
      task.ledger.appeared.has(target.item.id) &&
      target.item.actions.includes('press');
    if (!(sets || offered) || is(target.item, 'in-closed-menu') || (scene.web && target.item.chrome)) return [];
    const { said, covered } = matcher.with(target.label);
    const own = words.filter(
      (word, i) =>
        (said[i] ?? 0) >= ACCOUNTED &&
        !word.stop &&
        i !== verb &&
        !soFar.spent.has(word.at) &&
        clause.words.includes(word),
    );
    if (
      covered < 0.3 ||
      own.every((word) => word.generic) ||
      (verb >= 0 && !traits.transacts && target.row && target.kind === 'toggle')
    )
      return [];
    const dictated = clause.segments.some(
      (segment) =>
        segment.kind === 'dictate' &&
        (segment.words[0]?.at ?? Infinity) <= (own[0]?.at ?? 0) &&
        segment.link !== 'named' &&
        segment.link !== 'called',
    );
    // Words that belong to the same name or number must all be there.
    const amongTwins = target.twin
      ? matcher.saidBy(scene.targets.filter(({ label }) => label === target.label).flatMap(({ context }) => context))
      : [];
    const part =
      verb < 0 ? clause.segments.find((segment) => segment.words.includes(own[0] as Word))?.words : undefined;
    const local = (i: number) =>
      (target.twin && (amongTwins[i] ?? 0) >= ACCOUNTED) ||
      part?.includes(words[i] as Word) ||
      own.some(
        (word) =>
          (word.literal && word.literal === words[i]?.literal) ||
          (word.proper && words[i]?.proper && Math.abs(word.at - (words[i]?.at ?? 0)) === 1),
      );
    const account = accountFor(target, task, local);
    const numeric = own.every((word) => /^\d/.test(word.stem)) && account.placed.length === 0;
    const features: Features = {
      detail: 1,
      ...account.features,
      ...placeFeatures(target, task),
      ...(dictated ? { swallows: 2 } : {}),
      ...(numeric ? { valueLoose: 3 } : {}),
    };
    features.said = (features.said ?? 0) * covered;
    const placed = account.placed.flatMap((i) => (i === verb ? [] : (words[i] ?? [])));
    const spends = [...own, ...placed.filter((word) => !isExact(word))].map(({ at }) => at);
    const move = operate(target, task, own);
    return [
      {
        clause: index,
        move,
        as: 'goal',
        features,
        score: scoreOf(features, task.weights),
        claims: own.map(({ at }) => at),
        key: sameness(target),
        achieves: sets || target.kind === 'row' ? { spends, fills: target.item } : { spends, commits: true },
      },
    ];
  });
}
