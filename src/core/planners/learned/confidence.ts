/** The chance that a whole run meets its goal, from signs that are counted as it is planned. See docs/architecture.md. */

import generated from '../../../../resources/reader/confidence.generated.json' with { type: 'json' };
import type { Move } from '../../act/move.ts';
import { stateOf } from '../../execute/match/content.ts';
import { controlName } from '../../execute/match/names.ts';
import { sceneOf } from '../../execute/match/scene.ts';
import type { Step } from '../../plan/schema.ts';
import { STOP } from '../../words/vocabulary.ts';
import type { PastStep } from '../decision.ts';
import { logOdds, sigmoid } from '../embedded/ground/model.ts';
import { plainly } from './described.ts';
import type { Desk } from './desk.ts';
import { contentOf, shareIn, WORD } from './overlap.ts';
import { columnsOn } from './rows.ts';
import { entryFor, isWhole } from './things.ts';

/** Where fitting starts from, in log odds. */
export const PRIORS = {
  any: 1.5,
  /** The log odds of the product of every choice's own chance. */
  choices: 0.4,
  /** How close each way's next rival came, from 0 to 1. */
  rivalled: -1,
  /** How far each way's own odds fall short of plain, whatever its rivals'. */
  strained: -0.5,
  /** Ways that the goal does not call by their own names. */
  reworded: -0.2,
  /** Words of an order that its way says nothing of. */
  unexplained: -0.2,
  /** Named things that the screen does not show. */
  unseen: -1.5,
  /** The same for a later step, whose screen may yet show them. */
  ahead: -0.4,
  /** Values and places that nothing used, and those left to a form that has not been seen. */
  unused: -1.5,
  deferred: -0.3,
  /** Unused values in plain words, which may only describe the command. */
  loose: -0.5,
  /** Names, numbers and listed entries in the goal that stand in no step. */
  unplaced: -0.8,
  unlisted: -0.8,
  /** Fields and columns that the goal names, and no step does. */
  bypassed: -1,
  /** Values that were entered for an order which no way fits. */
  wayless: -0.5,
  /** Clauses that were tagged as orders and taken for none. */
  recast: -0.3,
  /** A command that opens a dialog, with nothing to put in it. */
  emptyForm: -0.8,
  /** A command that works at the caret, wherever that was left. */
  aimless: -1,
  /** Ways that are how-tos, and ways that were found only after a search. */
  howTos: 0.3,
  searched: -0.5,
  /** An answer that was picked among lines of text, or counted among several lists. */
  skimmed: -1,
  /** The goal's words, in tens. */
  length: -0.3,
  /** All that was to be set was so already, which people seldom ask for. */
  idle: -1.5,
  /** Commands that changed nothing, other than saving and switching. */
  inert: -0.7,
  /** Every step has been made and has passed its own check. */
  over: 1,
};
export type Sign = keyof typeof PRIORS;
export type Signs = Partial<Record<Sign, number>>;

/** Past this, more of a sign says no more. */
const MOST = 3;
/** A figure, a file's name or a word with a capital, in the midst of a sentence. */
const TELLING =
  /(?<![\p{L}\p{N}])(?:\p{N}+(?:[.,:]\p{N}+)*|\p{L}[\w-]*\.[a-z]{2,4}\b|(?<=[^.!?\s] +)\p{Lu}\p{L}{2,})/gu;

const isSetting = ({ verb, item }: Move) =>
  /^(?:set|type|select)$/.test(verb) || (item !== null && (item.role === 'option' || stateOf(item) !== undefined));

const isInert = ({ choice: { move, reaches }, effect }: PastStep) =>
  !reaches &&
  move.verb === 'press' &&
  effect.effect === 'unchanged' &&
  !effect.redrawn &&
  move.item?.role === 'menuitem' &&
  !isSetting(move) &&
  !/^(?:save|write|copy|cut|select)\b/i.test(move.item.label);

/** All that the moves made and the steps to come have to do with, in words. */
function toldBy(steps: Step[], { situation: { history, snapshot }, reading, agenda }: Desk): string {
  const moves = history.flatMap(({ choice: { move, reaches } }) =>
    reaches ? [] : [move.item?.label, move.item?.row?.text, move.value, JSON.stringify(move.range)],
  );
  const { window, app } = history[0]?.before ?? snapshot;
  const limits = [...reading.bans, ...reading.provisos].map(({ text }) => text);
  const planned = JSON.stringify([steps, agenda.answer]).replaceAll('\\n', ' ');
  return [...moves, planned, window, app, ...limits, ...agenda.told].join(' ');
}

/** `steps` are those still to come, and the agenda is as it will be after them. */
export async function signsOf(desk: Desk, steps: Step[]): Promise<Signs> {
  const { situation, agenda, reading, language } = desk;
  const { goal, history, snapshot } = situation;
  const [scene, told] = [sceneOf(history[0]?.before ?? snapshot), toldBy(steps, desk).toLowerCase()];
  const spent = reading.wishes.flatMap(({ spans }) => spans).filter(({ start }) => agenda.spent.includes(start));
  const left = (pattern: RegExp) =>
    [...goal.matchAll(pattern)].flatMap(({ 0: word, index }) => {
      const isUsed = told.includes(word.toLowerCase()) || spent.some((one) => one.start <= index && index < one.end);
      const isAhead = agenda.deferred.some(([start = 0, end = 0]) => start <= index && index < end);
      return isUsed || isAhead || STOP.has(word.toLowerCase()) || isWhole(word, scene) ? [] : word;
    });
  const words = left(WORD);
  const entries = await Promise.all(words.map((word) => entryFor(plainly(word), scene, language, false)));
  const fields = new Set([...scene.fields.map(({ label }) => label), ...columnsOn(scene)].map(controlName));
  const isOver = steps.length === 0 && history.length > 0;
  const signs: Signs = {
    ...agenda.signs,
    any: 1,
    choices: logOdds(Math.min(1, agenda.chance)),
    deferred: Number(agenda.deferred.length > 0),
    unplaced: left(TELLING).filter((word) => shareIn(word, told) < 1).length,
    unlisted: entries.filter((found) => found?.is === 'entry' && found.p >= 0.95).length,
    bypassed: words.filter((word) => fields.has(controlName(word)) && shareIn(word, told) < 1).length,
    recast: Object.keys(agenda.recast).length,
    length: contentOf(goal).length / 10,
    idle: Number(
      steps.length === 0 && agenda.sets === true && !history.some(({ choice: { move } }) => isSetting(move)),
    ),
    inert: history.filter(isInert).length,
    over: Number(isOver),
    // The executor has found it since.
    ...(isOver && { unseen: 0 }),
  };
  return Object.fromEntries(
    Object.entries(signs).flatMap(([name, value]) =>
      value ? [[name, Number(Math.max(-MOST, Math.min(MOST, value)).toFixed(2))]] : [],
    ),
  );
}

export const chanceBy = (signs: Signs, weights: typeof PRIORS = generated.weights) =>
  sigmoid(Object.entries(signs).reduce((sum, [name, value]) => sum + weights[name as Sign] * value, 0));
