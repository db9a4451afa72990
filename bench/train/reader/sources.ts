/** All that the reader learns from, as groups of texts that ask for the same thing. */
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { controlName } from '../../../src/core/execute/match/names.ts';
import { HowTos } from '../../../src/core/knowledge/how-to.ts';
import { type Kind, type Marked, readMarked, readPhrase, type Stretch } from '../../../src/core/knowledge/markup.ts';
import { readPhrasebook } from '../../../src/core/knowledge/phrasebook.ts';
import { labelsIn } from '../../../src/core/planners/learned/how-tos.ts';
import { resourcePath } from '../../../src/host/paths.ts';

/** One in so many scenes is kept from the heads, to fit the ranker on. */
const SCENES_PER_KEPT = 12;
const LABELLED: Kind[] = ['do', 'on', 'off', 'press', 'go', 'ask', 'not'];

export interface Phrase {
  text: string;
  /** 1 turns it on, and -1 off. */
  sign: number;
  kept: boolean;
}

export interface Group {
  source: 'phrasebook' | 'how-tos' | 'goals';
  /** The file, or for goals the scene. */
  place: string;
  labels: string[];
  isSetting?: boolean;
  /** Those that it was written with. A how-to's `phrases` also hold the goals that ask for it. */
  written: Marked[];
  phrases: Phrase[];
  /** The labels of what a how-to presses or sets. */
  uses?: string[];
}

const filesIn = (folder: string) =>
  readdirSync(folder)
    .sort()
    .map((name) => ({ name: name.replace(/\.\w+$/, ''), text: readFileSync(join(folder, name), 'utf8') }));

export const hashOf = (text: string) => createHash('sha256').update(text).digest().readUInt32BE();
export const signOf = (clause: Stretch<Kind> | undefined) => Number(clause?.is === 'on') - Number(clause?.is === 'off');

const saidAs = (written: Marked[]) => ({
  written,
  phrases: written.map(({ text, clauses }): Phrase => ({ text, sign: signOf(clauses[0]), kept: false })),
});

export interface Scene {
  place: string;
  /** Its goals are labelled by this program's own how-tos and commands. */
  program?: string;
  kept: boolean;
  goals: Marked[];
}

export function loadScenes(): Scene[] {
  return ['goals', 'programs'].flatMap((folder) =>
    filesIn(join(import.meta.dirname, folder)).flatMap(({ name, text }) =>
      text
        .split(/^## /m)
        .slice(1)
        .map((section, at) => {
          const lines = section.split('\n').slice(1);
          const goals = lines.filter((line) => line.trim() !== '' && !line.startsWith('#')).map(readMarked);
          const [place, program] = [`${name} ${at}`, folder === 'programs' ? name : undefined];
          return { place, program, kept: hashOf(place) % SCENES_PER_KEPT === 0, goals };
        }),
    ),
  );
}

export const labelledIn = ({ clauses }: Marked) =>
  clauses.flatMap(({ label, ...clause }) => (label && LABELLED.includes(clause.is) ? { ...clause, label } : []));

/** The program's own comes before one that any program may have. */
export const howToOf = (label: string, program: string | undefined, howTos: Group[]) =>
  (program ? [program, 'general'] : [])
    .map((place) => howTos.find((one) => one.place === place && one.labels[0] === label))
    .find(Boolean);

/** A clause that names a how-to is added to that. */
function groupsOf({ place, program, kept, goals }: Scene, howTos: Group[]): Group[] {
  const groups = new Map<string, Group>();
  for (const marked of goals) {
    const orders = marked.clauses.filter(({ is }) => is !== 'more');
    for (const clause of labelledIn(marked)) {
      const { label, start, end } = clause;
      const fresh: Group = { source: 'goals', place, labels: [label], written: [], phrases: [] };
      const group = howToOf(label, program, howTos) ?? groups.get(controlName(label)) ?? fresh;
      if (group === fresh) groups.set(controlName(label), group);
      // With its asides and details, a lone order is a phrase too.
      const texts = new Set([marked.text.slice(start, end), ...(orders.length === 1 ? [marked.text] : [])]);
      for (const text of texts) group.phrases.push({ text, sign: signOf(clause), kept });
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
  const concepts = filesIn(resourcePath('phrasebook')).flatMap(({ name: place, text }) =>
    readPhrasebook(text).map(
      ({ phrases, ...concept }): Group => ({ source: 'phrasebook', place, ...concept, ...saidAs(phrases) }),
    ),
  );
  const howTos = loadHowTos().flatMap(({ name: place, howTos }) =>
    howTos.map(
      (howTo): Group => ({
        source: 'how-tos',
        place,
        labels: [howTo.name],
        uses: labelsIn(howTo),
        ...saidAs(howTo.say.map(readPhrase)),
      }),
    ),
  );
  return [...concepts, ...howTos, ...loadScenes().flatMap((scene) => groupsOf(scene, howTos))];
}
