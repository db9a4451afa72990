/** A value as a field takes it. These are facts, and are worked out rather than learned. */

import vocabulary from '../../../../resources/words/vocabulary.json' with { type: 'json' };
import type { Slot } from '../../knowledge/how-to.ts';
import { MASK } from '../../secrets/mask.ts';
import { type LocalTime, momentOf } from '../../words/dates.ts';
import { termsOf } from '../../words/terms.ts';
import { listOf } from '../../words/vocabulary.ts';

const HOME_FOLDERS = listOf(vocabulary.homeFolders);
const ENDING = /(?<=\S)\.[a-z][a-z\d]{0,7}$/i;

export function numberOf(text: string): string | undefined {
  if (text.includes(MASK)) return undefined;
  const written = /-?\d+(?:,\d{3})*(?:\.\d+)?/.exec(text)?.[0].replaceAll(',', '');
  return written ?? termsOf(text).find(({ stem }) => /^\d+$/.test(stem))?.stem;
}

export const endingOf = (name: string) => ENDING.exec(name)?.[0];
export const withEnding = (name: string, ending: string | undefined) =>
  endingOf(name) || name.includes(MASK) ? name : name + (ending ?? '');

/** A path as it is, and the folders that every home has by their names. */
export function folderOf(text: string): string | undefined {
  if (/^[~/]/.test(text)) return text.replace(/(?<=.)\/$/, '');
  const [first = '', ...rest] = text.replace(/ (?:folder|directory)$/i, '').split('/');
  if (/^home$/i.test(first)) return ['~', ...rest].join('/');
  const known = HOME_FOLDERS.find((name) => name.toLowerCase() === first.toLowerCase());
  return known && ['~', known, ...rest].join('/');
}

function momentIn(text: string, { is, form }: Pick<Slot, 'is' | 'form'>, time: LocalTime): string | undefined {
  const moment = momentOf(is === 'time' && /^\d{1,2}$/.test(text) ? `${text}:00` : text, time, true);
  const iso = is === 'date' ? moment?.date : moment?.time;
  if (!iso || !form) return iso ?? undefined;
  const [a = '', b = '', c = ''] = iso.split(/[-:]/);
  const parts: Record<string, string | number> =
    is === 'date'
      ? { YYYY: a, YY: a.slice(2), MM: b, M: Number(b), DD: c, D: Number(c) }
      : { HH: a, H: Number(a), h: Number(a) % 12 || 12, mm: b, A: Number(a) < 12 ? 'AM' : 'PM' };
  return form.replace(/YYYY|YY|MM?|DD?|HH?|h|mm|A/g, (part) => String(parts[part] ?? part));
}

/** Undefined when the words are not of that sort. */
export function valueFor(text: string, slot: Pick<Slot, 'is' | 'form'>, time: LocalTime): string | undefined {
  switch (slot.is) {
    case 'number':
      return numberOf(text);
    case 'date':
    case 'time':
      return momentIn(text, slot, time);
    case 'file':
      return withEnding(text, slot.form);
    case 'folder':
      return folderOf(text);
    default:
      return text;
  }
}

/** Words are no address, and no telephone number. */
export const misfits = (text: string, field: string) =>
  (/\be-?mail(?: address)?$/i.test(field) && !text.includes('@')) ||
  (/\bphone(?: number)?$/i.test(field) && !/\d/.test(text));
