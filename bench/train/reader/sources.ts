/** All that the reader learns from, as groups of texts that ask for the same thing. */
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { controlName } from '../../../src/core/execute/match/names.ts';
import { HowTos } from '../../../src/core/knowledge/how-to.ts';
import { type Kind, type Marked, readMarked, readPhrase, type Stretch } from '../../../src/core/knowledge/markup.ts';
import { readPhrasebook } from '../../../src/core/knowledge/phrasebook.ts';
import { resourcePath } from '../../../src/host/paths.ts';

/** One in so many scenes, and one phrase of each concept and how-to, are kept from the heads to fit the ranker on. */
const SCENES_PER_KEPT = 12;
const LABELLED: Kind[] = ['do', 'on', 'off', 'press', 'go', 'ask', 'not'];

export interface Phrase {
  text: string;
  /** 1 turns it on, and -1 off. */
  sign: number;
  kept: boolean;
  /** The whole of what was typed. */
  marked: Marked;
}

export interface Group {
  source: 'phrasebook' | 'how-tos' | 'goals';
  /** The file, or for goals the scene. */
  place: string;
  labels: string[];
  isSetting?: boolean;
  phrases: Phrase[];
}

const filesIn = (folder: string) =>
  readdirSync(folder)
    .sort()
    .map((name) => ({ name: name.replace(/\.\w+$/, ''), text: readFileSync(join(folder, name), 'utf8') }));

export const hashOf = (text: string) => createHash('sha256').update(text).digest().readUInt32BE();
const signOf = (clause: Stretch<Kind> | undefined) => Number(clause?.is === 'on') - Number(clause?.is === 'off');

function phrasesOf(all: Marked[]): Phrase[] {
  const kept = hashOf(all[0]?.text ?? '') % all.length;
  return all.map((marked, at) => ({ text: marked.text, sign: signOf(marked.clauses[0]), kept: at === kept, marked }));
}

export interface Scene {
  place: string;
  kept: boolean;
  goals: Marked[];
}

export function loadScenes(): Scene[] {
  return filesIn(join(import.meta.dirname, 'goals')).flatMap(({ name, text }) =>
    text
      .split(/^## /m)
      .slice(1)
      .map((section, at) => {
        const lines = section.split('\n').slice(1);
        const goals = lines.filter((line) => line.trim() !== '' && !line.startsWith('#')).map(readMarked);
        return { place: `${name} ${at}`, kept: hashOf(`${name} ${at}`) % SCENES_PER_KEPT === 0, goals };
      }),
  );
}

function groupsOf({ place, kept, goals }: Scene): Group[] {
  const groups = new Map<string, Group>();
  for (const marked of goals) {
    const orders = marked.clauses.filter(({ is }) => is !== 'more');
    for (const clause of marked.clauses) {
      const { is, label, start, end } = clause;
      if (!label || !LABELLED.includes(is)) continue;
      const group = groups.get(controlName(label)) ?? { source: 'goals', place, labels: [label], phrases: [] };
      groups.set(controlName(label), group);
      // With its asides and details, a lone order is a phrase too.
      const texts = new Set([marked.text.slice(start, end), ...(orders.length === 1 ? [marked.text] : [])]);
      for (const text of texts) group.phrases.push({ text, sign: signOf(clause), kept, marked });
    }
  }
  return [...groups.values()];
}

/** A wish in one of the swept programs, and the labels there that serve it. With none, it cannot be met there. */
export interface LabelledWish {
  program: string;
  marked: Marked;
  labels: string[];
}

export const loadWishes = (): LabelledWish[] =>
  filesIn(join(import.meta.dirname, 'wishes')).flatMap(({ name, text }) =>
    text.split('\n').flatMap((line) => {
      const [wish = '', labels] = line.split(/ => (?!.* => )/);
      return labels
        ? { program: name, marked: readPhrase(wish), labels: labels === 'none' ? [] : labels.split(' | ') }
        : [];
    }),
  );

export const loadHowTos = () =>
  filesIn(resourcePath('how-tos')).map(({ name, text }) => ({ name, ...HowTos.parse(JSON.parse(text)) }));

export function loadGroups(): Group[] {
  const concepts = filesIn(resourcePath('phrasebook')).flatMap(({ name, text }) =>
    readPhrasebook(text).map(
      ({ phrases, ...concept }): Group => ({
        source: 'phrasebook',
        place: name,
        ...concept,
        phrases: phrasesOf(phrases),
      }),
    ),
  );
  const howTos = loadHowTos().flatMap(({ name: place, howTos }) =>
    howTos.map(
      ({ name, say }): Group => ({ source: 'how-tos', place, labels: [name], phrases: phrasesOf(say.map(readPhrase)) }),
    ),
  );
  return [...concepts, ...howTos, ...loadScenes().flatMap(groupsOf)];
}
