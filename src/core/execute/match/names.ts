/** When two texts name the same thing. Controls go by many names; the user's own things by one. */

import { seemsToHold } from '../../act/verbs/read-back.ts';
import { tidy } from '../../perceive/words.ts';
import { memoByText } from '../../words/memo.ts';
import { means, nearlySame, OPPOSITES, type Term, termsOf } from '../../words/terms.ts';
import { listOf, STOP } from '../../words/vocabulary.ts';

const REMEMBERED = 30_000;
/** What decorates a label: a trailing colon, dots or star, `(required)`, and a mnemonic in brackets. */
const DECORATION = /(?:\s*(?:[:：…*.!]|\((?:required|optional|[_&]\w)\)))+$/i;

/** Case, spacing and the style of quotes apart, the text itself. */
export const folded = memoByText(REMEMBERED, (text) =>
  tidy(text).normalize('NFC').toLowerCase().replace(/[‘’]/g, "'").replace(/[“”]/g, '"'),
);

/** Equal for labels that differ only in case, decoration, mnemonics and plurals. Signs count: `M+` is not `M-`. */
export const controlName = memoByText(REMEMBERED, (label) => {
  const bare = folded(label)
    .replace(DECORATION, '')
    .replace(/[_&](?=\p{L})/gu, '')
    .replace(/&/g, 'and')
    .replace(/(?<=\p{L})[-/](?=\p{L})|[,'"?()]/gu, '')
    .replace(/(?<=\p{L}{3})(?:ies|(?<=[sxz]|[cs]h)es?|(?<!s)s|y|ie)(?!\p{L})/gu, (ending) =>
      /^[iy]/.test(ending) ? 'y' : '',
    );
  return bare.replace(/\s+/g, '') || folded(label);
});

/** Words that say what kind of control is meant, and no label repeats. */
const KINDS = new Set(
  listOf('button, link, field, box, checkbox, tab, menu, option, dropdown, switch, toggle, icon, input'),
);
/** A label with one of these beyond the name does more, or something else: `Delete all`, `Save as`. */
const WIDENS = /^(?:all|every|everything|as|other|others|permanently|forever|and|without)$/;

/** Small words that turn a name around: `Out of stock` is not `In stock`. */
const PARTICLES = /^(?:out|off|up|down)$/;

export interface Nearness {
  /** The shares of the name that the label says only by a synonym or a slip, and of the label that the name leaves unsaid. */
  synonym: number;
  misspelt: number;
  unsaid: number;
}

/** How a label that is not the name may still be meant by it; null when it cannot. */
export function nearness(name: string, label: string): Nearness | null {
  const signs = (text: string) => /(?<=\w)[-+#]+$/.exec(text)?.[0];
  if (signs(name) !== signs(label)) return null;
  const [all, shown] = [termsOf(name), termsOf(label)];
  const said = all.filter(({ stop, lower }, at) => !stop && !(at > 0 && at === all.length - 1 && KINDS.has(lower)));
  const heard = new Set<Term>();
  const found = { synonym: 0, misspelt: 0 };
  for (const term of said) {
    const usable = shown.filter(({ stop, reversed }) => !stop && reversed === term.reversed);
    const same = usable.filter(({ stem }) => stem === term.stem);
    const like = usable.filter(({ senses }) => senses.some((sense) => term.senses.includes(sense)));
    const slipped = usable.filter(({ lower }) => nearlySame(lower, term.lower));
    const partners = [same, like, slipped].find((some) => some.length > 0);
    if (!partners) return null;
    if (partners !== same) found[partners === like ? 'synonym' : 'misspelt'] += 1 / said.length;
    for (const partner of partners) heard.add(partner);
  }
  const extra = shown.filter((term) => !heard.has(term) && !all.some(({ lower }) => lower === term.lower));
  const negates = (terms: readonly Term[]) => terms.some(({ negative, stop }) => negative && stop);
  const opposed = OPPOSITES.some(
    ([a, b]) => all.some((term) => means(term, a)) && extra.some((term) => means(term, b)),
  );
  const lacks = (term: Term) =>
    PARTICLES.test(term.lower) && term.stop && !shown.some(({ lower }) => lower === term.lower);
  if (said.length === 0 || all.some(lacks) || opposed || negates(all) !== negates(shown)) return null;
  if (extra.some(({ negative, lower, senses }) => negative || WIDENS.test(lower) || senses.includes('delete')))
    return null;
  const unsaid = extra.filter(({ stop }) => !stop).length;
  return { ...found, unsaid: unsaid / (unsaid + heard.size) };
}

/** A menu on a command's path may have gained or lost a word since the path was written: `Cast, save and share`. */
export function isMenuCalled(name: string, label: string): boolean {
  const [a, b] = [controlName(name), controlName(label)];
  const bothLong = name.includes(' ') && label.includes(' ');
  return a === b || (bothLong && (a.includes(b) || b.includes(a)));
}

/** Whether a label is the name with a line of explanation after it, as a settings page's entries have. */
export function isTitled(name: string, label: string): boolean {
  const note = folded(label).startsWith(`${folded(name)} `) ? tidy(label).slice(tidy(name).length + 1) : '';
  const [first = ''] = folded(note).split(' ');
  // The word after a proper name may be more of it.
  if (/^\p{Lu}\S*(?: \p{Lu}\S*)+$/u.test(tidy(label).slice(0, tidy(name).length))) return false;
  return /^\p{Lu}\p{Ll}+ [\p{Ll}\d]\S* \S/u.test(note) && !WIDENS.test(first);
}

/** People leave out a file's ending, and so do some file managers. */
export const isStemOf = (name: string, label: string) =>
  !label.includes('@') &&
  !/\.\p{L}/u.test(name) &&
  /^(.*\w)\.[a-z][a-z\d]{1,3}$/s.exec(folded(label))?.[1] === folded(name);

/** Whether OCR could have read the name as this label. A changed digit is another name, unless it became the letter that it looks like. */
export function isMisread(name: string, label: string): boolean {
  const drawn = (text: string) => folded(text).replace(/[il|]/g, '1').replaceAll('o', '0');
  return /\d/.test(name) ? drawn(name) === drawn(label) : seemsToHold(label, name) && seemsToHold(name, label);
}

/** Where the words stand whole in a text, as offsets. A file name or an address is one word. */
export function placesOf(words: string, text: string): number[] {
  const pattern = words
    .trim()
    .replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')
    .replace(/\s+/g, '\\s+')
    .replace(/['’]/g, "['’]");
  const spaced = '[\\p{Script=Latin}\\p{Script=Cyrillic}\\p{Script=Greek}\\p{N}]';
  const [opens, closes] = [`^${spaced}`, `${spaced}$`].map((edge) => new RegExp(edge, 'u').test(words.trim()));
  const whole = new RegExp(`${opens ? `(?<!${spaced})` : ''}${pattern}${closes ? `(?!${spaced})` : ''}`, 'giu');
  return pattern ? Array.from(text.matchAll(whole), ({ index }) => index) : [];
}

/** Stand before a name without being part of it. */
const LEADS_IN = new Set(listOf('mr, mrs, ms, miss, dr, prof, re, fwd, call, email, meet, ask, select, dear'));

/** What follows a name in the name of a copy, a version or another year's. */
const ANOTHER_ONE = /^ (?:- )?\(?(?:copy(?: \d+)?|backup|old|new|draft|final|archived?|v?\d+)\)?$/i;

/**
 * How a text holds a name of the user's: it `is` the name, `has` it whole among other words, or holds only a `longer`
 * name that it is part of, as `Mary Ann Lee` does `Ann Lee`. One word at either end stands for a name, as `Bo` does.
 */
export function holding(name: string, text: string): 'is' | 'has' | 'longer' | null {
  if (folded(name) === folded(text)) return 'is';
  const [wanted, shown] = [tidy(name), tidy(text)];
  if (!folded(shown).includes(folded(wanted))) return null;
  const verdicts = placesOf(wanted, shown).map((at) => {
    const [before, after] = [shown.slice(0, at), shown.slice(at + wanted.length)];
    const named = /^[\p{Lu}\d]/u.test(shown.slice(at));
    const glued = /[\p{L}\p{N}][_.@]$/u.test(before) || /^[-_.@][\p{L}\p{N}]/u.test(after);
    if (glued || (/\p{L}-$/u.test(before) && /^\p{L}/u.test(wanted))) return 'longer';
    const more = shown.split(' ').length - wanted.split(' ').length;
    if (/\.\p{L}\w{1,4}$/u.test(wanted) && !wanted.includes('@')) return more <= 3 ? 'longer' : 'has';
    const unspaced = /^\p{Script=Han}+$/u.test(shown) && shown.length <= wanted.length + 2;
    if (unspaced || ANOTHER_ONE.test(after)) return 'longer';
    // Where nothing has a capital, any word may be a name's.
    if (
      wanted.includes(' ') &&
      more === 1 &&
      shown === shown.toLowerCase() &&
      /^\p{L}+ $/u.test(before) &&
      !STOP.has(before.trim())
    )
      return 'longer';
    const lead = /(\p{Lu}[\p{L}'’]*) $/u.exec(before)?.[1]?.toLowerCase();
    const extended = [
      lead !== undefined && !STOP.has(lead) && !LEADS_IN.has(lead),
      /^ (?:\p{Lu}|\d+$|\(\d+\)$)/u.test(after),
    ];
    return named && (wanted.includes(' ') ? extended.some(Boolean) : extended.every(Boolean)) ? 'longer' : 'has';
  });
  return verdicts.includes('has') ? 'has' : (verdicts[0] ?? null);
}
