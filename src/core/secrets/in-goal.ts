/** Secrets in the user's own words, which give them away more loosely than a screen does. */
import lexicon from '../../../resources/guard/secrets.json' with { type: 'json' };
import { secretsInText } from './in-text.ts';
import { type SecretKind, type SecretSpan, spansOf } from './mask.ts';
import {
  anyOf,
  BARE,
  CODE,
  canBe,
  END,
  isUnwordlike,
  KEY,
  namingOf,
  PASSWORD,
  QUOTED,
  START,
  VAGUE,
  wordSet,
} from './names.ts';

const DIGITS = `\\d(?:[ -]?\\d){2,18}${END}|(?=[a-z-]*\\d)[a-z\\d][a-z\\d-]{3,}`;
const OWNER = '(?:\\s+(?:for|of|on|I|we)\\s+(?:\\S+\\s+){0,4}?\\S+(?=\\s+(?:is|to)\\s|\\s*[:=]))?';
const LINK = `["'”’]?(?:\\s+(?:field|box))?${OWNER}(?:\\s*[:=：是为]\\s*|['’]s\\s+|\\s+(?:\\p{Pd}|->|→)\\s+|,?\\s+(?:(?:which|that|it)\\s+)?(?:(?:is|was|being|to|as|with|of|ist|est|es|should be|will be|type|enter|put)(?:\\s*:)?\\s+)?)`;
const PLACE = `\\s+(?:in|into|in to|as|for)\\s+(?:(?:the|my|our|a|both|its)\\s+)?["'“‘]?(?:[\\p{L}-]+\\s+){0,2}?`;
const GIVING = `${START}(?:type|enter|put|use|using|input|write|paste|key in|fill in|set|try|with|and)\\s+(?:in\\s+)?`;
const SIGN_IN = anyOf(['(?:log|sign)\\s?(?:me\\s)?(?:in|on)(?:to)?', 'credentials']);
const ACCOUNT = `${SIGN_IN}(?:\\s+\\S+){0,4}?\\s+(?:as|with|using)\\s+(?:(?:the |my )?(?:e-?mail|user(?:name)?)\\s+)?(?!(?:e-?mail|user(?:name)?|account|the|my)\\s)`;
const EMAIL = `["'“‘]?[\\w.+-]+@[\\w-]+(?:\\.[\\w-]+)+["'”’]?`;
const THEN = '(?:\\s*[/:]\\s*|,?\\s+(?:(?:and|using|with)\\s+)?(?:then\\s+)?)';
const CLAUSE_END = '(?=[.,;](?:\\s|$)|\\s*\\n|\\s*$|\\s+(?:and|then|but|please)\\s|\\s+please$)';
/** The verb, as in `pin 2025 budget to the top`. */
const PINNING = '(?<=^|then |please |you )pin\\s+\\d+\\s+(?!(?:and|then|to|in|into|at|for|on)\\b)\\p{L}';
/** `the API token name` is not the token. */
const NAMED_LAST = '(?!\\s+(?:name|label|id|description|hint))';

const NOT_A_VALUE = wordSet(lexicon.notAValue);
const ABOUT_PASSWORDS = wordSet(lexicon.aboutPasswords);
const LONE_VERBS = wordSet(lexicon.loneVerbs);
const bare = (word: string) => word.toLowerCase().replace(/[?!:"'”’)]+$/, '');

/** "Click the password toggle" names a control. */
const POINTING = new RegExp(`${anyOf(lexicon.pointing)}\\s+(?:(?:the|my)\\s+)?["'“‘]?(?:\\p{L}+\\s+)?$`, 'iu');
const NAME_AND_WORD = new RegExp(`^${PASSWORD}\\s+\\p{L}+["'”’]?$`, 'iu');
/** A bare "code" is a secret only where the goal speaks of proving who one is. */
const PROVING = new RegExp(`${SIGN_IN}|${anyOf(lexicon.proving)}`, 'iu');

type Fits = (value: string, match: RegExpExecArray) => boolean;
const isValue: Fits = (value, { 0: whole, index, input }) =>
  !NOT_A_VALUE.has(bare(value)) && !(NAME_AND_WORD.test(whole) && POINTING.test(input.slice(0, index)));
const isKey: Fits = (value) => canBe('key', value);
const isVagueKey: Fits = (value) => value.length >= 6 && isUnwordlike(value);
const isProof: Fits = (_, { input }) => PROVING.test(input);

/** In each, the last group is the secret. */
const RULES = (
  [
    ['key', `${GIVING}(${QUOTED}|${BARE})(?=${PLACE}${KEY}${NAMED_LAST})`, isKey],
    ['key', `${GIVING}(${QUOTED}|${BARE})(?=${PLACE}${VAGUE}${NAMED_LAST})`, (value) => canBe('vague', value)],
    ['key', `${KEY}${LINK}(${QUOTED}|${BARE})`, isKey],
    ['key', `${VAGUE}${LINK}(${QUOTED}|${BARE})`, isVagueKey],
    ['key', `(?:^|\\s)(${QUOTED}|${BARE})(?=\\s+is\\s+(?:the|my)\\s+(?:\\p{L}+\\s+)?${KEY})`, isKey],
    ['password', `${GIVING}(${QUOTED}|${DIGITS}|${BARE})(?=${PLACE}(?:${PASSWORD}|${CODE}))`, isValue],
    ['password', `${PASSWORD}\\s+from\\s+(?:${QUOTED}|\\S+)\\s+to\\s+(${QUOTED}|${BARE})`, isValue],
    ['password', `${PASSWORD}\\s+from\\s+(${QUOTED}|\\S+)(?=\\s+to\\s+(?!the\\s|my\\s)\\S)`, isValue],
    ['password', `${PASSWORD}${LINK}(${QUOTED}|${BARE})`, isValue],
    [
      'password',
      `(?:^|\\s)(${QUOTED}|${BARE})(?=\\s+is\\s+(?:the|my)\\s+(?:\\p{L}+\\s+)?(?:${PASSWORD}|${CODE}))`,
      isValue,
    ],
    ['password', `${SIGN_IN}.{0,40}?\\s[\\w.@+-]+\\s+/\\s+(${BARE})`, isValue],
    ['password', `${ACCOUNT}(?:${EMAIL}|[\\w.+-]+)${THEN}(${BARE})`, isUnwordlike],
    ['password', `${ACCOUNT}${EMAIL}${THEN}(${QUOTED})`, isValue],
    [
      'password',
      `${ACCOUNT}${EMAIL}${THEN}(${BARE})${CLAUSE_END}`,
      (word, match) => isValue(word, match) && !LONE_VERBS.has(bare(word)) && canBe('password', word),
    ],
    ['password', `${SIGN_IN}.{0,60}?\\spass${LINK}(${QUOTED}|${BARE})`, isValue],
    ['password', `${START}unlock\\s.{0,30}?(?:with|using)\\s+(${BARE})`, isUnwordlike],
    ['code', `(?!${PINNING})${CODE}${LINK}["'“‘]?(${DIGITS})`, isValue],
    ['code', '(?:the|with|enter|type|use|my) code(?: is|:)? (\\d{4,8})\\b', isProof],
    ['code', '\\b(\\d{4,8})(?= (?:as|in|into) the code)', isProof],
  ] as [SecretKind, string, Fits][]
).map(([kind, source, fits]) => ({ kind, pattern: new RegExp(source, 'dgiu'), fits }));

const WORDS = `(?!["'“‘\`])(\\S+?(?: +\\S+?){1,23}?)${CLAUSE_END}`;
/** After these a password follows, whatever its first word. After `the password is`, a remark may. */
const SURE_PHRASE = new RegExp(
  `(?:${START}(?:with|using|and)\\s+${PASSWORD}\\s+|${PASSWORD}\\s*[:=]\\s*)${WORDS}`,
  'dgiu',
);
const LIKELY_PHRASE = new RegExp(
  `(?:(?:${START}(?:with|using|and|enter|type|use)\\s+(?:the|my)\\s+|,\\s*)${PASSWORD}|${PASSWORD}${OWNER}\\s+(?:is|to))\\s+${WORDS}`,
  'dgiu',
);
const GOES_ON = /^(?:in|on|at|to|for|into|from|as)$/i;
const FULL_PHRASE = 4;
const QUESTION_END = 40;

/** A passphrase runs to the end of its clause, or to where the goal plainly goes on: `swordfish on the router`. */
function phrasesIn(goal: string): SecretSpan[] {
  const first = (words: string) => bare(words.split(' ')[0] ?? '');
  const alone = new RegExp(`^\\S+?${CLAUSE_END}`, 'u');
  const found = [
    ...spansOf(goal, SURE_PHRASE, 'password', (words) => !ABOUT_PASSWORDS.has(first(words))),
    ...spansOf(goal, LIKELY_PHRASE, 'password', (words) => !NOT_A_VALUE.has(first(words))),
  ];
  return found.flatMap((span) => {
    const phrase = goal.slice(span.start, span.end);
    const words = [...phrase.matchAll(/\S+/g)];
    const isOdd = isUnwordlike(words[0]?.[0] ?? '');
    // `hunter2 open the inbox` is a password and a clause with no comma between them.
    if (alone.exec(phrase)?.[0] !== phrase && alone.test(phrase)) return [];
    if (isOdd && words.some(([word]) => NOT_A_VALUE.has(bare(word)))) return [];
    const next = words.find(([word], at) => (at === 1 || at >= FULL_PHRASE) && GOES_ON.test(word));
    return { ...span, end: next ? span.start + phrase.slice(0, next.index).trimEnd().length : span.end };
  });
}

/** With a `question`, the words are its reply, which is all a secret if the question asks for one. */
export function secretsInGoal(goal: string, question = ''): SecretSpan[] {
  const asked = namingOf(question.replace(/[\s?.'"’”]+$/, '').slice(-QUESTION_END));
  if (asked && canBe(asked, goal.trim())) return spansOf(goal, /\S(?:.*\S)?/dgs, 'key');
  return [...RULES.flatMap(({ kind, pattern, fits }) => spansOf(goal, pattern, kind, fits)), ...phrasesIn(goal)];
}

/** For what a model wrote. It was shown no secret, so one in its words is made up, or planted by a page. */
export const spellsOutSecret = (text: string) => secretsInText(text).length + secretsInGoal(text).length > 0;
