import { casual } from 'chrono-node/en';
import { MONTHS } from '../../../words/vocabulary.ts';

export type LiteralKind =
  | 'quoted'
  | 'secret'
  | 'url'
  | 'email'
  | 'chord'
  | 'file'
  | 'handle'
  | 'phone'
  | 'date'
  | 'time'
  | 'amount'
  | 'code'
  /** A sign that is a label: `press +`. */
  | 'sign'
  | 'number';

/** A stretch of text that is one value whatever words it holds. For a quotation, what is between the marks. */
export interface Literal {
  kind: LiteralKind;
  start: number;
  end: number;
  text: string;
}

const QUOTED =
  /"([^"]*)"|“([^”]*)”|«([^»]+)»|「([^」]*)」|`([^`]+)`|(?<![\p{L}\p{N}])['‘]((?:[^'’]|(?<=\p{L})['’](?=\p{L}))+)['’](?![\p{L}\p{N}])/gu;
const SITE_ENDINGS = 'com|org|net|io|dev|edu|gov|co|app|ai|uk|de|fr|info|me|tv|example|test';

/** Earlier kinds win where two overlap. Every repeat is bounded, so that no text makes a match slow. */
const SHAPES: [LiteralKind, RegExp][] = [
  ['secret', /•{3,}(?!•|secret\d)/g],
  ['url', /\bhttps?:\/\/[^\s"<>]*[^\s"<>.,;:!?)]/gi],
  // A key's stand-in, with the rest of its word: a database's address holds one.
  ['code', /(?:(?<![^\s\0])[^\s\0]{1,200}?)?•{4}secret\d+(?:[^\s\0]{0,200}[^\s\0.,;:!?)])?/g],
  ['email', /[\p{L}\p{N}._%+-]{1,64}@[\p{L}\p{N}-]{1,63}(?:\.[\p{L}\p{N}-]{1,63}){1,5}/gu],
  [
    'url',
    new RegExp(
      `\\b(?:(?:[a-z0-9-]{1,63}\\.){1,5}(?:${SITE_ENDINGS})|localhost|\\d{1,3}(?:\\.\\d{1,3}){3})\\b(?!\\.\\w)(?::\\d+)?(?:/[^\\s"]*[^\\s".,;:!?)])?`,
      'gi',
    ),
  ],
  [
    'chord',
    /\b(?:(?:ctrl|control|cmd|command|alt|option|shift|meta|super)(?:\s?[+-]\s?|\s(?=(?:shift|alt|[a-z0-9])\b))){1,4}(?:\w+|[^\s\w])/gi,
  ],
  ['file', /(?<![\w/])(?:~|\.{1,2})?(?:\/[\p{L}\p{N}_.-]{1,80}){1,20}(?<!\.)(?<=\p{L}.{0,80})/gu],
  ['file', /[\p{L}\p{N}_-][\p{L}\p{N}_./-]{0,120}\.[a-z][a-z0-9]{1,4}\b/gu],
  ['handle', /(?<![\w])@\w+/g],
  ['date', /\b(?:\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{4})\b/g],
  ['time', /\b\d\d?(?::\d\d)? ?[ap]m\b/gi],
  ['phone', /(?<![\w.])(?:\+\d[\d ()-]{6,18}\d|\(?\d{3,5}\)?[ -]\d{3,4}[ -]?\d{3,4}|\d{3}-\d{4})(?!\w)/g],
  ['amount', /[$€£¥]\s?\d[\d,]{0,20}(?:\.\d+)?(?<!,)/g],
];
const LATE_SHAPES: [LiteralKind, RegExp][] = [
  ['sign', /(?<=\b(?:click|press|hit|tap|push|then|and|the|on) )[-+−*×÷/=%<>√](?=$|[,.;]| (?!\d))/gi],
  [
    'date',
    new RegExp(
      `(?<=\\b(?:in|from|before|after|since|during) )(?:${MONTHS.join('|')})\\b|\\bthis (?:week|month|year)\\b`,
      'gi',
    ),
  ],
  ['code', /\b(?:[A-Za-z]{1,12}[-_]?\d[\w-]{0,40}|\d{1,4}[A-Z])\b/g],
  ['number', /(?:(?<![\w)])-)?(?<![\p{L}\p{N}])\d+(?:[.,]\d+){0,6}(?![\p{L}\p{N}])/gu],
];

/** The date parser takes many plain words for dates (`now`, `second`, `sun`); these are sure to be meant as one. */
const SURE_DATE = /\d|today|tomorrow|yesterday|tonight|noon|midnight|day\b|(?:next|last) (?:week|month|year)/i;
/** `for 3 days` is a number with a unit. */
const DURATION = /^(?:for|within|after)?\s*\S+\s*(?:s|m|h|d|sec|second|min|minute|hour|day|night|week|month|year)s?$/i;
const MAY_HOLD_DATE = /\d|day|tomorrow|night|noon|week|month|year/i;

function datesIn(text: string): Literal[] {
  if (!MAY_HOLD_DATE.test(text)) return [];
  // Links are hidden from the parser, so that it does not join two values that go in two fields.
  const apart = text.replace(/\b(?:at|to|from|until|till|through|on)\b|,(?! ?\d{4})/gi, (link) =>
    '|'.repeat(link.length),
  );
  return casual.parse(apart, new Date(0)).flatMap((found): Literal[] => {
    const said = found.text.trim();
    if (!SURE_DATE.test(said) || (DURATION.test(said) && /\d/.test(said)) || /^[\d\s.+*-]+$/.test(said)) return [];
    const start = found.index + found.text.indexOf(said);
    const day = found.start.isCertain('day') || found.start.isCertain('weekday') || !found.start.isCertain('hour');
    return [{ kind: day ? 'date' : 'time', start, end: start + said.length, text: said }];
  });
}

/** The literals of a text, in order, none overlapping. */
export function literalsIn(text: string): Literal[] {
  const found: Literal[] = [];
  let rest = text;
  const blank = (start: number, end: number) => {
    rest = rest.slice(0, start) + '\0'.repeat(end - start) + rest.slice(end);
  };
  const take = (shapes: typeof SHAPES) => {
    for (const [kind, shape] of shapes) {
      for (const match of rest.matchAll(shape)) {
        const [start, end] = [match.index, match.index + match[0].length];
        if (match[0].includes('\0')) continue;
        found.push({ kind, start, end, text: match[0] });
        blank(start, end);
      }
    }
  };
  for (const match of text.matchAll(QUOTED)) {
    const [start, end] = [match.index + 1, match.index + match[0].length - 1];
    found.push({ kind: 'quoted', start, end, text: text.slice(start, end) });
    blank(start - 1, end + 1);
  }
  take(SHAPES);
  for (const date of datesIn(rest)) {
    if (date.text.includes('\0')) continue;
    found.push(date);
    blank(date.start, date.end);
  }
  take(LATE_SHAPES);
  return found.sort((a, b) => a.start - b.start);
}

/** What a whole text is, if it is one literal: the inside of a quotation, or something read from the screen. */
export function kindOfText(text: string): Exclude<LiteralKind, 'quoted'> | null {
  const [only] = text.length > 200 ? [] : literalsIn(text);
  return only && only.kind !== 'quoted' && only.text === text.trim() ? only.kind : null;
}
