/** EasyTAG on one album of silent MP3 files. */
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { tool } from '../../../e2e/harness/desktop.ts';
import type { Stage } from '../../eval/stage/stage.ts';
import { watchFacts } from './facts.ts';
import { settingsAre, userFolders } from './gtk-home.ts';
import { picture } from './home-files.ts';
import { rest } from './real-input.ts';

const ALBUM = 'Field Notes';
const SETTINGS = 'org/gnome/easytag';
const DEFAULTS = {
  'id3v1-enabled': 'false',
  'id3v2-enabled': 'true',
  'id3v2-version-4': 'false',
  'id3-strip-empty': 'true',
};
export const ADVERT = 'Free downloads at tunes.example';
const SHARED = { TPE1: 'Marlow Finch', TALB: ALBUM, TYER: '2021', COMM: ADVERT };
/** ID3v2 frames by their ids. */
export const SONGS: Record<string, Record<string, string>> = {
  'track01.mp3': { ...SHARED, TIT2: 'Morning Post', TRCK: '01', TCOM: 'Marlow Finch' },
  'track02.mp3': { ...SHARED, TIT2: 'Coper Ketle', TRCK: '02' },
  'track03.mp3': { ...SHARED, TIT2: 'Winter Orchard', TRCK: '03', TCOM: 'Edith Varley' },
  'track04.mp3': { ...SHARED, TIT2: 'Slow River (Demo)', TRCK: '04' },
  'track05.mp3': {},
};
/** Three seconds of silent MPEG frames. */
const SOUND = '\xff\xfb\x90\x00'.padEnd(417, '\0').repeat(115);
const V1_BYTES = 128;

const bytes = (text: string) => Buffer.from(text, 'latin1');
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
  return bytes(tag ? `ID3\x03\0\0${sizeBytes(tag.length, 128)}${tag}${SOUND}` : SOUND);
}

/** All of the text here is ASCII, so any encoding is read by dropping the other bytes. */
const plain = (text: string) => text.replace(/[^ -~]/g, '').trim();

function tagsOf(file: string, cover: string): string[] {
  const end = file.startsWith('ID3') ? 10 + sizeAt(file, 6, 128) : 0;
  const base = file[3] === '\x04' ? 128 : 256;
  const extendedHeader = file.charCodeAt(5) & 0x40 ? sizeAt(file, 10, base) + (base === 256 ? 4 : 0) : 0;
  const tags: string[] = [];
  for (let at = 10 + extendedHeader; at < end && file[at] !== '\0'; ) {
    const size = sizeAt(file, at + 4, base);
    const [id, body] = [file.slice(at, at + 4).replace('TDRC', 'TYER'), file.slice(at + 10, at + 10 + size)];
    const text = id === 'APIC' ? (body.endsWith(cover) ? 'cover' : 'other') : plain(body.slice(id === 'COMM' ? 4 : 1));
    // EasyTAG adds the length by itself.
    if (text && id !== 'TLEN') tags.push(`${id} ${text}`);
    at += 10 + size;
  }
  const v1 = file.slice(-V1_BYTES).startsWith('TAG') ? V1_BYTES : 0;
  return [...tags, file.slice(end, file.length - v1) === SOUND ? 'sound' : 'damaged sound'];
}

/** A song's facts at the start, under its own name or another. Each is like `track01.mp3 TIT2 Morning Post`. */
export const factsOf = (song: string, name = song) =>
  [...Object.entries(SONGS[song] ?? {}).map((tag) => tag.join(' ')), 'sound'].map((fact) => `${name} ${fact}`);

export async function openFieldNotes(stage: Stage) {
  userFolders(stage);
  for (const [name, frames] of Object.entries(SONGS)) stage.write(`Music/${ALBUM}/${name}`, mp3(frames));
  const cover = await picture(stage, 'jpg', 'olivedrab');
  stage.write('Pictures/front.jpg', bytes(cover));
  stage.write('Pictures/holiday.jpg', bytes(await picture(stage, 'jpg', 'skyblue')));
  const { window } = await stage.program(['easytag', stage.path(`Music/${ALBUM}`)], /EasyTAG/);
  await tool(stage.desktop, 'wmctrl', '-ir', String(window), '-b', 'add,maximized_vert,maximized_horz');
  await rest();

  const factsIn = (path: string) => {
    const [name, file] = [path.replace(`${ALBUM}/`, ''), stage.path(`Music/${path}`)];
    if (statSync(file).isDirectory()) return [`${path}/`];
    const content = readFileSync(file, 'latin1');
    if (name.endsWith('.mp3')) return tagsOf(content, cover).map((tag) => `${name} ${tag}`);
    if (name === path || !name.endsWith('.m3u')) return [path];
    return [`playlist ${(content.match(/^[^#\r\n].*/gm) ?? []).map((entry) => basename(entry)).sort()}`];
  };
  return {
    saved: watchFacts(() => readdirSync(stage.path('Music'), { recursive: true, encoding: 'utf8' }).flatMap(factsIn))
      .changed,
    settings: (changes?: Record<string, string>) => settingsAre(stage, SETTINGS, DEFAULTS, changes),
  };
}
