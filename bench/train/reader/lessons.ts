/** The sources as numbers, for train.py. */
import { readFileSync } from 'node:fs';
import { Tokenizer } from '@huggingface/tokenizers';
import { controlName } from '../../../src/core/execute/match/names.ts';
import { KINDS, type Marked, PARTS, type Part, type Stretch } from '../../../src/core/knowledge/markup.ts';
import { modelsFolder } from '../../../src/host/paths.ts';
import { FILES, localPath, MIDDLE, type ModelFile } from '../../../src/models/encoder/model-files.ts';
import { type Pieces, piecesIn } from '../../../src/models/encoder/pieces.ts';
import { type Group, hashOf, type Scene } from './sources.ts';
import { varying } from './variants.ts';

const MOST_PIECES = 128;
const EPOCHS = 4;
/** The share of each source that an epoch takes, beside all of the everyday goals. */
const DRAWN = { goals: 0.45, 'how-tos': 0.4, phrasebook: 0.03 };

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

function taggingOf(marked: Marked, isGoal: boolean, texts: Texts) {
  const { ids, shapes, words } = texts.piecesOf(marked.text);
  const spans = marked.spans.filter((span) => isTelling(span, marked));
  const roles = spans.flatMap(({ start, end, label }) => {
    const own = words.flatMap((word, at) => (word.start >= start && word.start < end ? at : []));
    return label && own.length > 0 ? { words: own, label: texts.add(label) } : [];
  });
  const kinds = layerOf(marked.clauses, words, (is) => KINDS.indexOf(is));
  return { ids, shapes, isGoal, kinds, parts: layerOf(spans, words, (is) => PARTS.indexOf(is) + 1), roles };
}

/** The last epoch has the goals as they were written. Phrases are many, and each is one clause, so an epoch takes few. */
function epochsOf(groups: Group[], scenes: Scene[], texts: Texts) {
  const varied = varying(scenes);
  return Array.from({ length: EPOCHS }, (_, epoch) => {
    const isDrawn = ({ text }: Marked, share: number) => hashOf(`${epoch} ${text}`) % 100 < 100 * share;
    const goals = scenes.flatMap(({ goals, kept, place }) =>
      goals
        .filter((goal) => !kept && isDrawn(goal, place.startsWith('everyday') ? 1 : DRAWN.goals))
        .map((goal) => (epoch === EPOCHS - 1 ? goal : varied(goal, place, epoch))),
    );
    const phrases = groups.flatMap(({ source, phrases }) =>
      phrases.flatMap(({ marked, kept }) =>
        source !== 'goals' && !kept && isDrawn(marked, DRAWN[source]) ? marked : [],
      ),
    );
    return [...goals.map((one) => taggingOf(one, true, texts)), ...phrases.map((one) => taggingOf(one, false, texts))];
  });
}

export function lessonsOf(groups: Group[], scenes: Scene[], texts: Texts) {
  const keys = new Map<string, number>();
  const keyOf = (label: string) => keys.get(label) ?? keys.set(label, keys.size).size - 1;
  return {
    middle: MIDDLE,
    kinds: KINDS.length,
    parts: PARTS.length + 1,
    groups: groups.map(({ labels, phrases }) => ({
      keys: labels.map((label) => keyOf(controlName(label))),
      labels: labels.map(texts.add),
      phrases: phrases.map(({ text, sign, kept }) => ({ text: texts.add(text), sign, kept })),
    })),
    epochs: epochsOf(groups, scenes, texts),
    kept: scenes.flatMap(({ goals, kept }) => (kept ? goals.map((goal) => taggingOf(goal, true, texts)) : [])),
  };
}
