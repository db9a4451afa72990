import { inView, is } from '../../../act/items.ts';
import { moveOf } from '../../../act/move.ts';
import { isButton } from '../../../execute/match/buttons.ts';
import type { Word } from '../read/words.ts';
import type { Proposal, Task } from '../task.ts';
import { accountFor, placeFeatures } from './account.ts';
import { demandOf } from './demand.ts';
import { type Features, scoreOf } from './features.ts';
import { applyOrder, isOrdered, liveQualifiers } from './order.ts';
import { ACCOUNTED } from './overlap.ts';
import type { Weighed } from './paraphrase.ts';
import { handleOf } from './targets.ts';

/** The row or thing that the verb is to act on, when no one control does both: select it, open it, or open its menu. */
export function proposePicks(task: Task): Proposal[] {
  const { clause, soFar, index, scene } = task;
  const { words, weights, verb, matcher, deferrable, traits } = demandOf(clause);
  const qualifiers = soFar.picked ? {} : liveQualifiers(task);
  // The thing is described by the words that name no command.
  const commands = matcher.saidBy(
    scene.targets
      .filter((target) => target.kind === 'button' && !target.row && matcher.with(target.label).covered > 0.7)
      .map(({ label }) => label),
  );
  const quotedCommand = (i: number) =>
    verb < 0 &&
    clause.borrowed.length + clause.segments.length > 1 &&
    (clause.segments[0]?.words.includes(words[i] as (typeof words)[number]) ?? false);
  const listed = matcher.saidBy(scene.targets.filter(({ row }) => row !== null).map(({ label }) => label));
  const assigned = (i: number) =>
    clause.intent === 'set' &&
    ((listed[i] ?? 0) < ACCOUNTED ||
      clause.segments.some(({ link, words: own }) => link === 'to' && own.includes(words[i] as Word)));
  // `leave a note on the lamp` is about the lamp.
  const made = traits.creates && /^an?$/.test(clause.words[0]?.lower ?? '');
  const describes = (i: number) =>
    i !== verb &&
    !assigned(i) &&
    !(made && clause.segments[0]?.words.includes(words[i] as Word)) &&
    !quotedCommand(i) &&
    (commands[i] ?? 0) < ACCOUNTED &&
    !(deferrable[i] && clause.segments[0]?.words.every((word) => word !== words[i]));
  const entries = scene.targets.flatMap((target): Weighed[] => {
    if (
      target.item.role === 'option' &&
      target.row &&
      scene.rows.get(target.row)?.some(({ role }) => role === 'combobox')
    )
      return [];
    const reveals =
      target.kind === 'button' &&
      target.row !== null &&
      (isButton(target, 'reveal') ||
        is(target.item, 'collapsed') ||
        (clause.intent === 'set' && isButton(target, 'edit')));
    const ticks =
      target.item.role === 'checkbox' &&
      target.row !== null &&
      (target.label === '' || target.twin || /^select\b/i.test(target.label));
    const opens =
      target.kind === 'row' ||
      (target.row !== null && (target.kind === 'text' || (target.item.role === 'link' && !target.twin))) ||
      (target.item.role === 'option' && target.option === null);
    if (!(reveals || ticks || opens) || (scene.web && target.item.chrome)) return [];
    const account = accountFor(target, task, describes);
    const found = [...account.named, ...account.placed].filter(
      (i) => describes(i) && (weights[i] ?? 0) > 0.25 && !soFar.spent.has(words[i]?.at ?? -1),
    );
    if (found.length === 0 && !(isOrdered(qualifiers) && account.missed.every((i) => words[i]?.generic))) return [];
    const { labelCovered = 0, labelExact = 0, verbatim, conflict, ...rest } = account.features;
    const features: Features = {
      pick: 1,
      ...rest,
      labelCovered: labelCovered / 2,
      labelExact: labelExact / 2,
      ...placeFeatures(target, task),
      roleFits: target.item.actions.includes('press') || ticks ? 1 : 0,
    };
    if (found.length === 0) features.roleOnly = 0.3;
    if (reveals) features.revealer = 2;
    if (
      ticks &&
      scene.targets.some(
        (other) => other.kind === 'button' && !other.row && (matcher.with(other.label).said[verb] ?? 0) >= ACCOUNTED,
      )
    )
      features.revealer = 2;
    return [{ target, features, account: { ...account, named: found } }];
  });
  const picks = applyOrder(entries, qualifiers, task);
  const todo = qualifiers.all
    ? picks.filter(({ target }) => !is(target.item, 'checked') && !soFar.handled.has(handleOf(target)))
    : [];
  return entries.flatMap((entry): Proposal[] => {
    const { target, features, account } = entry;
    const { item } = target;
    if (qualifiers.all && entry !== todo[0]) return [];
    const selects = !scene.web && item.actions.includes('select');
    const move = item.role === 'checkbox' ? moveOf('set', item, 'on') : moveOf(selects ? 'select' : 'press', item);
    const already = item.role === 'checkbox' ? is(item, 'checked') : selects && is(item, 'selected') && inView(item);
    // `reply to Tom's mail` is spent on Tom's row, though `to` might have led to a value.
    const inRow = matcher.with(item.row?.text ?? '').said;
    const shown = (word: Word) => word.stop || word.generic || (inRow[words.indexOf(word)] ?? 0) > 0.85;
    const described = clause.segments.filter(
      ({ kind, words: own }) =>
        kind !== 'dictate' && !clause.job && own.some(({ generic }) => generic) && own.every(shown),
    );
    const spends = [
      ...account.named.map((i) => words[i]?.at ?? -1),
      ...described.flatMap(({ words: own }) => own.map(({ at }) => at)),
    ];
    const achieves =
      todo.length > 1 && item.role === 'checkbox'
        ? { repeats: { key: handleOf(target), left: todo.length - 1 } }
        : { spends, picks: true };
    return [
      {
        clause: index,
        move: already ? null : move,
        as: 'search',
        features,
        score: scoreOf(features, task.weights),
        claims: [-2],
        key: `row ${target.row ?? item.id}`,
        achieves,
      },
    ];
  });
}
