/** The vectors that are shipped: of labels and phrases, and of the centre of each concept's and how-to's phrases. */
import { controlName } from '../../../src/core/execute/match/names.ts';
import { meanOf, type Vector } from '../../../src/core/reader/language.ts';
import { type Contents, SENSE, STEPS_IN_ONE } from '../../../src/core/reader/phrases.ts';
import type { Group, Phrase } from './sources.ts';

export const withoutKept = (groups: Group[]) =>
  groups.map((group) => ({ ...group, phrases: group.phrases.filter(({ kept }) => !kept) }));

/** The phrasebook's concepts as they are, and the goals' clauses by their labels. */
export function conceptsOf(groups: Group[]): Group[] {
  const byLabel = new Map<string, Group>();
  for (const group of groups.filter(({ source }) => source === 'goals')) {
    const key = controlName(group.labels[0] ?? '');
    byLabel.set(key, { ...group, phrases: [...(byLabel.get(key)?.phrases ?? []), ...group.phrases] });
  }
  const all = [...groups.filter(({ source }) => source === 'phrasebook'), ...byLabel.values()];
  return all.filter(({ phrases }) => phrases.length > 0);
}

/** A switch has one side for on and then one for off. */
export function sidesOf({ phrases }: Group): Phrase[][] {
  const isSwitch = [1, -1].every((sign) => phrases.some((one) => one.sign === sign));
  return isSwitch ? [phrases.filter(({ sign }) => sign >= 0), phrases.filter(({ sign }) => sign < 0)] : [phrases];
}

export function indexOf(
  texts: string[],
  groups: Group[],
  senseOf: (text: string) => Vector | undefined,
): [Contents, Int8Array] {
  const [concepts, howTos] = [conceptsOf(groups), groups.filter(({ source }) => source === 'how-tos')];
  const centreOf = (phrases: Phrase[]) => meanOf(phrases.flatMap(({ text }) => senseOf(text) ?? []));
  const rows = [...texts.map(senseOf), ...[...concepts, ...howTos].flatMap(sidesOf).map(centreOf)];
  const vectors = new Int8Array(rows.length * SENSE);
  const inSteps = (part: number) => Math.max(-127, Math.min(127, Math.round(part * STEPS_IN_ONE)));
  for (const [row, vector] of rows.entries()) vectors.set(vector?.map(inSteps) ?? [], row * SENSE);
  const isSwitch = (group: Group) => sidesOf(group).length === 2 || undefined;
  const contents = {
    texts,
    concepts: concepts.map((group) => ({
      labels: group.labels,
      phrases: group.phrases.length,
      isSetting: group.isSetting || undefined,
      isSwitch: isSwitch(group),
    })),
    howTos: howTos.map((group) => ({
      first: group.written[0]?.text ?? '',
      name: group.labels[0] ?? '',
      isSwitch: isSwitch(group),
    })),
  };
  return [contents, vectors];
}
