/**
 * `npm run train:reader` rebuilds resources/reader from the phrasebook, the how-tos, the goals and the public sets.
 * `senses` trains a pooling head on the encoder, and has to have run once on a machine before the other steps. `tagger`
 * tunes a copy of the encoder's upper layers, `phrases` only embeds what is shipped, so that a start need not, and
 * `ranker` fits a linear score. The weights that match a value to a field, or words to a row, are not fitted.
 */
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Argument, Command } from 'commander';
import type { Language } from '../../../src/core/reader/language.ts';
import { Phrases, SENSE } from '../../../src/core/reader/phrases.ts';
import { LocalEncoder } from '../../../src/host/encoder.ts';
import { modelsFolder, packageRoot, resourcePath } from '../../../src/host/paths.ts';
import { FILES, localPath } from '../../../src/models/encoder/model-files.ts';
import { labelsSwept, loadSweeps } from '../../knowledge/sweeps.ts';
import { indexOf, withoutKept } from './centres.ts';
import { lessonsOf, Texts } from './lessons.ts';
import { trainRanker } from './ranker.ts';
import { loadGroups, loadHowTos, loadScenes } from './sources.ts';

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

mkdirSync(WORK, { recursive: true });
const encoder = new LocalEncoder();
await encoder.download();
const [groups, scenes, sweeps, texts] = [loadGroups(), loadScenes(), loadSweeps(), new Texts()];
const lessons = lessonsOf(groups, scenes, sweeps, texts);
const prebuilt = new Set([
  ...groups.flatMap(({ labels, source, written }) => [
    ...labels,
    ...(source === 'how-tos' ? written.map(({ text }) => text) : []),
  ]),
  ...loadHowTos().flatMap(({ howTos }) => howTos.flatMap(({ slots = {} }) => Object.keys(slots))),
  ...[...sweeps.values()].flatMap(labelsSwept),
]);
for (const text of [...prebuilt, ...groups.flatMap(({ phrases }) => phrases.map(({ text }) => text))]) texts.add(text);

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

const [contents, vectors] = indexOf([...prebuilt], groups, senseOf);
writeFileSync(resourcePath('reader', 'phrases.generated.json'), `${JSON.stringify(contents)}\n`);
writeFileSync(resourcePath('reader', 'phrases.generated.bin'), vectors);
console.log(`${contents.concepts.length} concepts, and ${vectors.length / SENSE} vectors.`);

if (steps.includes('ranker')) {
  const language = (await encoder.language()) as Language;
  const phrases = new Phrases(...indexOf([...prebuilt], withoutKept(groups), senseOf));
  const weights = await trainRanker(scenes, sweeps, { ...language, phrases });
  writeFileSync(resourcePath('reader', 'ranker.generated.json'), `${JSON.stringify({ weights }, null, 2)}\n`);
}
await encoder.close();
