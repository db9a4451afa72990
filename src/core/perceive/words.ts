/** Object placeholders, icon-font glyphs and direction marks, none of which a person reads as text. */
const UNREADABLE = /[\ufffc\ufeff\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\p{Co}]/gu;
/** Most text is, and it needs none of the slow normalising. */
const PLAIN = /^[ -~]*$/;
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]/gu;

/** One line with single spaces. */
export function tidy(text: string | undefined): string {
  return text ? text.replace(UNREADABLE, ' ').replace(/\s+/g, ' ').trim() : '';
}

/** Lower-case words without accents. In scripts that have no spaces, each character is a word. */
export function wordsOf(text: string): string[] {
  if (PLAIN.test(text)) return text.toLowerCase().match(/[a-z\d]+/g) ?? [];
  const plain = text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .toLowerCase();
  return plain.replace(UNSPACED, ' $& ').match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** The words in a class, id or file name: `btnSave-icon_2` gives btn, save, icon. */
export function wordsOfIdentifier(identifier: string): string[] {
  return wordsOf(identifier.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').replace(/\d+/g, ' '));
}

export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/\p{Cs}$/u, '')}…`;
}
