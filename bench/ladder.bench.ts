/** What System One would be sent, and how often. No server is asked, so this says nothing of its accuracy. */
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Move } from '../src/core/act/move.ts';
import type { Situation } from '../src/core/planners/decision.ts';
import { ModelFailure } from '../src/core/planners/model/endpoint.ts';
import { SHORTLIST } from '../src/core/planners/system-one/decide.ts';
import { listsOf, type Portion } from '../src/core/planners/system-one/menu.ts';
import { askingOf } from '../src/core/planners/system-one/request.ts';
import { progressOf } from '../src/core/ports.ts';
import type { Course } from '../src/core/run/course.ts';
import { describeUsd } from '../src/core/run/format.ts';
import { createEmbeddedPlanner, createFollower } from '../src/core/run/planning.ts';
import { situationAt } from '../src/core/run/record.ts';
import { Settings } from '../src/core/settings.ts';
import { systemClock as clock } from '../src/host/clock.ts';
import { serverFor } from '../src/host/models/servers.ts';
import { packageRoot } from '../src/host/paths.ts';
import { readRun } from '../src/host/storage/run-reader.ts';
import { Meter } from '../src/models/remote/meter.ts';
import { costOf, estimateTokens } from '../src/models/remote/pricing.ts';
import { isUnseen, loadLabelled, situationOf } from './eval/corpus/load.ts';
import { doesTheSame } from './eval/labels.ts';
import { median } from './perception/rig.ts';
import { StoredEncoder } from './train/planner/stored-encoder.ts';

const settings = Settings.parse({ systemOne: { provider: 'typesafe' } });
const server = serverFor('systemone', settings, {});
if (!server || typeof server === 'string') throw new Error(`${server}`);
const { endpoint } = server;
const WIDE: Portion = { skip: 0, items: endpoint.maxOptions - 1, values: endpoint.maxOptions - 1 };
const encoder = new StoredEncoder();
const embedded = createEmbeddedPlanner({ encoder });

/** The real ladder, over a wire that sends nothing. */
async function climb(situation: Situation, course: Course | undefined) {
  const transport = () => Promise.reject(new ModelFailure('lasting', 'is not asked here'));
  const meter = new Meter({ transport, clock, cap: Infinity });
  const rungs = { systemone: endpoint, lead: 'embedded' as const };
  const remote = { rungs, open: meter.open, sight: async () => null };
  const follower = createFollower({ embedded, remote, floor: settings.floor });
  const { options } = await follower.decide(situation, course, progressOf());
  return { looks: options[0].choice.kind === 'look', asks: meter.calls.length > 0 };
}

/** `whole` is the same screen with what is out of view. `right` is null where no move is labelled. */
async function measure(view: Situation, whole: Situation, right: Move[] | null, course?: Course) {
  const first = await climb(view, course);
  const situation = first.looks ? whole : view;
  const { asks } = first.looks ? await climb(whole, course) : first;
  const lists = listsOf(await embedded.candidates(situation), situation, SHORTLIST);
  const tokens = estimateTokens(askingOf(endpoint, situation, lists).request);
  // The labels name items of the whole window, which is also what an unsure step offers.
  const candidates = right ? await embedded.candidates(whole) : [];
  const [short, wide] = [SHORTLIST, WIDE].map((portion) =>
    listsOf(candidates, whole, portion).options.some(({ choice }) =>
      right?.some((move) => doesTheSame(move, choice.move)),
    ),
  );
  return { asks, tokens, labelled: right !== null, short, wide };
}
type Measured = Awaited<ReturnType<typeof measure>>;

function share(all: Measured[], test: (one: Measured) => boolean): string {
  const count = all.filter(test).length;
  return all.length > 0 ? `${((100 * count) / all.length).toFixed(1)}% (${count} of ${all.length})` : '–';
}

function printRows(name: string, all: Measured[]): void {
  for (const [title, some] of [
    [`${name}: every decision`, all],
    [`${name}: those passed up`, all.filter(({ asks }) => asks)],
  ] as const) {
    if (some.length === 0) continue;
    const tokens = some.map((one) => one.tokens).sort((a, b) => a - b);
    const labelled = some.filter((one) => one.labelled);
    const cells = [
      title,
      some.length,
      Math.round(median(tokens)),
      tokens[Math.floor(0.95 * (tokens.length - 1))],
      describeUsd(costOf({ input: median(tokens), output: 0 }, endpoint.price)),
      share(labelled, ({ short }) => short),
      share(labelled, ({ wide }) => wide),
      some === all ? share(all, ({ asks }) => !asks) : '–',
    ];
    console.log(`| ${cells.join(' | ')} |`);
  }
}

/** The folders of the latest `npm run eval` that had a desktop. */
function latestRuns(): string[] {
  const inside = (folder: string) => (existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : []);
  const evaluations = inside(join(packageRoot, '.cache', 'eval')).sort();
  return evaluations.map((folder) => inside(join(folder, 'runs'))).findLast((runs) => runs.length > 0) ?? [];
}

const corpus: Measured[] = [];
const examples = loadLabelled();
for (const example of examples) {
  const right = example.expected.kind === 'move' && !isUnseen(example) ? example.expected.right : null;
  corpus.push(await measure(situationOf(example, 'view'), situationOf(example, 'all'), right));
}
const runs = latestRuns();
const recorded: Measured[] = [];
for (const folder of runs) {
  const record = await readRun(folder);
  for (const [at, turn] of record.turns.entries()) {
    // Whether a recipe fits is not worked out again, and a look is no step.
    if (turn.decision.options[0].choice.kind === 'look' || turn.made?.choice.move.verb === 'script') continue;
    const situation = situationAt(record, turn);
    const whole = { ...situation, snapshot: { ...situation.snapshot, reach: 'all' as const } };
    recorded.push(await measure(situation, whole, null, record.turns[at - 1]?.decision.course));
  }
}
await encoder.close();

console.log(
  '| Over | Decisions | Median tokens | 95th percentile | Median cost | Right move in the first list | In the widened list | Need no remote call |',
);
console.log('|---|---|---|---|---|---|---|---|');
printRows('Corpus', corpus);
printRows(`${runs.length} evaluation runs`, recorded);
console.log(`
The first request that TypeSafe's server would get; none is sent. Its tokenizer is not to be had, so tokens are the
characters of the whole JSON body ÷ 3, and cost is that at its list price. "Passed up" is what \`--decider auto\` asks
about. The corpus holds model-labelled first moves and is the embedded planner's training data, so its shares are
optimistic. The lists' shares leave out ${examples.filter(isUnseen).length} goals whose labelled item is not in the recorded snapshot at all.
The evaluation runs, where \`npm run eval\` has left any, add later steps with their history, less those by recipe.`);
