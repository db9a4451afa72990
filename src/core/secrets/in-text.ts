/** Secrets in any text: by their shape, by their place in an address, or after a name that leaves little doubt. */
import { cardsIn } from './cards.ts';
import { type SecretSpan, spansOf } from './mask.ts';
import {
  BARE,
  CODE,
  canBe,
  END,
  isUnwordlike,
  KEY,
  kindOf,
  mayNameSecret,
  type Naming,
  PASSWORD,
  QUOTED,
  VAGUE,
} from './names.ts';

/**
 * The library's rules know a key by its exact length, which a key that a page cuts short or OCR misreads does not have.
 * It has none for Google's keys or for web tokens.
 */
const PREFIXED =
  /(?<![A-Za-z\d])(?:[sr]k_(?:live|test)_|whsec_|sk-|gh[pousr]_|github_pat_|gl(?:pat|dt|rt|ptt)-|hf_|xox[abpr]-|AIza|GOCSPX-|ya29\.)[\w-]{12,}/dg;
const SHAPES = [
  /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/dg,
  /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/dg,
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----(?:\s*[A-Za-z\d+/=]{16,})+(?:\s*[A-Za-z\d+/=]{0,15}\s*-----END [A-Z ]+-----)?/dg,
  /\bAuthorization:\s*Basic\s+([A-Za-z\d+/=]{8,})/dgi,
  // The password of an address, whatever its scheme and however weak.
  /:\/\/[^\s/:@]{0,200}:(?!\$?[{<])([^\s/]{1,200})@(?=[\w[])/dg,
  /[?&#;](?:[\w.-]{0,30}(?:token|secret|password|passwd|api[_-]?key|signature|credential)|pwd|jwt|otp)(?<!page_?token|next_?token)=([^\s&#"'<>]{3,}[^\s&#"'<>.,;)])/dgi,
  // These have ordinary meanings too, but then their values are short.
  /[?&#;](?:key|code|sig|auth|j?session(?:_?id)?|phpsessid|sid|ticket)=([^\s&#"'<>]{15,}[^\s&#"'<>.,;)])/dgi,
];

/** Each of those shapes, and a card's number, has one of these. Most texts have none. */
const MAY_HAVE_SHAPE = /[\w-]{12}|\d{4}|[=@]|eyJ|PRIVATE|Basic/i;

/** `hf_hub_download_url` and `sk-learn-tutorials` are names. */
const isRandom = (key: string) => /^[sr]k_|[A-Z].*[A-Z]|[a-z\d]{16}|\d[a-z]+\d/.test(key);

const OWNER = '(?: (?:for|of|to|on) (?:\\S+ ){0,3}?\\S+?(?= is |:))?';
const STATED = `["']?${OWNER}(?: ?[:=：] ?|[是为]| (?:is(?: now)?|ist|est|es|has been (?:re)?set to):? )\\s*`;
/** A plain word is a value only where nothing follows it in its sentence. */
const LAST_WORDS = '\\p{Ll}+(?:(?: \\p{Ll}+){3,23})?(?= ?(?:$|[\\n|]|[.,;](?:\\s|$)))';
const UNQUOTED = `(?!${QUOTED})${BARE}`;
const GROUPED_DIGITS = `\\d(?:[ -]?\\d){2,18}${END}(?![-/:.,]\\d)`;

const NAMES: Record<Naming, string> = { key: KEY, password: PASSWORD, code: CODE, vague: VAGUE };
const PROSE = /\b(?:the|a|an|is|be|to|of|your|you|not|too|and|or|in|for|must|at)\b/;

type Rule = [Naming, string, (value: string, match: RegExpExecArray) => boolean];
const RULES = (
  [
    ...Object.entries(NAMES).map(([naming, name]) => [naming, `${name}${STATED}(${QUOTED})`, () => true]),
    ['key', `${KEY}${STATED}(${UNQUOTED})`, () => true],
    ['vague', `${VAGUE}${STATED}(${UNQUOTED})`, () => true],
    ['password', `${PASSWORD}${STATED}(${UNQUOTED})`, isUnwordlike],
    ['password', `${PASSWORD}${STATED}(${LAST_WORDS})`, (value) => /^\p{Ll}/u.test(value) && !PROSE.test(value)],
    [
      'code',
      `${CODE}(?:${STATED}| )(${GROUPED_DIGITS})`,
      (_, [whole]) => !/^pin \d+$/i.test(whole) || /^PIN/.test(whole),
    ],
    ['code', `${CODE}${STATED}(${UNQUOTED})`, isUnwordlike],
    ['code', `(?<![\\d-])(\\d{4,8})(?= is your (?:\\S+ ){0,2}?${CODE})`, () => true],
    // With nothing but a space between, only letters and digits together tell a value from the rest of a sentence.
    ['password', `${PASSWORD} (${BARE})`, (value) => isUnwordlike(value) && /^(?=.*\d)(?=.*\p{L}).{6}/u.test(value)],
    [
      'key',
      `(?:${KEY}|${VAGUE}) (${BARE})`,
      (value) => isUnwordlike(value) && /^(?=.*\d)(?=.*\p{L})[\w+/=.~-]{16,}$/u.test(value),
    ],
  ] as Rule[]
).map(([naming, source, fits]) => ({ naming, pattern: new RegExp(source, 'dgiu'), fits }));

function namedIn(text: string): SecretSpan[] {
  if (!mayNameSecret(text)) return [];
  return RULES.flatMap(({ naming, pattern, fits }) =>
    spansOf(text, pattern, kindOf(naming), (value, match) => canBe(naming, value) && fits(value, match)),
  );
}

export function secretsInText(text: string): SecretSpan[] {
  if (!MAY_HAVE_SHAPE.test(text)) return namedIn(text);
  const shaped = [
    ...spansOf(text, PREFIXED, 'key', isRandom),
    ...SHAPES.flatMap((shape) => spansOf(text, shape, 'key')),
    ...cardsIn(text),
  ];
  // `?access_token=…&page=2` reads as a name and a value too, but the address knows better where the value ends.
  return [...shaped, ...namedIn(text).filter(({ start }) => !shaped.some((span) => span.start === start))];
}
