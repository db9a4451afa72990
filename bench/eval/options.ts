import { Command, InvalidArgumentError, Option } from 'commander';
import { DeciderName } from '../../src/core/settings.ts';
import { FIRST_UNSEEN_SEED } from './miniwob/goals.ts';

const SETS = ['dev', 'retired', 'held-out', 'miniwob', 'offline'] as const;
export type SetName = (typeof SETS)[number];

export interface Options {
  set: SetName[];
  only?: string[];
  seeds: number;
  firstSeed: number;
  decider: DeciderName;
  repeat?: boolean;
  planner?: string;
  scripted?: boolean;
  record?: boolean;
  verbose?: boolean;
}

function sets(text: string): SetName[] {
  return text.split(',').map((name) => {
    const set = SETS.find((known) => known === name);
    if (!set) throw new InvalidArgumentError(`Choose from ${SETS.join(', ')}.`);
    return set;
  });
}

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

export function readOptions(): Options {
  return new Command('npm run eval --')
    .description('Measures how well Farthing does goals, on a private desktop. See docs/evaluation.md.')
    .option('--set <names>', `any of ${SETS.join(', ')}`, sets, ['dev', 'held-out', 'miniwob'])
    .option('--only <names>', 'goals, tasks or screens whose name starts so, or a skill', (text) => text.split(','))
    .option('--seeds <count>', 'episodes of each MiniWoB task', wholeNumber, 5)
    .option(
      '--first-seed <seed>',
      'tune with one under the default, so that those stay unseen',
      wholeNumber,
      FIRST_UNSEEN_SEED,
    )
    .addOption(new Option('--decider <name>').choices(DeciderName.options).default('embedded'))
    .option('--repeat', 'run each solved goal again with new values, moved windows and reordered rows')
    .option('--planner <folder>', 'have a model plan, whose requests are answered through this folder')
    .option('--scripted', 'play the labelled moves with no decider, to test the goals themselves')
    .option('--record', "record the corpus's screens again")
    .option('--verbose', 'show the steps of goals that pass, too')
    .exitOverride((error) => process.exit(error.exitCode === 0 ? 0 : 2))
    .parse()
    .opts<Options>();
}
