import lexicon from '../../../resources/guard/secrets.json' with { type: 'json' };

/** Stands where a secret was. Text that holds it is never typed. */
export const MASK = '••••';

/** Word edges that hold for accented letters, and that do not apply to scripts written without spaces. */
const START = '(?<![\\p{Script=Latin}\\p{Script=Cyrillic}\\d])';
const END = '(?![\\p{Script=Latin}\\p{Script=Cyrillic}\\d])';
const WORD = `${START}(?:${lexicon.words.join('|')})${END}`;
const CODE = `${START}(?:${lexicon.codes.join('|')})${END}`;
const NAME = `(?:${WORD}|${CODE})`;
const QUOTED = `"[^"]+"|“[^”]+”|‘[^’]+’|'[^']+'(?!\\w)|\`[^\`]+\``;
/** A full stop or comma before a space ends the sentence; any other mark can be part of a password. */
const BARE = '\\S*[^\\s.,;]';
const DIGITS = `\\d(?:[ -]?\\d){2,18}${END}|(?=[a-z-]*\\d)[a-z\\d][a-z\\d-]{3,}`;
const OWNER = '(?:\\s+(?:for|of|on)\\s+(?:\\S+\\s+){0,2}?\\S+(?=\\s+(?:is|to)\\s|\\s*[:=]))?';
const LINK = `["'”’]?(?:\\s+(?:field|box))?${OWNER}(?:\\s*[:=：是为]\\s*|,?\\s+(?:(?:which|that|it)\\s+)?(?:(?:is|was|to|as|with|of|ist|est|es|should be|will be|type|enter|put)(?:\\s*:)?\\s+)?)`;
const PLACE = `\\s+(?:in|into|in to|as|for)\\s+(?:(?:the|my|our|a|both|its)\\s+)?["'“‘]?(?:[\\p{L}-]+\\s+){0,2}?`;
const GIVING = `${START}(?:type|enter|put|use|using|input|write|paste|key in|fill in|set|try|with|and)\\s+(?:in\\s+)?`;
const SIGN_IN = `${START}(?:(?:log|sign)\\s?(?:me\\s)?(?:in|on)(?:to)?|credentials)${END}`;

/** In each, the first group is kept and the second is the secret. */
const SPELLED_OUT = [
  `(${GIVING})(${QUOTED}|${DIGITS}|${BARE})(?=${PLACE}${NAME})`,
  `(${WORD}\\s+from\\s+(?:${QUOTED}|\\S+)\\s+to\\s+)(${QUOTED}|${BARE})`,
  `(${WORD}\\s+from\\s+)(${QUOTED}|\\S+)(?=\\s+to\\s+${MASK})`,
  `(${WORD}${LINK})(${QUOTED}|${BARE})`,
  `(${CODE}${LINK})(["'“‘]?(?:${DIGITS})["'”’]?)`,
  `(^|\\s)(${QUOTED}|${BARE})(?=\\s+is\\s+(?:the|my)\\s+(?:\\p{L}+\\s+)?${NAME})`,
  `(${SIGN_IN}.{0,40}?\\s[\\w.@+-]+\\s+/\\s+)(${BARE})`,
  `(https?://[^\\s/:@]+:)([^\\s/@]+)(?=@)`,
].map((source) => new RegExp(source, 'giu'));

const CARD = /(?<![\d-])\d(?:[ -]?\d){12,18}(?!\d)/g;
const TOKEN = /\b(?:sk-[\w-]{20,}|gh[pousr]_\w{30,}|xox[abp]-[\w-]{20,}|AKIA[A-Z\d]{16})/g;
const NOT_A_VALUE = new Set(lexicon.notAValue.flatMap((line) => line.split(' ')));

function isCardNumber(text: string): boolean {
  const digits = [...text.replace(/\D/g, '')].reverse().map(Number);
  const luhn = digits.reduce(
    (sum, digit, at) => sum + (at % 2 ? ((digit * 2) % 10) + Math.floor(digit / 5) : digit),
    0,
  );
  return /^[2-6]/.test(text) && luhn % 10 === 0;
}

/** Replaces the passwords, PINs, one-time codes, card numbers and API keys that a text spells out. */
export function maskSecrets(text: string): string {
  const found = new Set<string>();
  let masked = text.replace(CARD, (number) => (isCardNumber(number) ? MASK : number)).replace(TOKEN, MASK);
  for (const pattern of SPELLED_OUT) {
    masked = masked.replace(pattern, (whole, kept: string, value: string) => {
      if (NOT_A_VALUE.has(value.toLowerCase().replace(/[?!:"'”’)]+$/, ''))) return whole;
      const quoted = /^["'“‘`].*["'”’`]$/s.test(value);
      found.add(quoted ? value.slice(1, -1) : value);
      return quoted ? `${kept}${value[0]}${MASK}${value.at(-1)}` : kept + MASK;
    });
  }
  // A secret is often given twice, the second time for a field that only says "confirm".
  for (const secret of found) if (secret.length > 3 && /\P{L}/u.test(secret)) masked = masked.replaceAll(secret, MASK);
  return masked;
}
