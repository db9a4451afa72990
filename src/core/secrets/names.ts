/** The words that name a secret, and what can be the value beside them. */
import lexicon from '../../../resources/guard/secrets.json' with { type: 'json' };
import type { SecretKind } from './mask.ts';

/** Word edges that hold for accented letters, and that do not apply to scripts written without spaces. */
export const START = '(?<![\\p{Script=Latin}\\p{Script=Cyrillic}\\d])';
export const END = '(?![\\p{Script=Latin}\\p{Script=Cyrillic}\\d])';
export const anyOf = (names: string[]) => `${START}(?:${names.join('|')})${END}`;
export const wordSet = (...lines: string[][]) => new Set(lines.flat().flatMap((line) => line.split(' ')));

export const PASSWORD = anyOf(lexicon.passwords);
export const KEY = anyOf(lexicon.keys);
export const CODE = anyOf(lexicon.codes);
/** These have ordinary meanings too, so their value has to look the part. */
export const VAGUE = anyOf(lexicon.vague);

export const QUOTED = `"[^"\\n]{1,400}"|“[^”\\n]{1,400}”|‘[^’\\n]{1,400}’|'[^'\\n]{1,400}'(?!\\w)|\`[^\`\\n]{1,400}\``;
/** A full stop or comma before a space ends the sentence; any other mark can be part of a password. */
export const BARE = '\\S*[^\\s.,;]';

export type Naming = SecretKind | 'vague';
export const kindOf = (naming: Naming): SecretKind => (naming === 'vague' ? 'key' : naming);

const LONGEST_LABEL = 60;
/** A label names a secret by its last words: `Your API token`, but not `API token name` or `Password reset`. */
const LABELS = Object.entries({ key: KEY, password: PASSWORD, code: CODE, vague: VAGUE }).map(
  ([naming, name]) =>
    [naming as Naming, new RegExp(`${name}(?: value| is)?(?: ?\\([^)]*\\))?[\\s:：=*]*$`, 'iu')] as const,
);

const NAME_ANYWHERE = new RegExp([lexicon.passwords, lexicon.keys, lexicon.codes, lexicon.vague].flat().join('|'), 'i');
/** A quick look, which spares nearly all of a screen's texts the slower rules. */
export const mayNameSecret = (text: string) => NAME_ANYWHERE.test(text);

export function namingOf(label: string): Naming | null {
  if (label.length > LONGEST_LABEL || !mayNameSecret(label)) return null;
  return LABELS.find(([, pattern]) => pattern.test(label))?.[0] ?? null;
}

const ORDINARY = wordSet(lexicon.notAValue, lexicon.states);
/** What is said about a secret is mostly a participle or an adjective: `changed`, `missing`, `case-sensitive`. */
const DESCRIBES = /^[a-z-]{3,}(?:ed|ing|able|ible|ive|ly)$/i;
/** A date, a time, an amount, a count with its unit, an address, a path, or a template's blank. */
const OTHER_VALUE =
  /^(?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4}(?:[T ].*)?|\d\d?:\d\d.*|\p{Sc}[\d.,]+|\d{1,3}(?:[-–+%]\w*|\.\d+)?|\d{1,3}(?:,\d{3})+|[\w.+-]+@[\w-]+\.[a-z.]+|\w+:\/\/.*|~?\/[\w.-]+\/.*|\$?[{<[(].*[}>\])]|\$[A-Z_]+|[\w.]+\(.*|(?:process|os)\.env.*|YOUR[_-].*|2FA)$/u;
const HIDDEN = /[•●∙]|\*{3}|^x{4,}$|^[^\p{L}\p{N}]*$/iu;

export const isOrdinaryWord = (word: string) => ORDINARY.has(word.toLowerCase().replace(/[?!:."'”’)]+$/, ''));

/** One word that has a digit, a symbol or capitals inside it, as no ordinary word does. */
export function isUnwordlike(value: string): boolean {
  const odd = /\d|[!#$%^&*_+=@~]./.test(value) || /\p{Ll}\p{Lu}.*\p{Ll}\p{Lu}/u.test(value);
  return odd && !/\s/.test(value) && !OTHER_VALUE.test(value) && !HIDDEN.test(value);
}

/** Whether a value, which is surely that of its name, is a secret rather than a remark such as `Not set`. */
export function canBe(naming: Naming, value: string): boolean {
  if (HIDDEN.test(value) || OTHER_VALUE.test(value.replace(/^\d{3}$/, naming === 'code' ? '' : '$&'))) return false;
  if (naming === 'code') return /^(?:\d(?:[ -]?\d){2,18}|(?=.*\d)[a-z\d][a-z\d-]{3,40})$/i.test(value);
  if (naming === 'vague') return value.length >= 8 && isUnwordlike(value);
  const [first = '', ...more] = value.split(/\s+/);
  if (naming === 'key') return more.length === 0 && (isUnwordlike(value) ? value.length >= 6 : value.length >= 16);
  const isRemark = isOrdinaryWord(first) || DESCRIBES.test(first) || /\b(?:ago|characters)\b/.test(value);
  // A passphrase may begin with any word, and a remark begins with a capital.
  return !isRemark || (more.length >= 2 && /^\p{Ll}+(?: \p{Ll}+)+$/u.test(value));
}
