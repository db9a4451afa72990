import { chmodSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { silence } from '../../bench/eval/stage/programs.ts';
import { progressOf } from '../../src/core/ports.ts';
import type { RunEvent, RunRequest } from '../../src/core/run/events.ts';
import { browserFlags } from '../../src/host/browser-flags.ts';
import { createHost, type Host } from '../../src/host/host.ts';
import { type Opened, openProgram, PrivateDesktop, tool, until } from '../harness/desktop.ts';

const PLAYER = ['--dest=org.mpris.MediaPlayer2.vlc', '/org/mpris/MediaPlayer2', 'org.freedesktop.DBus.Properties.Get'];

/** A private desktop with a Farthing on it, for the script layer's tests and benchmark. */
export class ScriptStage {
  readonly desktop: PrivateDesktop;
  readonly env: NodeJS.ProcessEnv;
  readonly host: Host;

  static async start(): Promise<ScriptStage> {
    return new ScriptStage(await PrivateDesktop.start({ guest: true }));
  }

  private constructor(desktop: PrivateDesktop) {
    this.desktop = desktop;
    this.env = { ...desktop.env, FARTHING_HOME: this.path('.farthing') };
    this.write('.farthing/settings.json', '{ "learnRoutines": false }');
    this.host = createHost({ env: this.env });
  }

  path(...parts: string[]): string {
    return join(this.desktop.home, ...parts);
  }

  write(name: string, content: string | Buffer = name): string {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), content);
    return this.path(name);
  }

  async run(goal: string, options: Partial<RunRequest> = {}) {
    const events: RunEvent[] = [];
    const end = await (await this.host.run({ goal, mode: 'go', ...options }, (event) => events.push(event))).ended;
    const steps = events.filter((event) => event.type === 'step');
    const notices = events.flatMap((event) => (event.type === 'notice' ? [event.text] : []));
    const log = [...steps.map(({ text, effect, reason }) => `${text}: ${reason ?? effect}`), ...notices, end.reason];
    return { end, steps, notices, log: log.join('\n') };
  }

  /** Straight to the script layer, with no look at the screen. */
  script(value: string, args: Record<string, string> = {}) {
    return this.host.scripts.run({ verb: 'script', item: null, value, args }, progressOf());
  }

  /** VLC, playing the first of these tracks. It does not run as root, so there it is started as `nobody`. */
  async player(tracks: string[]): Promise<Opened> {
    const files = tracks.map((track) => this.write(`Music/${track}.wav`, silence()));
    const home = this.path('.player');
    mkdirSync(home, { recursive: true });
    chmodSync(home, 0o777);
    const user = process.getuid?.() === 0 ? ['setpriv', '--reuid=65534', '--regid=65534', '--clear-groups'] : [];
    // VLC's dummy output has no volume.
    const silent = ['--aout=alsa', '--alsa-audio-device=null'];
    const flags = ['--no-qt-privacy-ask', '--no-metadata-network-access', '--control=dbus', ...silent];
    const command = [...user, 'env', `HOME=${home}`, 'vlc', ...flags, ...files];
    const opened = await openProgram(this.desktop, command, /\.wav - VLC media player$/);
    await until('VLC to play', async () =>
      (await this.playerSays('PlaybackStatus').catch(() => '')).includes('Playing'),
    );
    return opened;
  }

  playerSays(property: string): Promise<string> {
    const args = ['string:org.mpris.MediaPlayer2.Player', `string:${property}`];
    return tool(this.desktop, 'dbus-send', '--print-reply', ...PLAYER, ...args);
  }

  /** Makes Chromium, on a profile of this desktop, the default browser. */
  async defaultBrowser(): Promise<void> {
    const flags = browserFlags(this.path('.profile'), true).map((flag) => `"${flag}"`);
    const entry = ['[Desktop Entry]', 'Type=Application', 'Name=Chromium', `Exec=chromium ${flags.join(' ')} %U`];
    this.write('.local/share/applications/chromium.desktop', [...entry, 'MimeType=x-scheme-handler/http;'].join('\n'));
    await tool(this.desktop, 'gio', 'mime', 'x-scheme-handler/http', 'chromium.desktop');
  }

  /** Also those that Farthing opened, which are no children of the desktop. */
  async closeWindows(): Promise<void> {
    const list = async () => (await tool(this.desktop, 'wmctrl', '-l').catch(() => '')).split('\n').filter(Boolean);
    for (const row of await list()) await tool(this.desktop, 'wmctrl', '-ic', row.split(' ')[0]).catch(() => {});
    await until('the windows to close', async () => (await list()).length === 0);
  }

  async stop(): Promise<void> {
    await this.host.close();
    await this.desktop.stop();
  }
}
