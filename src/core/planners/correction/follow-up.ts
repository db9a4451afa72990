/** Goals that are about the last run: "undo that", "no, the second one". See docs/app.md. */

import { isField } from '../../act/items.ts';
import type { Move } from '../../act/move.ts';
import { isAction } from '../../execute/match/buttons.ts';
import { controlName } from '../../execute/match/names.ts';
import type { Item } from '../../perceive/snapshot.ts';
import { rewritePlan } from '../../plan/rewrite.ts';
import type { Step } from '../../plan/schema.ts';
import { ORDINALS } from '../../words/vocabulary.ts';
import type { Decision, Situation } from '../decision.ts';
import { choiceFor } from '../routine/choices.ts';
import { stepOf } from '../step-of.ts';

const THAT = '(?:that|it|this|(?:the|your|that) last (?:run|change|goal|one|thing)|what you (?:just )?did)';
const UNDO = new RegExp(`^(?:(?:undo|revert|reverse|take back) ${THAT}|(?:take|put|change) ${THAT} back)$`, 'i');
const POLITE = /^(?:(?:no|oops|sorry|oh|please|(?:can|could) you)[,!.]? )+|[,]? (?:please|thanks)$/gi;
const CORRECTS =
  /^(?!no\. ?\d)(?:(?:no+|nope|oops|sorry|wrong(?: one)?|not that(?: one)?)\s*[,.!:;–—-]+\s*(?:i meant?|use|make it|try)?|(?:no )?i meant?|no(?= the \w+ one$))\s*(.+?)(?: instead)?$/i;

const bare = (goal: string) => goal.trim().replace(/[.!?]+$/, '');

export const asksToUndo = (goal: string) => UNDO.test(bare(goal).replace(POLITE, ''));

/** The words after "no," or "I meant". */
export const correctionIn = (goal: string): string | undefined => CORRECTS.exec(bare(goal))?.[1];

/** A step of the last run, with the screen that it was decided on. */
export interface Decided {
  at: number;
  move: Move;
  options: Decision['options'];
  situation: Situation;
}

/** From 0, or from the end. `other` is whichever was not taken. */
function placeIn(words: string): number | 'other' | undefined {
  const [, word = ''] = /^(?:the |number )?(\w+)(?: one)?$/i.exec(words.toLowerCase()) ?? [];
  const written = /^(\d+)(?:st|nd|rd|th)$/.exec(word)?.[1] ?? (/^number /i.test(words) ? word : undefined);
  const place = written ? Number(written) - 1 : ORDINALS.indexOf(word);
  return word === 'other' ? word : word === 'last' ? -1 : place >= 0 ? place : undefined;
}

export function offeredMeant(words: string, offered: { steps?: Step[] }[]): Step[] | undefined {
  const place = placeIn(words);
  return typeof place === 'number' ? offered.at(place)?.steps : undefined;
}

/** Each set of things that the target was one of, in reading order: its namesakes, the planner's rivals, its neighbours. */
function rivalsOf({ move: { item, verb }, options, situation }: Decided): Item[][] {
  const like = situation.snapshot.items.filter((one) => one.role === item?.role && !one.chrome === !item.chrome);
  const weighed = options.flatMap(({ choice, p }) =>
    choice.kind === 'move' && choice.move.verb === verb && p > 0.02 ? (choice.move.item?.id ?? []) : [],
  );
  const isNeighbour = (one: Item) =>
    `${one.groups} ${one.row?.list} ${one.column} ${one.dialog}` ===
      `${item?.groups} ${item?.row?.list} ${item?.column} ${item?.dialog}` &&
    !(/^(?:button|menuitem)$/.test(one.role) && isAction(one.label));
  return [
    like.filter(({ label }) => controlName(label) === controlName(item?.label ?? '')),
    like.filter(({ id }) => weighed.includes(id)),
    like.filter(isNeighbour),
  ].map((set) => (set.length > 1 && set.some(({ id }) => id === item?.id) ? set : []));
}

function targetMeant(words: string, set: Item[], taken: Item | null): Item | undefined {
  const place = placeIn(words);
  if (place === 'other') return set.length === 2 ? set.find(({ id }) => id !== taken?.id) : undefined;
  if (place !== undefined) return set.at(place);
  const name = words.replace(/^the | one$/gi, '');
  const named = (item: Item) =>
    set.every(({ label }) => label === item.label) ? (item.row?.text.split(' | ')[0] ?? '') : item.label;
  const label = choiceFor(name, set.map(named));
  return label === undefined ? undefined : set.find((item) => named(item) === label);
}

/** Its value goes on as it was, but for the word or number that the new one stands for. */
function valueMeant(words: string, decided: Decided[]): { at: number; value: string } | undefined {
  const quoted = /^["“'‘](.*)["”'’]$/s.exec(words)?.[1];
  const isNumber = (text: string) => /^-?[\d.,:]+ ?\S{0,3}$/.test(text);
  const given = decided.filter(
    ({ move }) =>
      move.value !== null && move.item && !/^(?:on|off)$/.test(move.value) && /^(?:type|set|select)$/.test(move.verb),
  );
  const listed = given.flatMap(({ at, move }) => {
    const value = choiceFor(words.replace(/^the /i, ''), move.item?.options ?? []);
    return value ? { at, value } : [];
  });
  const like = given.filter(
    ({ move }) =>
      isNumber(move.value ?? '') === isNumber(quoted ?? words) && (isField(move.item as Item) || isNumber(words)),
  );
  const isValue = quoted !== undefined || isNumber(words) || /^(?:\p{Lu}\S*(?: \p{Lu}\S*)*|\S+[.@]\S+)$/u.test(words);
  const [only, another] = like;
  return listed[0] ?? (only && !another && isValue ? { at: only.at, value: quoted ?? words } : undefined);
}

/** The steps with the one that the words are about put right. Undefined when they are about none. */
export function corrected(words: string, given: Step[], decided: Decided[]): Step[] | undefined {
  const steps = given.map(({ expect: _checks, ...step }): Step => step);
  for (const kind of [0, 1, 2])
    for (const one of kind === 0 ? decided : decided.toReversed()) {
      const item = targetMeant(words, rivalsOf(one)[kind] ?? [], one.move.item);
      if (!item || item.id === one.move.item?.id || !steps[one.at]) continue;
      const later = rewritePlan({ steps: steps.slice(one.at + 1) }, (value) =>
        value === one.move.item?.label ? item.label : value,
      );
      return [
        ...steps.slice(0, one.at),
        stepOf({ ...one.move, item, batch: undefined }, one.situation).step,
        ...(later.steps ?? []),
      ];
    }
  const meant = placeIn(words) === undefined ? valueMeant(words, decided) : undefined;
  const step = meant && steps[meant.at];
  return step && steps.with(meant.at, { ...step, value: meant.value });
}
