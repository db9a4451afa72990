/** Where a run chose one control of several alike, another goal may name another of them. */

import { is } from '../../act/items.ts';
import { isAction } from '../../execute/match/buttons.ts';
import { controlName, nearness } from '../../execute/match/names.ts';
import type { Item } from '../../perceive/snapshot.ts';
import type { PastStep } from '../decision.ts';

const MOST = { labels: 300, characters: 80 };

/** The label that the words say, or the only one that has them all. */
export function choiceFor(words: string, labels: string[]): string | undefined {
  const exact = labels.find((label) => controlName(label) === controlName(words));
  const holders = labels.filter((label) => nearness(words, label)?.synonym === 0);
  return exact ?? (holders.length === 1 ? holders[0] : undefined);
}

/** Two buttons that do something, such as Save and Delete, are two jobs and not two values of one. */
const isChoice = (item: Item) =>
  !is(item, 'disabled') &&
  !is(item, 'secret') &&
  !(/^(?:button|link|menuitem)$/.test(item.role) && isAction(item.label));

const placeOf = ({ role, groups, dialog, chrome, row }: Item) =>
  JSON.stringify([role, groups, dialog, chrome, row?.list]);

export interface Chosen {
  label: string;
  among: string[];
}

export function choicesIn(history: PastStep[]): Chosen[] {
  return history.flatMap(({ before, choice: { move, reaches } }) => {
    const { item, value, verb } = move;
    if (!item || reaches || !isChoice(item)) return [];
    const alike = before.items.filter((other) => isChoice(other) && placeOf(other) === placeOf(item));
    const option = verb === 'select' && value !== null ? [{ label: value, among: item.options ?? [] }] : [];
    return [...option, { label: item.label, among: alike.map(({ label }) => label) }].flatMap(({ label, among }) => {
      const labels = [...new Set(among)].filter((one) => one !== '' && one.length <= MOST.characters);
      return labels.includes(label) && labels.length > 1 && labels.length <= MOST.labels
        ? { label, among: labels }
        : [];
    });
  });
}
