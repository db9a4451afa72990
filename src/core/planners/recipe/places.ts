/** Which file or folder some words mean. Words that fit more than one mean none. */
import type { Disk } from '../../script/machine.ts';
import { readings, type Token } from '../../script/phrase.ts';
import { absolute, extensionOf, joinPath, parentOf } from '../../script/posix-path.ts';
import type { Param } from '../../script/recipe.ts';
import { isQuotation, spanText, type Wording } from './wording.ts';

export interface Place {
  path: string;
  /** How plainly the words are about the disk: 1 each for an extension and a usual folder, `SPELLED_OUT` for a path. */
  evidence: number;
  /** The extension that the words left out. */
  unsaid?: string;
}

export const SPELLED_OUT = 9;

export interface Surroundings {
  disk: Disk;
  /** The folder that the file manager shows: null without one, `unknown` when it cannot be told. */
  shown: string | null;
  /** The names of the items selected there. */
  selected: string[];
  /** What the step before this one made, which `it` stands for. */
  made: string | null;
}

const folded = (name: string) => name.normalize('NFC').toLowerCase();
const NOUN = '(file|folder|directory|dir|document|item)';

async function within({ disk, shown }: Surroundings, folder: string, relative: string): Promise<Place[]> {
  const exact = joinPath(folder, relative);
  if (relative.includes('/')) return (await disk.kindOf(exact)) ? [{ path: exact, evidence: 1 }] : [];
  const names = await disk.list(folder);
  const tests = [
    (name: string) => name === relative,
    (name: string) => folded(name) === folded(relative),
    // Only what the user is looking at may be named without its extension.
    (name: string) => folder === shown && folded(name) === folded(relative + extensionOf(name)),
  ];
  const found = tests.map((test) => names.filter(test)).find((some) => some.length > 0) ?? [];
  return found.map((name) => ({
    path: joinPath(folder, name),
    evidence: extensionOf(relative) ? 1 : 0,
    unsaid: folded(name) === folded(relative) ? undefined : extensionOf(name),
  }));
}

async function named(around: Surroundings, text: string, type: Param['type'], parent?: string): Promise<Place[]> {
  const { disk, shown } = around;
  const full = absolute(text, disk.home);
  if (full) return (await disk.kindOf(full)) ? [{ path: full, evidence: SPELLED_OUT }] : [];
  if (parent) return within(around, parent, text);
  if (shown === 'unknown') return [];
  const usual = new Map([...(await disk.usualFolders()), ['home', disk.home]]);
  const folders = shown ? [shown] : [...new Set(usual.values())];
  const found = (await Promise.all(folders.map((folder) => within(around, folder, text)))).flat();
  // A usual folder is somewhere to put things. `delete downloads` is never about the folder itself.
  if (type !== 'folder') return found.filter(({ path }) => ![...usual.values()].includes(path));
  const [first = '', ...deeper] = text.split('/');
  const root = usual.get(folded(first));
  const path = root && joinPath(root, ...deeper);
  return path && (await disk.kindOf(path)) ? [{ path, evidence: 1 }, ...found] : found;
}

/** `it`, `here`, `the selected file`. Null when the words are no such thing. */
async function pointedAt(around: Surroundings, tokens: Token[], type: Param['type']): Promise<Place[] | null> {
  const { shown, selected, made } = around;
  const says = (phrase: string) => readings(phrase, tokens).length > 0;
  const folder = shown === 'unknown' ? null : shown;
  if (says(`it | there | (that|new) ${NOUN}`)) return made ? [{ path: made, evidence: 2 }] : [];
  if (type === 'folder' && says(`here | (this|current|same) ${NOUN}`))
    return folder ? [{ path: folder, evidence: 0 }] : [];
  if (says('(parent|enclosing) [folder|directory] | folder above'))
    return folder && type === 'folder' ? [{ path: parentOf(folder), evidence: 0 }] : [];
  if (!says(`selection | this file | (selected|highlighted) (${NOUN}|one)`)) return null;
  return folder && selected.length === 1 ? within(around, folder, selected[0] ?? '') : [];
}

export async function placeOf(
  around: Surroundings,
  wording: Wording,
  tokens: Token[],
  type: Param['type'],
  parent?: string,
): Promise<Place | null> {
  const spans = (phrase: string) => readings(phrase, tokens) as Record<string, Token[]>[];
  const fitting = async (places: Place[]) => {
    const distinct = places.filter(({ path }, at) => places.findIndex((other) => other.path === path) === at);
    const kinds = await Promise.all(distinct.map(({ path }) => around.disk.kindOf(path)));
    return distinct.filter((_, at) => type === 'path' || kinds[at] === type);
  };
  const pointed = parent ? null : await pointedAt(around, tokens, type);
  if (pointed) return (await fitting(pointed))[0] ?? null;

  // The words as they stand come first: a folder may well be called `New folder`.
  const dressed = isQuotation(tokens) ? [] : spans(`[the|my|our] [${NOUN} [called|named]] {name} [${NOUN}]`);
  const names = [tokens, ...dressed.map(({ name = [] }) => name).sort((a, b) => b.length - a.length)];
  for (const name of new Set(names.map((span) => spanText(wording, span)))) {
    const found = await fitting(await named(around, name, type, parent));
    if (found.length > 0) return found.length === 1 ? (found[0] ?? null) : null;
  }
  const placed = parent ? [] : spans("{name} [that's|that is|which is] (in|from|inside|under|on|out of) {folder}");
  for (const { name = [], folder = [] } of placed) {
    const outer = await placeOf(around, wording, folder, 'folder');
    const inner = outer && (await placeOf(around, wording, name, type, outer.path));
    if (inner) return { ...inner, evidence: inner.evidence + outer.evidence };
  }
  return null;
}
