import type { Item } from '../../perceive/snapshot.ts';
import { wordsAbout } from '../guard/controls.ts';
import { isProse } from '../items.ts';
import type { Placing } from './field.ts';

const LIST_FIELD = /\b(tags?|labels|keywords|categories|topics|recipients|comma)\b|^(to|cc|bcc)\W*$/i;
/** Nothing goes after the first kind of character, or before the second. */
const OPENS = /[\s([{“‘/\\@#=_-]$/;
const CLOSES = /^[\s,;.:!?…)\]}”’%/\\@_-]/;
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}\u3000-\u303f\uff00-\uffef]/u;
/** A number, an address or a path, which a space would break. */
const ONE_TOKEN = /^[\d\p{P}\p{Sc}+]+$|^(?:\w+:\/)?\/\S*$/u;
const MAX_LIST = 2000;
const MAX_ENTRY_WORDS = 3;

/** What stands between the entries, if the text is a list. */
function listSeparator(old: string, item: Item): string | undefined {
  if (old.length > MAX_LIST || /\n|[.!?,;]$/.test(old)) return undefined;
  const between = /[,;] ?/.exec(old)?.[0];
  if (LIST_FIELD.test(wordsAbout(item))) return between ?? (old.includes(' ') ? undefined : ', ');
  const entries = old.split(/[,;] ?/);
  const short = entries.every((entry) => entry.split(' ').length <= MAX_ENTRY_WORDS);
  // "Hello, world" has a comma too.
  return !isProse(item) && short && (entries.length > 2 || old === old.toLowerCase()) ? between : undefined;
}

/** The text with what has to stand between it and the old text: a space in a sentence, the comma of a list, or nothing. */
export function joined(old: string, text: string, mode: Placing, item: Item): string {
  if ((mode !== 'append' && mode !== 'prepend') || old === '' || text === '') return text;
  const [end, start] = mode === 'append' ? [old.slice(-1), text.charAt(0)] : [text.slice(-1), old.charAt(0)];
  if (OPENS.test(end) || CLOSES.test(start) || (mode === 'prepend' && /[,;]/.test(end))) return text;
  const token = !isProse(item) && ONE_TOKEN.test(old) && !LIST_FIELD.test(wordsAbout(item));
  if (token && (/^\d+$/.test(text) || old.includes('/'))) return text;
  const between = listSeparator(old, item) ?? (UNSPACED.test(end) && UNSPACED.test(start) ? '' : ' ');
  return mode === 'append' ? between + text : text + between;
}
