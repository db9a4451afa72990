/** What people wrote and labelled. It is fetched under `.cache/` and never committed; docs/architecture.md credits it. */
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { XMLParser } from 'fast-xml-parser';
import { packageRoot } from '../../../src/host/paths.ts';

const COMMITS = {
  'sonos/nlu-benchmark': 'b86ac7f1577868c42158d0dec77db50956046696',
  'xliuhw/NLU-Evaluation-Data': 'f6071b496b17d71e6eb43f543af0707f4ff30557',
  'web-arena-x/webarena': 'f62e0b99bc7d9e0cd996d0cf5ebb2225780ec279',
  'GNOME/gnome-user-docs': '46747c67c12109de9234644bcbcb89d1ff5e7d37',
};
const DIALOGS = '/usr/lib/libreoffice/share/config/soffice.cfg';
/** The others are small talk and questions about the world. */
const ON_A_COMPUTER = /^(?:alarm|audio|calendar|email|lists|music|play|social)$/;
const PHRASES_PER_INTENT = 40;

function textsIn(repository: keyof typeof COMMITS, paths: RegExp): string[] {
  const [folder, commit] = [join(packageRoot, '.cache', 'reader', 'public', basename(repository)), COMMITS[repository]];
  const git = (...words: string[]) => execFileSync('git', words, { encoding: 'utf8', maxBuffer: 2 ** 26 });
  if (!existsSync(folder)) {
    git('init', '--quiet', '--bare', `${folder}.part`);
    git('-C', `${folder}.part`, 'fetch', '--depth=1', `https://github.com/${repository}`, commit);
    renameSync(`${folder}.part`, folder);
  }
  const files = git('-C', folder, 'ls-tree', '-r', '--name-only', commit).split('\n');
  return files.filter((path) => paths.test(path)).map((path) => git('-C', folder, 'show', `${commit}:${path}`));
}

/** A request with the stretches that fill a slot. Which part each is, and its clauses, are not known. */
export interface Slotted {
  text: string;
  slots: { start: number; end: number }[];
}

/** Every other one of the pieces is a slot's. */
function slotted(pieces: string[]): Slotted {
  const endOf = (at: number) => pieces.slice(0, at + 1).join('').length;
  const slots = pieces.flatMap((_, at) => (at % 2 === 1 ? { start: endOf(at - 1), end: endOf(at) } : []));
  return { text: pieces.join(''), slots };
}

type Utterance = Record<'scenario' | 'intent' | 'answer_annotation' | 'answer_from_anno', string>;

const utterances = () =>
  textsIn('xliuhw/NLU-Evaluation-Data', /autoGene.*KFold_1\/trainset\/.*\.csv$/)
    .flatMap((text) => parse<Utterance>(text, { columns: true, delimiter: ';', relax_quotes: true }))
    .filter(({ scenario }) => ON_A_COMPUTER.test(scenario));

export function loadSlotted(): Slotted[] {
  type Piece = { text: string; entity?: string };
  const snips = textsIn('sonos/nlu-benchmark', /train_(?:AddTo|Book|Rate|Search)\w+_full\.json$/)
    .flatMap((text) => Object.values<{ data: Piece[] }[]>(JSON.parse(text)).flat())
    .map(({ data }) =>
      slotted(
        data.flatMap(({ text, entity }) =>
          /name|playlist$|artist|value/.test(entity ?? '') ? ['', text] : [text, ''],
        ),
      ),
    );
  const spoken = utterances().map(({ answer_annotation }) => slotted(answer_annotation.split(/\[\w+ : ([^\]]*)\]/)));
  type Task = { intent_template: string; instantiation_dict: Record<string, unknown> };
  const tasks = textsIn('web-arena-x/webarena', /test\.raw\.json$/)
    .flatMap((text): Task[] => JSON.parse(text))
    .map(({ intent_template, instantiation_dict: values }) =>
      slotted(intent_template.split(/{{(\w+)}}/).map((piece, at) => (at % 2 ? `${values[piece] ?? ''}` : piece))),
    );
  return [...snips, ...spoken, ...tasks]
    .map(({ text, slots }) => ({ text, slots: slots.filter(({ start, end }) => start < end) }))
    .filter(({ slots }) => slots.length > 0);
}

/** A label, and what is said of it or to ask for it. */
export interface Glossed {
  label: string;
  texts: string[];
}

const oneLine = (text: string) => text.replace(/\s+/g, ' ').trim();

function helpPages(): Glossed[] {
  const xml = new XMLParser();
  return textsIn('GNOME/gnome-user-docs', /^gnome-help\/C\/.*\.page$/).flatMap((text) => {
    const { title, info } = xml.parse(text).page;
    const isPlain = typeof title === 'string' && typeof info?.desc === 'string';
    return isPlain ? { label: oneLine(title), texts: [oneLine(info.desc)] } : [];
  });
}

interface Widget {
  property?: { name: string; '#text'?: string }[];
  child?: { object?: Widget[] }[];
}

function described({ property = [], child = [] }: Widget): Glossed[] {
  const inside = child.flatMap(({ object = [] }) => object);
  const own = (among: typeof property, name: string) => among.find((one) => one.name === name)?.['#text'];
  const tips = inside.flatMap((one) => own(one.property ?? [], 'AtkObject::accessible-description') ?? []);
  const [label, texts] = [own(property, 'label')?.replaceAll('_', ''), tips.map((tip) => tip.split('. ')[0] ?? '')];
  return [...(label && texts.length > 0 ? [{ label, texts: texts.map(oneLine) }] : []), ...inside.flatMap(described)];
}

function dialogs(): Glossed[] {
  if (!existsSync(DIALOGS))
    throw new Error('Training reads the descriptions in LibreOffice’s dialogs: install it first.');
  const isArray = (name: string) => /^(?:property|child|object)$/.test(name);
  const xml = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: '', parseTagValue: false, isArray });
  return readdirSync(DIALOGS, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.ui'))
    .sort()
    .flatMap((path) => described({ child: [xml.parse(readFileSync(join(DIALOGS, path), 'utf8')).interface] }));
}

export function loadGlossed(): Glossed[] {
  const intents = new Map<string, string[]>();
  for (const { scenario, intent, answer_from_anno } of utterances()) {
    const label = `${scenario} ${intent.replaceAll('_', ' ')}`;
    intents.set(label, [...(intents.get(label) ?? []), answer_from_anno].slice(0, PHRASES_PER_INTENT));
  }
  const all = [...[...intents].map(([label, texts]) => ({ label, texts })), ...helpPages(), ...dialogs()];
  return [...new Map(all.map((one) => [JSON.stringify(one), one])).values()];
}
