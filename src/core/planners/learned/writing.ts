import { is, isProse } from '../../act/items.ts';
import type { Step } from '../../plan/schema.ts';
import { spansOf, type Wish } from '../../reader/reading.ts';
import { type Desk, spend, valuesLeft } from './desk.ts';
import { spanValue } from './how-tos.ts';
import { contentOf } from './overlap.ts';
import { wordingOf } from './ranker.ts';
import { referenceTo } from './reference.ts';
import type { Subject } from './subject.ts';
import { isWhole, linesOf } from './things.ts';
import { endingOf } from './values.ts';
import { isVague } from './winding-up.ts';

const ADDS_LINE =
  /\b(?:add|put|write|type|stick|append|insert)\b.*\b(?:(?:new|own|last|first|another) (?:line|paragraph)|(?:at|to) the (?:very )?(?:end|bottom|top|start))\b/i;

/** It gives words and where in the text they go, whatever its kind was tagged as. */
export const addsLine = (wish: Wish, desk: Desk) =>
  wish.kind === 'do' &&
  !desk.scene.web &&
  ADDS_LINE.test(wish.text) &&
  linesOf(desk.scene).length > 0 &&
  valuesLeft(wish, desk).filter(({ text }) => !endingOf(text)).length === 1;

/** What a wish for a new document gives beside its name is what it is to say. */
export function beginning(wish: Wish, desk: Desk): Step[] {
  const isNew = /^new(?: (?:file|document|tab|text file))?$/i.test(desk.agenda.form?.opener ?? '');
  const text = valuesLeft(wish, desk).find((span) => !endingOf(span.text));
  if (!isNew || !text || desk.scene.dialog !== null || !desk.scene.fields.some(({ item }) => isProse(item))) return [];
  spend(desk, text);
  desk.agenda.form = undefined;
  return [{ do: 'type', value: spanValue(text, desk) }];
}

/** Words of a document are taken out by the keys, since a program's Delete may be of the file. */
export function erasing(wish: Wish, desk: Desk, { span, found }: Subject): Step[] {
  const [verb] = contentOf(wordingOf(wish));
  const rest = contentOf(wordingOf(wish))
    .slice(1)
    .filter(({ lower }) => !isWhole(lower, desk.scene) && !isVague({ text: lower }));
  if (!span || found?.is !== 'words' || wish.kind !== 'do' || !verb?.senses.includes('delete') || rest.length > 1)
    return [];
  const lines = linesOf(desk.scene);
  const line = lines.find((one) => one.includes(found.on.text)) ?? '';
  const isLine = /\b(?:line|bullet|item|paragraph)\b/i.test(wish.text) || line === found.on.text;
  // "Remove the bold from it" is about its format.
  if (rest.length > 0 && !isLine) return [];
  spend(desk, span);
  desk.agenda.chance *= found.p;
  const steps: Step[] = [
    { do: 'select', on: { text: isLine ? line : found.on.text } },
    { do: 'key', value: 'Delete' },
  ];
  // A drawn line is selected with its end.
  const isHeld = desk.scene.fields.some(({ item }) => isProse(item));
  return isLine && isHeld ? [...steps, { do: 'key', value: line === lines[0] ? 'Delete' : 'Backspace' }] : steps;
}

/** Words for a document. */
export function writing(wish: Wish, desk: Desk, { found }: Subject): Step[] {
  const { scene } = desk;
  const values = valuesLeft(wish, desk);
  const places = spansOf(wish, 'place', 'thing');
  const [value] = values;
  const prose = scene.fields.filter(
    ({ item }) => isProse(item) && !is(item, 'readonly') && !(scene.web && item.chrome),
  );
  if (wish.kind === 'set' && value && values.length === 1 && found?.is === 'words') {
    spend(desk, value, ...places);
    desk.agenda.chance *= found.p;
    return [{ do: 'set', on: found.on, value: spanValue(value, desk) }];
  }
  if (wish.kind !== 'type' || !value || prose.length === 0) return [];
  const atStart = /\b(?:the (?:very )?(?:top|start|beginning)|first line)\b/i.test(wordingOf(wish));
  const target = atStart ? prose[0] : prose.at(-1);
  const lines = target?.item.value ?? '';
  const text = spanValue(value, desk);
  const joined = (...parts: (typeof text)[]) =>
    parts.every((part) => typeof part === 'string') ? parts.join('') : { join: parts };
  const elsewhere = places.filter(
    (place) =>
      !/^(?:very )?(?:top|start|beginning|end|bottom|last|first)/i.test(place.text) && !isWhole(place.text, scene),
  );
  const isAfterWords = found?.is === 'words' && /\b(?:after|under|below|beneath)\b/i.test(wish.text);
  if (elsewhere.length > Number(isAfterWords) || (found && !isAfterWords)) return [];
  spend(desk, value, ...places);
  if (found?.is === 'words')
    return [{ do: 'type', on: { ...found.on, whole: 'line' }, at: 'end', value: joined('\n', text) }];
  const on =
    prose.length === 1 && target
      ? referenceTo(target, scene)
      : { role: target?.item.role, pick: atStart ? ('first' as const) : ('last' as const) };
  const own =
    lines === '' || (!atStart && lines.endsWith('\n')) ? text : atStart ? joined(text, '\n') : joined('\n', text);
  return [{ do: 'type', on, at: atStart ? 'start' : 'end', value: own }];
}
