/** A slide or page that is named by what it says is found by turning to each in turn. */

import { is } from '../../act/items.ts';
import type { Referent } from '../../execute/match/scene.ts';
import type { Step } from '../../plan/schema.ts';
import { spansOf, type Wish } from '../../reader/reading.ts';
import { isByLandmark } from './described.ts';
import { attempts, type Desk, type Outcome, spend, unspent } from './desk.ts';
import { contentOf, shareIn } from './overlap.ts';
import { isWhole, linesOf, placeOf } from './things.ts';
import { bare, commandFor } from './ways.ts';

const MOST_PAGES = 12;
const HOPE = 0.8;

const isSlide = ({ item, label }: Referent) => item.role === 'listitem' && /^Slide \d+$/.test(label);

/** Undefined in a program that has no leaves, and null at the last of them. */
function turning(desk: Desk): Step | null | undefined {
  const { targets } = desk.scene;
  const slides = targets.filter(isSlide);
  const next = targets.find(({ item, label }) => item.role === 'menuitem' && bare(label) === 'Next Page');
  if (slides.length === 0 && (!next || desk.scene.fields.some(({ item }) => item.role === 'textarea')))
    return undefined;
  for (const { label } of slides.filter(({ item }) => is(item, 'selected'))) attempts(desk, label);
  const slide = slides.slice(0, MOST_PAGES).find(({ label }) => attempts(desk, label));
  if (slide) return { do: 'select', on: { name: slide.label, role: 'listitem' } };
  const isOn = Array.from({ length: MOST_PAGES }).some((_, page) => attempts(desk, `page ${page}`));
  if (slides.length > 0 || !next || is(next.item, 'disabled') || !isOn) return null;
  return commandFor(next);
}

export function leafing(wish: Wish, desk: Desk): Outcome | undefined {
  const { scene, reading } = desk;
  if (scene.dialog !== null || scene.web || desk.foreseeing) return undefined;
  const last = scene.targets.findLast(isSlide);
  // A new slide goes after the one that is named. For any other command, that one is not the one that is meant.
  if (
    last &&
    isByLandmark(wish) &&
    /\bslides?\b/i.test(wish.text) &&
    !/\b(?:new|add|insert)\b.*\bafter\b/i.test(wish.text)
  )
    return { unread: wish.text };
  if (
    last &&
    /\blast slide\b|\b(?:slide|one) (?:at|to) the (?:very )?end\b/i.test(wish.text) &&
    !/\bmove\b/i.test(wish.text) &&
    attempts(desk, 'last')
  ) {
    spend(desk, ...spansOf(wish, 'place', 'nth', 'thing').filter(({ text }) => /\b(?:end|last|slide)$/i.test(text)));
    return { steps: [{ do: 'select', on: { name: last.label, role: 'listitem' } }], hope: 1 };
  }
  const drawn = scene.snapshot.items.flatMap(({ source, label }) => (source === 'ocr' ? label : []));
  const lines = [...linesOf(scene), ...drawn];
  const leaf = unspent(desk, spansOf(wish, 'thing', 'place')).find(
    (span) =>
      /\b(?:slide|page)\b/i.test(reading.goal.slice(span.start, span.end + 6)) &&
      !placeOf(span) &&
      !isWhole(span.text, scene),
  );
  const asked = wish.kind === 'ask' ? spansOf(wish, 'thing', 'name').filter(({ text }) => !isWhole(text, scene)) : [];
  const sought = leaf ? [leaf.text.replace(/ (?:slide|page)$/i, '')] : asked.map(({ text }) => text);
  if (sought.length === 0) return undefined;
  // A leaf goes by its heading, and not by a mention in passing.
  const names = (words: string, line: string) =>
    shareIn(words, line, true) === 1 && (!leaf || contentOf(line).length <= contentOf(words).length + 2);
  const isHere = sought.some((words) => lines.some((line) => names(words, line)));
  const step = turning(isHere ? { ...desk, agenda: structuredClone(desk.agenda) } : desk);
  if (step === undefined) return undefined;
  if (isHere && leaf) spend(desk, leaf);
  if (isHere || (!step && !leaf)) return undefined;
  return step ? { steps: [step], hope: HOPE } : { cannot: `No slide or page is headed “${sought[0]}”.` };
}
