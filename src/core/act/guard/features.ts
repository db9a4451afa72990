/** A scene as the names that the scorer has weights for: its words, their senses, and pairs of both. */
import { stemmer } from 'stemmer';
import senses from '../../../../resources/guard/senses.json' with { type: 'json' };
import { wordsOf } from '../../perceive/words.ts';
import type { Scene } from './scene.ts';

export const PRICE = /\p{Sc}\s?(?!0+(?:[.,]0+)?(?![\d.,]))\d+(?:[.,]\d+)*|[1-9][\d.,]*\s?(?:\p{Sc}|usd|eur|gbp)/giu;
const NEGATION = /^(?:no|not|never|nothing|nobody|none|without|cannot)$/;
/** These negate the word before them too: "removes nothing". */
const NO_OBJECT = /^(?:nothing|nobody|none)$/;
/** A stem does not tell Delete from Deleted. */
const ENDING = /(?:ed|ing|s|er|ion|ment)$/;
/** How far apart, in words, two senses still make a pair. */
const SPAN = 4;
/** What turns a command into a question. */
const ASKING = /^(?:are you sure (?:that )?|do |would )?(?:you (?:really )?(?:want|like|wish) to |really )?/i;
const MAX_WORDS = 80;

const SENSES = new Map(['^', '.', '?', '1', 'pricetag'].map((mark) => [mark, [mark]]));
for (const [sense, words] of Object.entries(senses))
  for (const stem of new Set(wordsOf(words).map(stemmer))) SENSES.set(stem, [...(SENSES.get(stem) ?? []), sense]);

function read(text: string, isLabel: boolean) {
  const spelt = text
    .slice(0, MAX_WORDS * 10)
    .replace(PRICE, ' pricetag ')
    .replace(/\S+@\S+/g, ' someone ')
    .replace(/n['’]t\b/gi, ' not')
    .replace(/\d+(?:[.,:]\d+)*/g, (number) => (Number(number) === 0 ? ' no ' : ' 1 '))
    .replace(/&/g, ' and ')
    .replace(/🗑/gu, ' delete ')
    .replace(/(?<=\p{L})_|_(?=\p{L})/gu, ' ');
  const clauses = spelt
    .split(/(?<=[.!?？;])\s/)
    .map((clause) => [...wordsOf(clause), /[?？]$/.test(clause) ? '?' : '.']);
  let negated = '';
  const words = ['^', ...clauses.flat().slice(0, MAX_WORDS)].map((word, at, all) => {
    const stem = stemmer(word);
    if (/^(?:[.?]|but|and|so)$/.test(word)) negated = '';
    const ending = stem === word ? '' : (ENDING.exec(word)?.[0] ?? '');
    const form = (NO_OBJECT.test(all[at + 1] ?? '') ? '!' : negated) + (isLabel && ending ? `-${ending}` : '');
    if (NEGATION.test(word)) negated = '!';
    return { stem, ending, word: stem + form, senses: (SENSES.get(stem) ?? []).map((sense) => sense + form) };
  });
  const single = words.flatMap(({ word, senses }) => [`w:${word}`, ...senses.map((sense) => `s:${sense}`)]);
  const pairs = words.flatMap(({ word, ending, senses }, at) => {
    const ahead = words.slice(at + 1, at + 1 + (at === 0 ? 1 : SPAN));
    const stop = ahead.findIndex(({ stem }) => stem === '.' || stem === '?');
    const later = ahead.slice(0, stop < 0 ? SPAN : stop + 1).flatMap((next) => next.senses);
    return [
      `b:${word}+${ahead[0]?.word ?? ''}`,
      ...crossed('p', senses, later),
      ...crossed('p', senses, ending ? [ending] : []),
    ];
  });
  const [, first, ...rest] = words;
  const verb = first?.senses.length ? first.senses : ['other'];
  const objects = rest.flatMap(({ senses }) => senses);
  const governed = isLabel
    ? [
        ...crossed('b', [`${first?.word}`], objects),
        ...crossed(
          'b',
          verb,
          rest.map(({ word }) => `=${word}`),
        ),
      ]
    : [];
  return {
    stems: words.map(({ stem }) => stem),
    verb,
    senses: [...verb, ...objects],
    single,
    all: [...single, ...pairs, ...governed],
  };
}

function crossed(kind: string, left: string[], right: string[]): string[] {
  return left.flatMap((a) => right.map((b) => `${kind}:${a}*${b}`));
}

const as = (field: string, names: string[]) => [...new Set(names)].map((name) => field + name);

/** "Do you want to delete it?" is read as a button "delete it" too, with the weights that labels have. */
function proposed(text: string): string[] {
  const question = text.split(/(?<=[.!?？])\s/).find((sentence) => /[?？]$/.test(sentence));
  return question ? as('L', read(question.replace(ASKING, '').slice(0, -1), true).all) : [];
}

export function featuresOf({ label, around }: Scene) {
  const [, role = ''] = label.tags;
  const hints = around.filter(({ tags }) => tags[0] === 'hint').map(({ text }) => text);
  // An icon is named by its hints.
  const own = read(wordsOf(label.text).length > 0 ? label.text : [label.text, ...hints].join(' '), true);
  const stance = [
    ...crossed('t', label.tags, ['']),
    ...crossed('p', [role], own.verb),
    `t:${role}*${Math.min(own.stems.length, 9)}`,
  ];
  const rivals = around.filter(({ tags }) => tags[0] === 'rival').map(({ text }) => read(text, true));
  const agrees = as('G', [
    ...own.all,
    ...stance,
    ...crossed(
      'p',
      ['rival'],
      rivals.flatMap(({ verb }) => verb),
    ),
  ]);
  const passages = around.flatMap(({ text, tags }) => {
    const [kind = ''] = tags;
    if (kind === 'rival') return [];
    const said = read(text, false);
    const echoes = ({ stems: [, verb = '.'] }: typeof own) => verb !== '.' && said.stems.includes(verb);
    const place = [...tags, echoes(own) ? 'echo' : rivals.some(echoes) ? 'rivalecho' : 'noecho'];
    return {
      text,
      qualifies:
        tags.includes('beyond') || tags.includes('theirs')
          ? []
          : [...said.single, ...crossed('x', own.verb, said.senses)],
      warns: [
        ...as('W', [
          ...said.all,
          ...crossed('t', [kind, ...label.tags], ['']),
          ...crossed('x', own.verb, said.senses),
          ...(kind === 'prose' ? [] : as(kind, said.single)),
        ]),
        ...(kind === 'row' ? [] : proposed(text)),
      ],
      applies: as('A', [...crossed('t', place, ['', role]), ...crossed('p', place, [...place, ...own.verb])]),
    };
  });
  return {
    /** That the label names a harm. What is typed into a field named Message is not what a button of that name does. */
    names: as(role.startsWith('text') && role !== 'text' ? 'F' : 'L', [...own.all, ...stance]),
    /** That the words around it make that more or less so, as "Basket" does for Remove. */
    qualifies: as(
      'Q',
      passages.flatMap(({ qualifies }) => qualifies),
    ),
    /** That the control goes ahead with what is said around it, as OK does and Help does not. */
    agrees,
    /** For each text, that it warns of a harm, and that it is about this control. */
    passages,
  };
}

export type Features = ReturnType<typeof featuresOf>;
