/** Where a run chose one control of several alike, another goal may name another of them. */

import { is, isField } from '../../act/items.ts';
import { isAction } from '../../execute/match/buttons.ts';
import { controlName, nearness } from '../../execute/match/names.ts';
import type { Item } from '../../perceive/snapshot.ts';
import { holdsStandIn } from '../../secrets/mask.ts';
import { termsOf } from '../../words/terms.ts';
import type { PastStep } from '../decision.ts';

const MOST = { labels: 300, characters: 80 };

/** The label that the words say, or the only one that starts with one of them and has them all. */
export function choiceFor(words: string, labels: string[]): string | undefined {
  const worded = (label: string) => label.replace(/^[^\p{L}\p{N}]+/u, '');
  const exact = labels.find((label) => controlName(worded(label)) === controlName(worded(words)));
  const starts = (label: string) => termsOf(words).some(({ stem }) => stem === termsOf(worded(label))[0]?.stem);
  const holders = labels.filter((label) => starts(label) && nearness(words, worded(label))?.synonym === 0);
  return exact ?? (holders.length === 1 ? holders[0] : undefined);
}

/** Two buttons that do something, such as Save and Delete, are two jobs and not two values of one. */
const isChoice = (item: Item) =>
  !is(item, 'disabled') &&
  !is(item, 'secret') &&
  !termsOf(item.label).some(({ senses }) => senses.includes('delete')) &&
  !(/^(?:button|link|menuitem)$/.test(item.role) && isAction(item.label));

const placeOf = ({ role, groups, dialog, chrome, row }: Item) =>
  JSON.stringify([role, groups, dialog, chrome, row?.list]);

export interface Chosen {
  label: string;
  /** Empty for a list whose choices were not read. */
  among: string[];
}

export type MadeOn = Pick<PastStep, 'before' | 'after'> & { choice: Pick<PastStep['choice'], 'move' | 'reaches'> };

export function choicesIn(history: MadeOn[]): Chosen[] {
  return history.flatMap(({ before, choice: { move, reaches } }) => {
    const { item, value, verb } = move;
    if (!item || reaches || !isChoice(item)) return [];
    const alike = before.items.filter((other) => isChoice(other) && placeOf(other) === placeOf(item));
    const fitting = (labels: string[]) =>
      [...new Set(labels)].filter((one) => one && one.length <= MOST.characters && !holdsStandIn(one));
    const among = fitting(alike.map(({ label }) => label));
    const options = fitting(item.options ?? []);
    const isOneOfSome = among.includes(item.label) && among.length > 1 && among.length <= MOST.labels;
    return [
      ...(verb === 'select' && value ? [{ label: value, among: options.length > MOST.labels ? [] : options }] : []),
      ...(isOneOfSome && !isField(item) && item.role !== 'combobox' ? [{ label: item.label, among }] : []),
    ];
  });
}

/** The goal's words for it. */
export const wordsFor = ({ label, among }: Chosen, runs: string[]) =>
  runs.find((words) => choiceFor(words, among.length > 0 ? among : [label]) === label);
