/** Of two texts in a wish, the document has one and lacks the other. Then the one is to give way to the other. */

import vocabulary from '../../../../resources/words/vocabulary.json' with { type: 'json' };
import { placesOf } from '../../execute/match/names.ts';
import type { Step } from '../../plan/schema.ts';
import { spansOf, type Wish } from '../../reader/reading.ts';
import { listOf, STOP } from '../../words/vocabulary.ts';
import { type Desk, type Outcome, spend, unspent, valuesLeft } from './desk.ts';
import { filledIn } from './how-tos.ts';
import { shareIn } from './overlap.ts';
import { linesOf } from './things.ts';
import { endingOf } from './values.ts';
import type { Ranked } from './ways.ts';

const anyOf = (list: string) => new RegExp(`(?<!\\p{L})(?:${listOf(list).join('|')})(?!\\p{L})`, 'iu');
const [CHANGES, EVERYWHERE] = [anyOf(vocabulary.changes), anyOf(vocabulary.everywhere)];
/** A figure, or capitalised words in the midst of a sentence. The tagger may have passed over them. */
const NAME = /(?<![\p{L}\p{N}])(?:\p{N}+(?:[.,:]\p{N}+)*(?!\p{L})|(?<=[^.!?\s] +)\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)*)/gu;
/** Then it is only what some other value is of. */
const OWNS = /\b(?:of|for|with|by|in|on|after|before|under|below|above|to|into)(?: the)? ["'“‘]?$/i;
/** Then not every place that has the old text is meant. */
const SOME = /\b(?:first|second|third|last|only|once|keep|line|sentence|paragraph|title|heading)\b/i;
/** Then a figure is of how the text looks. */
const FORMATS = /\b(?:size|font|indent|spacing|margins?|width|height|level)\b/i;
/** Log odds from which a wish is taken to be for some other command. */
const OTHERWISE = 1.5;
const AS_MEANT = 0.9;

function textsIn(wish: Wish, desk: Desk): string[] {
  const spans = unspent(desk, spansOf(wish, 'thing', 'value')).flatMap(({ text }) => text.split(/ *(?:->|→|=>) */));
  const names = [...wish.around.matchAll(NAME)].map(([name]) => name);
  const others = names.filter(
    (name) => !STOP.has(name.toLowerCase()) && !wish.spans.some(({ text }) => text.includes(name)),
  );
  return [...new Set([...spans, ...others])].filter((text) => text && !endingOf(text));
}

/** The old text with the words after it that the new one also ends in, as a unit is. */
function withUnit(old: string, fresh: string, document: string): string {
  const unit = /^\S+( .+)$/.exec(fresh)?.[1] ?? '';
  return !old.endsWith(unit) && placesOf(old + unit, document).length > 0 ? old + unit : old;
}

/** A new figure for something named replaces the only figure in the line that names it. */
function figureBeside(wish: Wish, lines: string[]): string[] {
  const names = spansOf(wish, 'thing', 'name').map(({ text }) => text);
  const [line, another] = lines.filter((one) => names.some((name) => shareIn(name, one) === 1) && /\d/.test(one));
  const fresh = spansOf(wish, 'value').map(({ text }) => text);
  const figure = fresh.some((text) => /\p{Sc}/u.test(text)) ? /\p{Sc}\d+(?:[.,:]\d+)*/gu : /\d+(?:[.,:]\d+)*/g;
  const isOtherSort = FORMATS.test(wish.text) || fresh.some((text) => /\d\p{L}/u.test(text));
  const figures = another || isOtherSort ? [] : (line?.match(figure) ?? []);
  return figures.length === 1 ? figures : [];
}

/** Each new figure that has a word with it, such as "19 April", replaces the only one that has the same word. */
function byShape(wish: Wish, document: string, desk: Desk): Step[] {
  const figures = unspent(desk, spansOf(wish, 'value')).filter(({ text }) => /\d/.test(text));
  const steps = figures.flatMap(({ text: own, end }): Step[] => {
    const unit = /^ \p{L}+/u.exec(desk.reading.goal.slice(end))?.[0] ?? '';
    const text = /^[\d.,:]+$/.test(own) && !STOP.has(unit.trim()) ? own + unit : own;
    const [, before = '', after = ''] = /^(\p{L}+ |\p{Sc})?[\d.,:]+( \p{L}+)?$/u.exec(text) ?? [];
    const shape = new RegExp(
      `(?<![\\p{L}\\d])${before.replace('$', '\\$')}\\d+(?:[.,:]\\d+)*${after}(?!\\p{L})`,
      'giu',
    );
    const [old, another] = before || after ? (document.match(shape) ?? []) : [];
    const line = document.split('\n').find((one) => one.includes(old ?? '')) ?? '';
    const isOfAnother = spansOf(wish, 'thing', 'name').some((one) => !one.lent && shareIn(one.text, line, true) === 0);
    return old && !another && old !== text && !isOfAnother ? [{ do: 'set', on: { text: old }, value: text }] : [];
  });
  if (steps.length < Math.max(1, valuesLeft(wish, desk).length, figures.length)) return [];
  spend(desk, ...spansOf(wish, 'thing', 'value'));
  return steps;
}

/** `way` is the one that is likely, if any is. */
export function correcting(wish: Wish, way: Ranked | undefined, desk: Desk): Outcome | undefined {
  const { scene, agenda, howTos } = desk;
  const isEverywhere = EVERYWHERE.test(wish.around);
  const isOtherJob =
    way !== undefined &&
    way.odds > OTHERWISE &&
    !/replace|^edit\b/i.test(way.label) &&
    !(isEverywhere && /rename/i.test(way.label));
  const own = howTos.find(({ name, isOwn, isOfSite }) => (scene.web ? isOfSite : isOwn) && /^Replace\b/.test(name));
  if (scene.dialog !== null || (scene.web && !own) || isOtherJob || !/^(?:do|set)$/.test(wish.kind)) return undefined;
  const shown = scene.targets.flatMap(({ item, row, label }) =>
    item.chrome ? [] : row ? (item.row?.text ?? '') : label,
  );
  const lines = scene.web ? [...new Set(shown)] : linesOf(scene);
  const [document, texts] = [lines.join('\n'), textsIn(wish, desk)];
  const isHeld = (text: string) => placesOf(text, document).length > 0;
  const isOwner = (text: string) => OWNS.test(wish.around.slice(0, wish.around.indexOf(text)));
  const isThing = (text: string) => /^\p{Ll}/u.test(text) && spansOf(wish, 'thing').some((one) => one.text === text);
  const lacked = texts.filter((text) => !isHeld(text) && !isThing(text));
  const said = texts.filter((text) => isHeld(text) && !isOwner(text));
  const held = said.some((text) => /\d/.test(text)) ? said : [...said, ...figureBeside(wish, lines)];
  const isFigure = (text: string) => /^\W?\d/.test(text);
  const pairs = held.flatMap((old) =>
    lacked.flatMap((fresh) => (isFigure(old) === isFigure(fresh) ? { old, fresh } : [])),
  );
  const [pair] = pairs;
  const setsProperty = spansOf(wish, 'name').some(({ text }) => shareIn(text, `name word text ${document}`) < 1);
  if (!CHANGES.test(wish.around)) return undefined;
  if (!pair || pairs.length > 1 || setsProperty) {
    const steps = scene.web || said.some(isFigure) ? [] : byShape(wish, document, desk);
    if (steps.length === 0) return undefined;
    Object.assign(agenda, { begun: true, knowing: true, chance: agenda.chance * AS_MEANT });
    return { steps };
  }
  const { fresh } = pair;
  const old = withUnit(pair.old, fresh, document);
  const isOnce = placesOf(old, document).length === 1 && !isEverywhere;
  const isVouchedFor = /^\W* (?:is|was) (?:correct|right|fine)/i.test(
    wish.around.slice(wish.around.indexOf(pair.old) + pair.old.length),
  );
  if (isVouchedFor) return undefined;
  const isLimited = desk.reading.bans.length > 0 || SOME.test(wish.around) || spansOf(wish, 'nth', 'but').length > 0;
  if (placesOf(old, document).length > 1 && isLimited) return { unread: wish.around };
  // Which of several figures is meant is not said by the figure.
  if (!isOnce && !isEverywhere && isFigure(old)) return undefined;
  spend(desk, ...spansOf(wish, 'thing', 'value').filter(({ text }) => text.includes(pair.old) || text.includes(fresh)));
  Object.assign(agenda, { begun: true, knowing: true, chance: agenda.chance * AS_MEANT });
  // The program's own search reaches what is out of view.
  const [find = '', replacement = '', ...absent] = Object.keys(own?.slots ?? {});
  const values = new Map(Object.entries({ [find]: old, [replacement]: fresh }));
  agenda.isKept = scene.web;
  if (own && (scene.web || !isOnce)) return { steps: filledIn(own, values, absent).steps ?? [] };
  return { steps: [{ do: 'set', on: { text: old, ...(!isOnce && { pick: 'all' }) }, value: fresh }] };
}
