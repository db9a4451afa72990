/** The sources as numbers, for train.py. */
import { readFileSync } from 'node:fs';
import { Tokenizer } from '@huggingface/tokenizers';
import { controlName } from '../../../src/core/execute/match/names.ts';
import { KINDS, type Marked, PARTS, type Stretch } from '../../../src/core/knowledge/markup.ts';
import { modelsFolder } from '../../../src/host/paths.ts';
import { FILES, localPath, MIDDLE, type ModelFile } from '../../../src/models/encoder/model-files.ts';
import { type Pieces, piecesIn } from '../../../src/models/encoder/pieces.ts';
import type { Group, Scene } from './sources.ts';

const MOST_PIECES = 128;

/** Each text once, by its number. */
export class Texts {
  readonly numbers = new Map<string, number>();
  readonly pieces: Pieces[] = [];
  readonly #tokenizer: Tokenizer;

  constructor() {
    const json = (file: ModelFile) => JSON.parse(readFileSync(localPath(modelsFolder(), file), 'utf8'));
    this.#tokenizer = new Tokenizer(json(FILES.tokenizer), json(FILES.tokenizerConfig));
  }

  add = (text: string): number => {
    if (!this.numbers.has(text))
      this.numbers.set(text, this.pieces.push(piecesIn(text, this.#tokenizer, MOST_PIECES)) - 1);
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

function taggingOf({ text, clauses, spans }: Marked, kept: boolean, isGoal: boolean, texts: Texts) {
  const number = texts.add(text);
  const { words } = texts.pieces[number] as Pieces;
  const roles = spans.flatMap(({ start, end, label }) => {
    const own = words.flatMap((word, at) => (word.start >= start && word.start < end ? at : []));
    return label && own.length > 0 ? { words: own, label: texts.add(label) } : [];
  });
  const kinds = layerOf(clauses, words, (is) => KINDS.indexOf(is));
  return { text: number, kept, isGoal, kinds, parts: layerOf(spans, words, (is) => PARTS.indexOf(is) + 1), roles };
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
    taggings: [
      ...scenes.flatMap(({ goals, kept }) => goals.map((marked) => taggingOf(marked, kept, true, texts))),
      ...groups
        .filter(({ source }) => source !== 'goals')
        .flatMap(({ phrases }) => phrases.map(({ marked, kept }) => taggingOf(marked, kept, false, texts))),
    ],
  };
}
