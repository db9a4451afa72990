import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Move } from '../../../src/core/act/move.ts';
import type { Reach, Snapshot } from '../../../src/core/perceive/snapshot.ts';
import type { Choice, Situation } from '../../../src/core/planners/decision.ts';
import { doesTheSame, plain, resolveMoves, Way } from '../labels.ts';
import { loadScreens, type Screen } from './store.ts';

const GOALS = join(import.meta.dirname, 'goals');

export type Expected =
  /** Any of these is a right first move. Their items come from `all`. A null value stands for any. */
  | { kind: 'move'; right: Move[] }
  | { kind: 'none' }
  /** Already met, or a question whose answer contains `answer`. */
  | { kind: 'done'; answer: string | null };

/** A model-labelled goal on a recorded screen. */
export interface Example {
  screen: string;
  /** The page, program or MiniWoB task. Hold out by this. */
  family: string;
  source: Screen['source'];
  goal: string;
  now: number;
  view: Snapshot;
  all: Snapshot;
  expected: Expected;
}

function expectedOf(label: string, snapshot: Snapshot): Expected {
  if (label === 'none') return { kind: 'none' };
  if (label === 'done') return { kind: 'done', answer: null };
  if (label.startsWith('answer ')) return { kind: 'done', answer: label.slice('answer '.length) };
  return { kind: 'move', right: resolveMoves(label, snapshot) };
}

function exampleOf({ name, source, now, view, all }: Screen, goal: string, expected: Expected): Example {
  return { screen: name, family: name.replace(/\..*/, ''), source, goal, now, view, all, expected };
}

/** Every labelled goal, those included whose right move perception did not give: their `right` is empty. */
export function loadLabelled(): Example[] {
  const screens = loadScreens();
  const sections = readdirSync(GOALS)
    .sort()
    .flatMap((file) => readFileSync(join(GOALS, file), 'utf8').split(/^## /m).slice(1));
  const written = sections.flatMap((section) => {
    const [name, ...lines] = section.trim().split('\n');
    const screen = screens.find((one) => one.name === name);
    if (!screen)
      throw new Error(`The screen '${name}' is not recorded: run \`npm run eval -- --record --only ${name}\`.`);
    return lines.map((line) => {
      const [goal, label] = line.split(' => ');
      if (!goal || !label) throw new Error(`'${line}' is not 'goal => label'.`);
      return exampleOf(screen, goal, expectedOf(label, screen.all));
    });
  });
  const episodes = screens.flatMap((screen) => {
    if (!screen.episode) return [];
    const way = new Way(screen.episode.moves);
    // Without its first step on the screen, a later one would pass for it.
    const startsHere = screen.episode.moves.some((move) => move.startsWith('?')) || way.showsNext(screen.all);
    return exampleOf(screen, screen.episode.say, { kind: 'move', right: startsHere ? way.rightMoves(screen.all) : [] });
  });
  return [...written, ...episodes];
}

export function isUnseen({ expected }: Example): boolean {
  return expected.kind === 'move' && expected.right.length === 0;
}

/** The examples that can be learned from. */
export function loadExamples(): Example[] {
  return loadLabelled().filter((example) => !isUnseen(example));
}

export function situationOf(example: Example, reach: Reach): Situation {
  const { goal, now } = example;
  const snapshot = example[reach];
  return { goal, guidance: [], snapshot, history: [], platform: 'linux', now, locale: 'en-US', timeZone: 'UTC' };
}

export function answers(given: string | null, wanted: string | null | undefined): boolean {
  const bare = (text: string) => plain(text).replace(/(?<=\d) ?[×x] ?(?=\d)/g, 'x');
  return !wanted || bare(given ?? '').includes(bare(wanted));
}

export function isRight({ expected }: Example, choice: Choice): boolean {
  if (expected.kind === 'none') return choice.kind === 'none';
  if (expected.kind === 'done') return choice.kind === 'done' && answers(choice.answer, expected.answer);
  return choice.kind === 'move' && expected.right.some((right) => doesTheSame(right, choice.move));
}
