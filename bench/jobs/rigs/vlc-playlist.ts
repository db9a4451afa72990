/** VLC, stopped on a playlist of three songs, and readers of what it writes. */
import { deepStrictEqual, ok, strictEqual } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tool } from '../../../e2e/harness/desktop.ts';
import type { Stage } from '../../eval/stage/stage.ts';
import { kept } from '../install.ts';

const RATE = 8000;
const SONGS = [
  { file: 'morning.ogg', title: 'Morning Walk', artist: 'Ada Lin', seconds: 120 },
  { file: 'rain.ogg', title: 'Rain Song', artist: 'The Pines', seconds: 190 },
  { file: 'city.ogg', title: 'City Lights', artist: 'Ada Lin', seconds: 90 },
];
const SETTINGS = '.config/vlc/vlcrc';
/** Past the first-run question, offline, and with no need of a sound card. */
const FIRST_SETTINGS = '[qt]\nqt-privacy-ask=0\n[core]\nmetadata-network-access=0\naout=adummy\n';

/** VLC lists no track on the session bus until it has been played, so its window is asked. */
const COUNT_TRACKS = `
import pyatspi
app = next(app for app in pyatspi.Registry.getDesktop(0) if app and 'vlc' in app.name.lower())
tables = [one.queryTable() for one in pyatspi.findAllDescendants(app, lambda one: one.getRoleName() == 'tree')]
print(max(table.nRows for table in tables if table.nColumns > 2))
`;

const original = (name: string) => join(kept('vlc'), name);

/** A WAV file of one quiet note. */
function hum(seconds: number): Buffer {
  const file = Buffer.alloc(44 + RATE * 2 * seconds);
  file.write('RIFF....WAVEfmt ', 0);
  file.writeUInt32LE(file.length - 8, 4);
  for (const [at, value] of [16, 0x1_0001, RATE, RATE * 2, 0x10_0002].entries()) file.writeUInt32LE(value, 16 + at * 4);
  file.write('data', 36);
  file.writeUInt32LE(file.length - 44, 40);
  for (let at = 44; at < file.length; at += 2) file.writeInt16LE(Math.round(1000 * Math.sin(at / 10)), at);
  return file;
}

export function makeMusic(): void {
  if (existsSync(original('lecture.wav'))) return;
  for (const { file, title, artist, seconds } of SONGS) {
    execFileSync('oggenc', ['-Q', '-t', title, '-a', artist, '-o', original(file), '-'], { input: hum(seconds) });
  }
  writeFileSync(original('lecture.wav'), hum(300));
}

const KILOBITS = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
const LOW_RATE_KILOBITS = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];

/** Adds up the Layer III frames that the file starts with. */
export function mp3Seconds(file: Buffer): number {
  let seconds = 0;
  for (let at = 0; at + 4 <= file.length && (file.readUInt16BE(at) & 0xffe6) === 0xffe2; ) {
    const [version, third] = [(file[at + 1] >> 3) & 3, file[at + 2]];
    const rate = [44_100, 48_000, 32_000][(third >> 2) & 3] / [4, 0, 2, 1][version];
    const [samples, kilobits] = version === 3 ? [1152, KILOBITS[third >> 4]] : [576, LOW_RATE_KILOBITS[third >> 4]];
    if (!kilobits || !rate) break;
    at += Math.floor((samples * 125 * kilobits) / rate) + ((third >> 1) & 1);
    seconds += samples / rate;
  }
  return seconds;
}

/** VLC does not run as root, so there it is started as `nobody`, who is given the home. */
export async function openPlaylist(stage: Stage) {
  cpSync(kept('vlc'), stage.path('Music'), { recursive: true });
  stage.write(SETTINGS, FIRST_SETTINGS);
  stage.write('.config/user-dirs.dirs', 'XDG_MUSIC_DIR="$HOME/Music"\n');
  stage.write('.config/vlc/vlc-qt-interface.conf', '[MainWindow]\nplaylist-visible=true\npl-dock-status=true\n');
  const isRoot = process.getuid?.() === 0;
  if (isRoot) await tool(stage.desktop, 'chown', '-R', '65534:65534', stage.desktop.home);
  const user = isRoot ? ['setpriv', '--reuid=65534', '--regid=65534', '--clear-groups'] : [];
  const songs = SONGS.map(({ file }) => stage.path(`Music/${file}`));
  const { window } = await stage.program([...user, 'vlc', '--no-playlist-autostart', ...songs], /^VLC media player$/);
  await tool(stage.desktop, 'wmctrl', '-ir', String(window), '-e', '0,-1,-1,900,560');

  const player = ['--session', '--dest', 'org.mpris.MediaPlayer2.vlc', '--object-path', '/org/mpris/MediaPlayer2'];
  const ask = (part: string, name: string) =>
    tool(stage.desktop, 'gdbus', 'call', ...player, '--method', 'org.freedesktop.DBus.Properties.Get', part, name);
  const isAsGiven = (name: string) => readFileSync(stage.path(`Music/${name}`)).equals(readFileSync(original(name)));
  return {
    /** Null when nothing is to be playing. */
    async plays(words: string | null) {
      const title = await tool(stage.desktop, 'xdotool', 'getwindowname', String(window));
      ok(words ? title.includes(words) : title === 'VLC media player', `VLC is titled '${title}'.`);
      const status = await ask('org.mpris.MediaPlayer2.Player', 'PlaybackStatus');
      ok(status.includes(words ? 'Playing' : 'Stopped'), `VLC's playback is ${status}.`);
    },
    async hasTracks(count: number) {
      const found = Number(await tool(stage.desktop, '/usr/bin/python3', '-c', COUNT_TRACKS));
      strictEqual(found, count, `The playlist has ${found} tracks, not ${count}.`);
    },
    /** Throws unless exactly these files of Music are new or changed, and none is gone. */
    wrote(...names: string[]) {
      const [given, now] = [readdirSync(kept('vlc')), readdirSync(stage.path('Music'))];
      const isSame = (name: string) => given.includes(name) && now.includes(name) && isAsGiven(name);
      const found = [...new Set([...given, ...now])].filter((name) => !isSame(name));
      deepStrictEqual(found, names, `What differs in Music is [${found}], not [${names}].`);
    },
    /** The settings that differ from those at the start, as lines of vlcrc. */
    settings: () =>
      (stage.read(SETTINGS).match(/^[\w-]+=.*/gm) ?? []).filter((line) => !FIRST_SETTINGS.split('\n').includes(line)),
  };
}
