import { is, isProse } from '../../act/items.ts';
import { placesOf } from '../../execute/match/names.ts';
import type { Step } from '../../plan/schema.ts';
import { type Span, spansOf, type Wish } from '../../reader/reading.ts';
import { describedBy, isByLandmark } from './described.ts';
import { type Desk, spend, unspent, valuesLeft } from './desk.ts';
import { spanValue } from './how-tos.ts';
import { contentOf } from './overlap.ts';
import { wordingOf } from './ranker.ts';
import { referenceTo } from './reference.ts';
import type { Subject } from './subject.ts';
import { isWhole, linesOf, placeOf, wordsFor } from './things.ts';
import { endingOf } from './values.ts';
import { isVague } from './winding-up.ts';

/** What a wish for a new document gives beside its name is what it is to say. */
export function beginning(wish: Wish, desk: Desk): Step[] {
  const isNew = /^new(?: (?:file|document|tab|text file))?$/i.test(desk.agenda.form?.opener ?? '');
  const text = valuesLeft(wish, desk).find((span) => !endingOf(span.text));
  if (!isNew || !text || desk.scene.dialog !== null || !desk.scene.fields.some(({ item }) => isProse(item))) return [];
  spend(desk, text);
  desk.agenda.form = undefined;
  return [{ do: 'type', value: spanValue(text, desk) }];
}

export const isErasing = (wish: Wish) =>
  wish.kind === 'do' && contentOf(wordingOf(wish))[0]?.senses.includes('delete') === true;

/** The one line that is meant: by its place if nothing else is said of it, and else the only one that has the words. */
function lineMeant(wish: Wish, { text }: Span, found: string, lines: string[]): string | undefined {
  const isByPlace = spansOf(wish, 'nth').length > 0 || placeOf({ text }) !== undefined;
  const isOnlyLine = spansOf(wish, 'thing', 'trait', 'value').every((span) =>
    /^(?:\w+ )?(?:line|paragraph)(?: \d+)?$/i.test(span.text),
  );
  if (isByPlace) return isOnlyLine ? lines.find((line) => line === found) : undefined;
  const same = lines.filter((line) => line === found);
  const [line, another] = same.length > 0 ? same : lines.filter((one) => placesOf(found, one).length > 0);
  return another === undefined ? line : undefined;
}

/** Words of a document are taken out by the keys, since a program's Delete may be of the file. */
export function erasing(wish: Wish, desk: Desk, { span, found }: Subject): Step[] {
  if (!span || found?.is !== 'words' || !isErasing(wish) || isByLandmark(wish)) return [];
  const rest = contentOf(wordingOf(wish))
    .slice(1)
    .filter(({ lower }) => !isWhole(lower, desk.scene) && !isVague({ text: lower }));
  const lines = linesOf(desk.scene);
  const line = lineMeant(wish, span, found.on.text, lines);
  const isWithin = /\b(?:from|in|on) (?:the |that |this )?(?:\w+ )?line\b|\bthe word\b/i.test(wish.text);
  const isLine =
    !isWithin &&
    (/\b(?:line|bullet|item|paragraph)\b/i.test(wish.text) || line?.toLowerCase() === span.text.toLowerCase());
  const isOwnWords = found.on.text.toLowerCase() === span.text.toLowerCase();
  // "Remove the bold from it" is about its format.
  if (line === undefined || rest.length > Number(isLine) || !(isLine || isOwnWords)) return [];
  spend(desk, span);
  desk.agenda.chance *= found.p;
  const steps: Step[] = [
    {
      do: 'select',
      on: isLine
        ? {
            text: line,
            ...(lines.some((one) => one !== line && one.includes(line)) && {
              pick: lines.filter((one) => one.includes(line)).indexOf(line) + 1,
            }),
          }
        : found.on,
    },
    { do: 'key', value: 'Delete' },
  ];
  // A drawn line is selected with its end.
  const isHeld = desk.scene.fields.some(({ item }) => isProse(item));
  return isLine && isHeld ? [...steps, { do: 'key', value: line === lines[0] ? 'Delete' : 'Backspace' }] : steps;
}

/** Words for a document. */
export async function writing(wish: Wish, desk: Desk, { found }: Subject): Promise<Step[]> {
  const { scene } = desk;
  const values = valuesLeft(wish, desk);
  const places = unspent(desk, spansOf(wish, 'place', 'thing'));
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
      !/^(?:very )?(?:top|start|beginning|end|bottom|last|first)/i.test(place.text) &&
      (!isWhole(place.text, scene) || scene.targets.some(({ kind, label }) => kind === 'row' && label === place.text)),
  );
  const [landmark, another] = elsewhere;
  const lead = desk.reading.goal.slice(0, landmark?.start ?? 0);
  const side = /\b(?:(after|under|below|beneath)|before|above)(?: \S+){0,4}? ["'“‘]?$/i.exec(lead);
  const isByLine = landmark && side && !/\bwords?\b/i.test(side[0]);
  const line = isByLine ? await wordsFor(describedBy(landmark, wish, desk), scene, desk.language) : undefined;
  const isWithin = /\b(?:before|above) the\b|\bafter the first\b|\bof the \w+ line\b/i.test(wordingOf(wish));
  if (another || (line?.is !== 'words' && (landmark || isWithin || found))) return [];
  spend(desk, value, ...places);
  if (line?.is === 'words') {
    const on = { ...line.on, whole: 'line' as const };
    desk.agenda.chance *= line.p;
    return [
      side?.[1]
        ? { do: 'type', on, at: 'end', value: joined('\n', text) }
        : { do: 'type', on, at: 'start', value: joined(text, '\n') },
    ];
  }
  const on =
    prose.length === 1 && target
      ? referenceTo(target, scene)
      : { role: target?.item.role, pick: atStart ? ('first' as const) : ('last' as const) };
  const own =
    lines === '' || (!atStart && lines.endsWith('\n')) ? text : atStart ? joined(text, '\n') : joined('\n', text);
  return [{ do: 'type', on, at: atStart ? 'start' : 'end', value: own }];
}
