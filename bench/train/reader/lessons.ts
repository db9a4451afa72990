/** The sources as numbers, for train.py. */
import { readFileSync } from 'node:fs';
import { Tokenizer } from '@huggingface/tokenizers';
import { controlName } from '../../../src/core/execute/match/names.ts';
import { KINDS, type Marked, PARTS, type Part, type Stretch } from '../../../src/core/knowledge/markup.ts';
import { modelsFolder } from '../../../src/host/paths.ts';
import { FILES, localPath, MIDDLE, type ModelFile } from '../../../src/models/encoder/model-files.ts';
import { type Pieces, piecesIn } from '../../../src/models/encoder/pieces.ts';
import type { Sweep } from '../../knowledge/sweeps.ts';
import { Aims, type Meant } from './aims.ts';
import { loadGlossed, loadSlotted, type Slotted } from './public.ts';
import { type Group, hashOf, type Scene } from './sources.ts';
import { joined, paused, remarked, remarksIn, varying } from './variants.ts';

const MOST_PIECES = 128;
const EPOCHS = 7;
/** One goal in so many has another of its scene put before it, as many get another's remarks, and as many a pause. */
const VARIED_ONE_IN = 6;
/** The share of each source that an epoch takes. */
const DRAWN = { programs: 1, everyday: 0.7, goals: 0.4, 'how-tos': 0.4, phrasebook: 0.3, slotted: 0.06 };
/** Of words whose class is not known, and of those of which it is known only that they have one. */
const [UNKNOWN, SOME] = [-1, -2];

/** Each text once, by its number. */
export class Texts {
  readonly numbers = new Map<string, number>();
  readonly pieces: Pieces[] = [];
  readonly #tokenizer: Tokenizer;

  constructor() {
    const json = (file: ModelFile) => JSON.parse(readFileSync(localPath(modelsFolder(), file), 'utf8'));
    this.#tokenizer = new Tokenizer(json(FILES.tokenizer), json(FILES.tokenizerConfig));
  }

  piecesOf = (text: string) => piecesIn(text, this.#tokenizer, MOST_PIECES);

  add = (text: string): number => {
    if (!this.numbers.has(text)) this.numbers.set(text, this.pieces.push(this.piecesOf(text)) - 1);
    return this.numbers.get(text) as number;
  };
}

/** For each word its class, of which the first is for none, and whether a stretch begins there. */
function layerOf<T>(stretches: Stretch<T>[], words: Pieces['words'], classOf: (is: T) => number) {
  const owners = words.map((word) => stretches.find(({ start, end }) => word.start >= start && word.start < end));
  return {
    classes: owners.map((owner) => (owner ? classOf(owner.is) : 0)),
    starts: owners.map((owner, at) => Number(at === 0 || owner !== owners[at - 1])),
  };
}

/** A name that goes with no value only repeats which command is meant, and writers mark it or not as they please. */
function isTelling({ is, start }: Stretch<Part>, { clauses, spans }: Marked): boolean {
  const clause = clauses.find((one) => one.start <= start && start < one.end);
  if (is !== 'name' || !clause) return is !== 'name';
  const hasValue = spans.some((one) => one.is === 'value' && one.start >= clause.start && one.start < clause.end);
  return hasValue || !/^(?:do|on|off|not|advice)$/.test(clause.is);
}

const wordsOf = (words: Pieces['words'], { start, end }: { start: number; end: number }) =>
  words.flatMap((word, at) => (word.start >= start && word.start < end ? at : []));

/** A phrase is one clause by convention, whatever politeness it holds, so its kinds count for less. */
function taggingOf(marked: Marked, meant: Meant[], isGoal: boolean, texts: Texts) {
  const { ids, shapes, words } = texts.piecesOf(marked.text);
  const spans = marked.spans.filter((span) => isTelling(span, marked));
  const roles = spans.flatMap((span) => {
    const own = wordsOf(words, span);
    return span.label && own.length > 0 ? { words: own, label: texts.add(span.label) } : [];
  });
  const intents = meant.flatMap(({ start, end, ...aim }) => {
    const own = wordsOf(words, { start, end });
    return own.length > 0 ? { words: own, ...aim } : [];
  });
  const kinds = layerOf(marked.clauses, words, (is) => KINDS.indexOf(is));
  const parts = layerOf(spans, words, (is) => PARTS.indexOf(is) + 1);
  return { ids, shapes, weight: isGoal ? 1 : 0.1, kinds, parts, roles, intents };
}

function looseTaggingOf({ text, slots }: Slotted, texts: Texts): ReturnType<typeof taggingOf> {
  const { ids, shapes, words } = texts.piecesOf(text);
  const { classes, starts } = layerOf(
    slots.map((slot) => ({ ...slot, is: SOME })),
    words,
    (is) => is,
  );
  const parts = { classes: classes.map((one) => one || UNKNOWN), starts };
  return { ids, shapes, weight: 0, kinds: layerOf([], words, () => 0), parts, roles: [], intents: [] };
}

/** The last epoch has the goals as they were written. */
function epochsOf(groups: Group[], scenes: Scene[], aims: Aims, texts: Texts) {
  const [varied, slotted] = [varying(scenes), loadSlotted()];
  return Array.from({ length: EPOCHS }, (_, epoch) => {
    const isDrawn = ({ text }: { text: string }, share: number) => (hashOf(text) / 2 ** 32 + epoch * share) % 1 < share;
    const goals = scenes.flatMap(({ goals, kept, place, program }) => {
      const share = DRAWN[program ? 'programs' : place.startsWith('everyday') ? 'everyday' : 'goals'];
      const drawn = goals.filter((goal) => !kept && isDrawn(goal, share));
      const leads = goals.filter(({ clauses }) => clauses.length === 1);
      const remarks = goals.map(remarksIn).filter(({ before, after }) => before ?? after);
      const longer = (goal: Marked) => {
        const lot = hashOf(`${epoch} joined ${goal.text}`);
        const [way, pick] = [lot % VARIED_ONE_IN, Math.floor(lot / VARIED_ONE_IN)];
        const lead = leads[pick % leads.length];
        if (way === 0 && lead && lead !== goal) return joined(lead, goal);
        if (way === 1) return remarked(goal, remarks[pick % remarks.length] ?? {});
        return way === 2 ? paused(goal, pick) : goal;
      };
      const own = epoch === EPOCHS - 1 ? drawn : drawn.map((goal) => varied(longer(goal), place, epoch));
      return own.map((goal) => taggingOf(goal, aims.ofGoal(goal, program), true, texts));
    });
    const phrases = groups.flatMap((group) =>
      group.written
        .filter((phrase) => isDrawn(phrase, DRAWN[group.source === 'how-tos' ? group.source : 'phrasebook']))
        .map((phrase) => taggingOf(phrase, aims.ofPhrase(phrase, group), false, texts)),
    );
    const loose = slotted.filter((one) => isDrawn(one, DRAWN.slotted)).map((one) => looseTaggingOf(one, texts));
    return [...goals, ...phrases, ...loose];
  });
}

export function lessonsOf(groups: Group[], scenes: Scene[], sweeps: Map<string, Sweep>, texts: Texts) {
  const keys = new Map<string, number>();
  const keyOf = (label: string) => keys.get(label) ?? keys.set(label, keys.size).size - 1;
  const aims = new Aims(groups, sweeps, texts);
  const glossed = loadGlossed().map(({ label, texts }) => ({
    labels: [label],
    phrases: texts.map((text) => ({ text, sign: 0, kept: false })),
  }));
  const [epochs, kept] = [
    epochsOf(groups, scenes, aims, texts),
    scenes.flatMap(({ goals, kept, program }) =>
      kept ? goals.map((goal) => taggingOf(goal, aims.ofGoal(goal, program), true, texts)) : [],
    ),
  ];
  return {
    middle: MIDDLE,
    kinds: KINDS.length,
    parts: PARTS.length + 1,
    groups: [...groups, ...glossed].map(({ labels, phrases }) => ({
      keys: labels.map((label) => keyOf(controlName(label))),
      labels: labels.map(texts.add),
      phrases: phrases.flatMap(({ text, sign, kept }) => (kept ? [] : { text: texts.add(text), sign })),
    })),
    epochs,
    kept,
    centres: aims.centres,
    contests: aims.contests,
  };
}
