import type { Kind } from '../../knowledge/markup.ts';
import { keysOf, type Step } from '../../plan/schema.ts';
import { type Span, spansOf, type Wish } from '../../reader/reading.ts';
import { goingTo, selecting } from './aim.ts';
import { isNotebook } from './browsing.ts';
import { ADDRESS, cellSteps } from './cells.ts';
import { type Desk, isDetail, notUsed, spend, valuesLeft } from './desk.ts';
import { fill, PLAINLY_PLACED } from './form.ts';
import { contentOf, shareIn } from './overlap.ts';
import { wordingOf } from './ranker.ts';
import type { Subject } from './subject.ts';
import { isSheet } from './things.ts';
import { endingOf } from './values.ts';
import type { Ranked } from './ways.ts';
import { writing } from './writing.ts';

const SORT = /\b(?:the|my|up|folder|file)\b/gi;
const ADDS = /^(?:put|write|type|add|append|insert|jot)$/;
const OF_TEXT = /^(?:new|line|text|words?|sentence|end|bottom|top|start|first|last|note|file|document|page|list)$/;
const ENTERS = /^(?:put|enter|write|type|cell)$/;

/** What the wish comes to on this screen. */
export function kindOf(wish: Wish, { found }: Subject, likely: Ranked | undefined, desk: Desk): Kind {
  if (wish.kind !== 'do') return wish.kind;
  const cells = spansOf(wish, 'place', 'thing').filter(({ text }) => ADDRESS.test(text.replace(/^cell /i, '')));
  const rest = cells.reduce((words, { text }) => words.replace(text, ' '), wordingOf(wish));
  if (isSheet(desk.scene) && cells.length > 0 && contentOf(rest).every(({ lower }) => ENTERS.test(lower))) return 'set';
  const [verb, ...more] = contentOf(rest);
  const [value, another] = valuesLeft(wish, desk);
  const places = spansOf(wish, 'place')
    .map(({ text }) => text)
    .join(' ');
  // "Add a bookmark called Intro" is for a command that is not here.
  const isOnlyText =
    more.every(({ lower }) => OF_TEXT.test(lower) || shareIn(lower, places) > 0) && !/\b(?:called|named)\b/i.test(rest);
  const isText = !likely && value && !another && !endingOf(value.text) && isOnlyText && isNotebook(desk.scene);
  if (isText && ADDS.test(verb?.lower ?? '')) return 'type';
  return found?.is === 'entry' && /^open$/i.test(wordingOf(wish).replace(SORT, '').trim()) ? 'go' : 'do';
}

/** A tool bar's field works on what is selected, and one that is typed in waits for Return. */
async function inToolBar(wish: Wish, { span, found }: Subject, desk: Desk): Promise<Step[]> {
  const filled = !found || /^(?:words|cells|everything)$/.test(found.is) ? await fill(wish, desk, PLAINLY_PLACED) : [];
  const awaitsReturn = (step: Step) =>
    !desk.scene.web &&
    desk.scene.fields.some(
      ({ item, label }) => item.chrome && item.role === 'textfield' && label === keysOf(step.on ?? '').name,
    );
  const steps = filled.flatMap((step): Step[] => (awaitsReturn(step) ? [step, { do: 'key', value: 'Enter' }] : [step]));
  // With nothing selected for it, the field is of one thing only.
  if (steps.length > 0 && !found) desk.agenda.doubts.push(...spansOf(wish, 'all').map(({ text }) => notUsed(text)));
  if (steps.length === 0 || !found) return steps;
  if (span) spend(desk, span);
  return [selecting(found, ''), ...steps];
}

/** None where a command is needed. The wish has the kind that `kindOf` gives it. */
export async function directly(wish: Wish, subject: Subject, likely: Ranked | undefined, desk: Desk): Promise<Step[]> {
  const goes = /^(?:go|select|double|right|press)$/.test(wish.kind) && !(likely && !subject.found);
  const direct = goes ? await goingTo(wish, subject, desk) : undefined;
  if (direct) return [direct];
  const writes = /^(?:set|type)$/.test(wish.kind);
  const inCells = writes || !likely ? await cellSteps(wish, desk, subject) : [];
  const written = inCells.length > 0 || !writes ? inCells : await writing(wish, desk, subject);
  const isOption = ({ text }: Span) => /\p{L}/u.test(text) && desk.scene.targets.some(({ option }) => option === text);
  const isForField = !likely || isDetail(wish) || valuesLeft(wish, desk).some(isOption);
  return written.length === 0 && isForField ? inToolBar(wish, subject, desk) : written;
}
