import { ok } from 'node:assert';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { tool } from '../../../e2e/harness/desktop.ts';
import type { Stage } from '../../eval/stage/stage.ts';
import { watchFacts } from './facts.ts';
import { picture } from './home-files.ts';
import { rest } from './real-input.ts';

const FOLDER = 'Music/harbour';
const SETTINGS = '.config/Kid3/Kid3.conf';
export const BAND = 'The Paper Herons';
export const ALBUM = 'Harbour Lights';
export const RIPPED = 'ripped by TuneGrab';
/** ID3v2 frames by their ids. */
export const SONGS: Record<string, { TIT2: string; TPE1: string; [id: string]: string }> = {
  a: { TIT2: 'Low Tide', TPE1: BAND, TRCK: '1', COMM: RIPPED },
  b: { TIT2: 'Rope and Slat', TPE1: BAND, TRCK: '2', COMM: RIPPED },
  c: { TIT2: 'Night Ferry', TPE1: 'Unknown', TRCK: '3', TCOM: 'Oriel' },
  d: { TIT2: 'Last Lantern', TPE1: BAND },
};
/** Three seconds of silent MPEG frames. */
const SOUND = '\xff\xfb\x90\x00'.padEnd(417, '\0').repeat(115);
const V1_BYTES = 128;

const bytes = (text: string) => Buffer.from(text, 'latin1');
const digest = (text: string) => createHash('sha1').update(bytes(text)).digest('hex').slice(0, 8);
/** Sizes are four bytes, of which a tag's, and a frame's from version 2.4, use seven bits each. */
const sizeBytes = (size: number, base: number) =>
  String.fromCharCode(...[3, 2, 1, 0].map((place) => Math.floor(size / base ** place) % base));
const sizeAt = (file: string, at: number, base: number) =>
  bytes(file.slice(at, at + 4)).reduce((size, byte) => size * base + byte, 0);

function mp3(frames: Record<string, string>): Buffer {
  const tag = Object.entries(frames)
    .map(([id, text]) => [id, id === 'COMM' ? `\0eng\0${text}` : `\0${text}`] as const)
    .map(([id, body]) => `${id}${sizeBytes(body.length, 256)}\0\0${body}`)
    .join('');
  return bytes(`ID3\x03\0\0${sizeBytes(tag.length, 128)}${tag}${SOUND}`);
}

/** All of the text here is ASCII, so any encoding is read by dropping the other bytes. */
const plain = (text: string) => text.replace(/[^ -~]/g, '').trim();

function tagsOf(file: string, cover: string): string[] {
  const end = file.startsWith('ID3') ? 10 + sizeAt(file, 6, 128) : 0;
  const tags: string[] = [];
  for (let at = 10; at < end && file[at] !== '\0'; ) {
    const size = sizeAt(file, at + 4, file[3] === '\x04' ? 128 : 256);
    const [id, body] = [file.slice(at, at + 4).replace('TDRC', 'TYER'), file.slice(at + 10, at + 10 + size)];
    const text = id === 'APIC' ? (body.endsWith(cover) ? 'cover' : 'other') : plain(body.slice(id === 'COMM' ? 4 : 1));
    if (text) tags.push(`${id} ${text}`);
    at += 10 + size;
  }
  const v1 = file.slice(-V1_BYTES).startsWith('TAG') ? file.slice(-V1_BYTES) : '';
  if (v1) tags.push(`v1 ${[3, 33, 63].map((at) => plain(v1.slice(at, at + 30))).join('|')}`);
  const sound = file.slice(end, file.length - v1.length);
  return sound === SOUND ? tags : [...tags, `sound ${digest(sound)}`];
}

export async function openAlbum(stage: Stage) {
  for (const [name, frames] of Object.entries(SONGS)) {
    stage.write(`${FOLDER}/${name}.mp3`, mp3({ ...frames, TALB: ALBUM, TYER: '2019' }));
  }
  const cover = await picture(stage, 'jpg', 'steelblue');
  stage.write('Pictures/harbour-cover.jpg', bytes(cover));
  const { window } = await stage.program(['kid3-qt', stage.path(FOLDER)], /harbour.*Kid3$/);
  // Its first window is taller than the screen.
  await tool(stage.desktop, 'wmctrl', '-ir', String(window), '-b', 'add,maximized_vert,maximized_horz');
  await rest();

  const names = () => readdirSync(stage.path(FOLDER));
  const read = (name: string) => readFileSync(stage.path(`${FOLDER}/${name}`), 'latin1');
  const factsOf = (name: string) => {
    if (name.endsWith('.mp3')) return tagsOf(read(name), cover).map((tag) => `${basename(name, '.mp3')} ${tag}`);
    if (!name.endsWith('.m3u')) return [name];
    const entries = read(name).match(/^[^#\r\n].*/gm) ?? [];
    return [`playlist ${entries.map((entry) => entry.replace(`${stage.path(FOLDER)}/`, '')).sort()}`];
  };
  const facts = () => names().flatMap(factsOf);
  return {
    /** At the start. Each is like `a TIT2 Low Tide`. */
    facts: facts(),
    saved: watchFacts(facts).changed,
    async nothingUnsaved() {
      const title = (await stage.windows()).find((one) => one.title.includes('[modified]'))?.title;
      ok(!title, `There are unsaved changes in ${title}.`);
    },
    hasSetting: (line: string) => ok(stage.read(SETTINGS).split('\n').includes(line), `Kid3's settings lack ${line}.`),
  };
}
