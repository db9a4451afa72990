/**
 * `npm run train:reader` rebuilds resources/reader from the phrasebook, the how-tos and the goals, with no public data.
 * `senses` trains a pooling head on the encoder, and has to have run once on a machine before the other steps. `tagger`
 * tunes a copy of the encoder's upper layers, `phrases` only embeds what is shipped, so that a start need not, and
 * `ranker` fits a linear score. The weights that match a value to a field, or words to a row, are not fitted.
 */
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Argument, Command } from 'commander';
import { controlName } from '../../../src/core/execute/match/names.ts';
import { bare } from '../../../src/core/planners/learned/ways.ts';
import { meanOf } from '../../../src/core/reader/language.ts';
import { type Contents, SENSE, STEPS_IN_ONE } from '../../../src/core/reader/phrases.ts';
import { LocalEncoder } from '../../../src/host/encoder.ts';
import { modelsFolder, packageRoot, resourcePath } from '../../../src/host/paths.ts';
import { FILES, localPath } from '../../../src/models/encoder/model-files.ts';
import { loadSweeps } from '../../knowledge/sweeps.ts';
import { lessonsOf, Texts } from './lessons.ts';
import { trainRanker } from './ranker.ts';
import { type Group, loadGroups, loadHowTos, loadScenes, loadWishes, type Phrase } from './sources.ts';

const STEPS = ['senses', 'tagger', 'phrases', 'ranker'];
const WORK = join(packageRoot, '.cache', 'reader');

const { args } = new Command('npm run train:reader --')
  .addArgument(new Argument('[steps...]', 'all by default').choices(STEPS))
  .parse();
const steps = args.length > 0 ? args : STEPS;

function python(): string {
  const own = join(WORK, 'python', 'bin', 'python');
  if (!existsSync(own)) {
    execFileSync('python3', ['-m', 'venv', join(WORK, 'python')]);
    execFileSync(own, ['-m', 'pip', 'install', '-r', join(import.meta.dirname, 'requirements.txt')], {
      stdio: 'inherit',
    });
  }
  return own;
}

/** The phrasebook's concepts as they are, and the goals' clauses by their labels. */
function conceptsOf(groups: Group[], isTaken: (phrase: Phrase) => boolean): Group[] {
  const byLabel = new Map<string, Group>();
  for (const group of groups.filter(({ source }) => source === 'goals')) {
    const key = controlName(group.labels[0] ?? '');
    byLabel.set(key, { ...group, phrases: [...(byLabel.get(key)?.phrases ?? []), ...group.phrases] });
  }
  return [...groups.filter(({ source }) => source === 'phrasebook'), ...byLabel.values()]
    .map((group) => ({ ...group, phrases: group.phrases.filter(isTaken) }))
    .filter(({ phrases }) => phrases.length > 0);
}

mkdirSync(WORK, { recursive: true });
const encoder = new LocalEncoder();
await encoder.download();
const [groups, scenes, sweeps, texts] = [loadGroups(), loadScenes(), loadSweeps(), new Texts()];
const lessons = lessonsOf(groups, scenes, texts);
const prebuilt = new Set([
  ...groups.flatMap(({ labels, source, phrases }) => [
    ...labels,
    ...(source === 'how-tos' ? phrases.map(({ text }) => text) : []),
  ]),
  ...loadHowTos().flatMap(({ howTos }) => howTos.flatMap(({ slots = {} }) => Object.keys(slots))),
  ...[...sweeps.values()].flatMap(({ commands, controls, settings }) =>
    [...commands, ...controls, ...settings].map((line) =>
      bare(
        line
          .replace(/^\w+: /, '')
          .split(' > ')
          .at(-1) ?? '',
      ),
    ),
  ),
]);
const wishes = loadWishes();
for (const text of [...prebuilt, ...wishes.map(({ marked }) => marked.text)]) texts.add(text);

const pieces = texts.pieces.map(({ ids }) => ({ ids }));
writeFileSync(join(WORK, 'lessons.json'), JSON.stringify({ ...lessons, texts: pieces }));
const given = [WORK, localPath(modelsFolder(), FILES.weights), resourcePath('reader'), ...steps];
execFileSync(process.env.FARTHING_PYTHON ?? python(), ['-B', join(import.meta.dirname, 'train.py'), ...given], {
  stdio: 'inherit',
});

const senses = new Float32Array(new Uint8Array(readFileSync(join(WORK, 'senses.bin'))).buffer);
function senseOf(text: string): Float32Array | undefined {
  const row = texts.numbers.get(text);
  return row === undefined ? undefined : senses.subarray(row * SENSE, (row + 1) * SENSE);
}

function indexOf(concepts: Group[]): [Contents, Int8Array] {
  const centreOf = (phrases: Phrase[]) => meanOf(phrases.flatMap(({ text }) => senseOf(text) ?? []));
  const sides = concepts.map(({ phrases }) => {
    const isSwitch = [1, -1].every((sign) => phrases.some((one) => one.sign === sign));
    return isSwitch ? [phrases.filter(({ sign }) => sign >= 0), phrases.filter(({ sign }) => sign < 0)] : [phrases];
  });
  const rows = [...[...prebuilt].map(senseOf), ...sides.flat().map(centreOf)];
  const vectors = new Int8Array(rows.length * SENSE);
  const inSteps = (part: number) => Math.max(-127, Math.min(127, Math.round(part * STEPS_IN_ONE)));
  for (const [row, vector] of rows.entries()) vectors.set(vector?.map(inSteps) ?? [], row * SENSE);
  const listed = concepts.map(({ labels, isSetting, phrases }, at) => ({
    labels,
    phrases: phrases.length,
    isSetting: isSetting || undefined,
    isSwitch: sides[at]?.length === 2 || undefined,
  }));
  return [{ texts: [...prebuilt], concepts: listed }, vectors];
}

const [contents, vectors] = indexOf(conceptsOf(groups, () => true));
writeFileSync(resourcePath('reader', 'phrases.generated.json'), `${JSON.stringify(contents)}\n`);
writeFileSync(resourcePath('reader', 'phrases.generated.bin'), vectors);
console.log(`${contents.concepts.length} concepts, and ${vectors.length / SENSE} vectors.`);

if (steps.includes('ranker')) {
  const weights = await trainRanker(groups, wishes, sweeps, indexOf(conceptsOf(groups, ({ kept }) => !kept)), senseOf);
  writeFileSync(resourcePath('reader', 'ranker.generated.json'), `${JSON.stringify({ weights }, null, 2)}\n`);
}
await encoder.close();
