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
/** Has a digit or a symbol, as no ordinary word does, and is no address. */
const UNWORDLIKE = `(?!\\S+@\\S+\\.|\\S+://)(?=\\S*[\\d!#$%^&*_+])${BARE}`;
const OWNER = '(?:\\s+(?:for|of|on|I|we)\\s+(?:\\S+\\s+){0,4}?\\S+(?=\\s+(?:is|to)\\s|\\s*[:=]))?';
const LINK = `["'”’]?(?:\\s+(?:field|box))?${OWNER}(?:\\s*[:=：是为]\\s*|['’]s\\s+|\\s+(?:\\p{Pd}|->|→)\\s+|,?\\s+(?:(?:which|that|it)\\s+)?(?:(?:is|was|being|to|as|with|of|ist|est|es|should be|will be|type|enter|put)(?:\\s*:)?\\s+)?)`;
const PLACE = `\\s+(?:in|into|in to|as|for)\\s+(?:(?:the|my|our|a|both|its)\\s+)?["'“‘]?(?:[\\p{L}-]+\\s+){0,2}?`;
const GIVING = `${START}(?:type|enter|put|use|using|input|write|paste|key in|fill in|set|try|with|and)\\s+(?:in\\s+)?`;
const SIGN_IN = `${START}(?:(?:log|sign)\\s?(?:me\\s)?(?:in|on)(?:to)?|credentials)${END}`;

const NOT_A_VALUE = new Set(lexicon.notAValue.flatMap((line) => line.split(' ')));
/** A passphrase: a few words that run to the end of their sentence. */
const PHRASE = `(?:(?!(?:${[...NOT_A_VALUE].join('|')})${END})\\p{L}+(?!\\p{L}) ?){2,8}(?<! )(?=[.,;](?:\\s|$)|\\n|$| and | then )`;

/** The verb, as in `pin 2025 budget to the top`. */
const PINNING = '(?<=^|then |please |you )pin\\s+\\d+\\s+(?!(?:and|then|to|in|into|at|for|on)\\b)\\p{L}';

/** In each, the first group is kept and the second is the secret. */
const SPELLED_OUT = [
  `(${GIVING})(${QUOTED}|${DIGITS}|${BARE})(?=${PLACE}${NAME})`,
  `(${WORD}\\s+from\\s+(?:${QUOTED}|\\S+)\\s+to\\s+)(${QUOTED}|${BARE})`,
  `(${WORD}\\s+from\\s+)(${QUOTED}|\\S+)(?=\\s+to\\s+${MASK})`,
  `(${WORD}(?:\\s*:|\\s+is)\\s+)(${PHRASE})`,
  `(${WORD}${LINK})(${QUOTED}|${BARE})`,
  `(${START}(?:${lexicon.vague.join('|')})${END}${LINK})(?=\\S{6})(${UNWORDLIKE})`,
  `(?!${PINNING})(${CODE}${LINK})(["'“‘]?(?:${DIGITS})["'”’]?)`,
  `(^|\\s)(${QUOTED}|${BARE})(?=\\s+is\\s+(?:the|my)\\s+(?:\\p{L}+\\s+)?${NAME})`,
  `(${SIGN_IN}.{0,40}?\\s[\\w.@+-]+\\s+/\\s+)(${BARE})`,
  `(${SIGN_IN}(?:\\s+\\S+){0,3}?\\s+(?:as|with)\\s+[\\w.@+-]+(?:/|\\s+(?:and|using|with)\\s+))(${UNWORDLIKE})`,
  `(${SIGN_IN}.{0,60}?\\spass${LINK})(${QUOTED}|${BARE})`,
  `(${START}unlock\\s.{0,30}?(?:with|using)\\s+)(${UNWORDLIKE})`,
  `(https?://[^\\s/:@]+:)([^\\s/@]+)(?=@)`,
].map((source) => new RegExp(source, 'giu'));

const CARD = /(?<![\d-])\d(?:[ -]?\d){12,18}(?!\d)/g;
const TOKEN =
  /\b(?:sk-[\w-]{20,}|gh[pousr]_\w{30,}|xox[abp]-[\w-]{20,}|AKIA[A-Z\d]{16}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)/g;
/** A bare "code" is a secret only where the goal speaks of proving who one is. */
const PROVING = new RegExp(`${SIGN_IN}|${START}(?:${lexicon.proving.join('|')})${END}`, 'iu');
const BARE_CODE =
  /(?<=(?:the|with|enter|type|use|my) code(?: is|:)? )\d{4,8}\b|\b\d{4,8}(?= (?:as|in|into) the code)/gi;
/** "Click the password toggle" names a control. */
const POINTING = new RegExp(`${START}(?:${lexicon.pointing.join('|')})\\s+(?:the\\s+)?["'“‘]?(?:\\p{L}+\\s+)?$`, 'iu');
const JUST_THE_WORD = new RegExp(`^${WORD}\\s+$`, 'iu');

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
  if (PROVING.test(text)) masked = masked.replace(BARE_CODE, MASK);
  for (const pattern of SPELLED_OUT) {
    masked = masked.replace(pattern, (whole, kept: string, value: string, at: number) => {
      if (JUST_THE_WORD.test(kept) && /^\p{L}+["'”’]?$/u.test(value) && POINTING.test(masked.slice(0, at)))
        return whole;
      if (NOT_A_VALUE.has(value.toLowerCase().replace(/[?!:"'”’)]+$/, ''))) return whole;
      const quoted = /^["'“‘`].*["'”’`]$/s.test(value);
      found.add(quoted ? value.slice(1, -1) : value);
      return quoted ? `${kept}${value[0]}${MASK}${value.at(-1)}` : kept + MASK;
    });
  }
  // A secret is often given twice, the second time for a field that only says "confirm".
  for (const secret of found) {
    if (secret.length > (/\P{L}/u.test(secret) ? 3 : 7)) masked = masked.replaceAll(secret, MASK);
  }
  return masked;
}
