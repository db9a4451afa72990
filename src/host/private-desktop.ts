import { type ChildProcess, execFile, type StdioOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Fault } from '../core/errors.ts';
import { endMarkedProcesses } from './marked-processes.ts';
import { unmountUnder } from './mounts.ts';
import { modelsFolder } from './paths.ts';

export interface PrivateDesktopOptions {
  width?: number;
  height?: number;
  /** False leaves the accessibility bus out. */
  accessibility?: boolean;
  tray?: boolean;
  /** Lets the user `nobody` reach the session bus, for a program that does not run as root. */
  guest?: boolean;
  /** As `guest`, and lets it reach the accessibility bus too, so that its programs have a tree. */
  guestTree?: boolean;
}

const BUS_LAUNCHERS = ['/usr/libexec', '/usr/lib/at-spi2-core', '/usr/lib'].map((dir) => `${dir}/at-spi-bus-launcher`);
const SESSION_BUS_CONFIG = '/usr/share/dbus-1/session.conf';
const ACCESSIBILITY_BUS_CONFIG = '/usr/share/defaults/at-spi2/accessibility.conf';
const READY_WITHIN_MS = 60_000;
/** What would lead a program back to the user's own desktop. */
const INHERITED_SESSION = /^(DISPLAY|WAYLAND_DISPLAY|XAUTHORITY|SESSION_MANAGER|NO_AT_BRIDGE|AT_SPI_|DBUS_|XDG_)/;
/** Set for what the desktop starts and for nothing else: a terminal that is only pointed at it must outlive it. */
const STARTED_BY = 'FARTHING_PRIVATE_DESKTOP';

function missing(program: string): Fault {
  return new Fault('not-ready', `A private desktop needs ${program}, which did not start: run \`npm run setup\`.`);
}

function signalGroup(child: ChildProcess, signal: NodeJS.Signals): void {
  try {
    if (child.pid) process.kill(-child.pid, signal);
  } catch {
    // The group has already ended.
  }
}

/** An X server, session bus, accessibility bus and window manager with a temporary home, apart from the user's own. */
export class PrivateDesktop {
  readonly folder = mkdtempSync(join(realpathSync(tmpdir()), 'farthing-desktop-'));
  readonly home = join(this.folder, 'home');
  /** What points a program at this desktop. */
  readonly variables: Record<string, string> = {
    HOME: this.home,
    XDG_RUNTIME_DIR: join(this.folder, 'run'),
    XDG_SESSION_TYPE: 'x11',
    // A host in this process would else go by this process's own home.
    FARTHING_HOME: join(this.home, '.local/share/farthing'),
    FARTHING_MODELS: modelsFolder(),
    ACCESSIBILITY_ENABLED: '1',
    QT_LINUX_ACCESSIBILITY_ALWAYS_ON: '1',
    // GTK 2 programs have a tree only with these.
    GTK_MODULES: 'gail:atk-bridge',
    LANG: 'C.UTF-8',
  };
  /** The desktop's own processes, by program. */
  readonly services = new Map<string, ChildProcess>();
  readonly #children = new Set<ChildProcess>();
  readonly #onExit = () => {
    const fault = this.#sweep();
    if (fault) console.error(fault.message);
  };

  static async start(options: PrivateDesktopOptions = {}): Promise<PrivateDesktop> {
    if (process.platform !== 'linux') throw new Fault('not-ready', 'A private desktop needs Linux.');
    const desktop = new PrivateDesktop();
    try {
      await desktop.#boot(options);
    } catch (error) {
      await desktop.stop();
      throw error;
    }
    return desktop;
  }

  get env(): NodeJS.ProcessEnv {
    const kept = Object.entries(process.env).filter(([name]) => !INHERITED_SESSION.test(name));
    return { ...Object.fromEntries(kept), ...this.variables };
  }

  /** Starts a program in a process group of its own, which ends with the desktop. */
  launch(
    program: string,
    args: string[] = [],
    options: { env?: NodeJS.ProcessEnv; stdio?: StdioOptions; cwd?: string } = {},
  ): ChildProcess {
    const env = { ...this.env, ...options.env, [STARTED_BY]: this.folder };
    const child = spawn(program, args, {
      env,
      cwd: options.cwd ?? this.home,
      stdio: options.stdio ?? 'ignore',
      detached: true,
    });
    // A program that cannot start has no pid, which is how callers learn of it.
    child.on('error', () => {});
    this.#children.add(child);
    return child;
  }

  /** Ends a launched program and all that it started. */
  async end(child: ChildProcess): Promise<void> {
    const running = child.pid !== undefined && child.exitCode === null && child.signalCode === null;
    const exited = running ? once(child, 'exit') : null;
    signalGroup(child, 'SIGKILL');
    await exited;
    this.#children.delete(child);
  }

  async stop(): Promise<void> {
    const server = this.services.get('Xvfb');
    await Promise.all([...this.#children].filter((child) => child !== server).map((child) => this.end(child)));
    process.off('exit', this.#onExit);
    const fault = this.#sweep();
    if (fault) throw fault;
  }

  /** Processes go first, so that none mounts or writes anything afterwards. */
  #sweep(): Fault | undefined {
    const server = this.services.get('Xvfb');
    // An X server removes its socket and lock only when asked politely.
    for (const child of this.#children) signalGroup(child, child === server ? 'SIGTERM' : 'SIGKILL');
    endMarkedProcesses(`${STARTED_BY}=${this.folder}`, server?.pid);
    // What lies behind a mount is not the desktop's: the document portal's, for one, shows the user's own files.
    const [mount] = unmountUnder(this.folder);
    if (mount) return new Fault('not-ready', `${mount} could not be unmounted, so ${this.folder} was not deleted.`);
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }

  async #boot({
    width = 1280,
    height = 900,
    accessibility = true,
    tray = false,
    guestTree = false,
    guest = guestTree,
  }: PrivateDesktopOptions) {
    process.on('exit', this.#onExit);
    mkdirSync(this.home);
    mkdirSync(join(this.folder, 'run'), { mode: 0o700 });
    const screen = ['-screen', '0', `${width}x${height}x24`, '-nolisten', 'tcp', '-noreset', '-dpi', '96'];
    this.variables.DISPLAY = `:${await this.#announce('Xvfb', ['-displayfd', '3', ...screen])}`;
    const config = guest ? this.#admitGuest('bus', SESSION_BUS_CONFIG) : '--session';
    this.variables.DBUS_SESSION_BUS_ADDRESS = await this.#bus('bus', config);
    const ready = [this.#serve('openbox', [], '_NET_SUPPORTING_WM_CHECK')];
    if (accessibility && guestTree) ready.push(this.#serveGuestTree());
    else if (accessibility) {
      const launcher = BUS_LAUNCHERS.find((path) => existsSync(path)) ?? 'at-spi-bus-launcher';
      ready.push(this.#serve(launcher, ['--launch-immediately', '--a11y=1'], 'AT_SPI_BUS'));
    }
    await Promise.all(ready);
    if (tray)
      this.#service('trayer', [
        '--edge',
        'top',
        '--align',
        'right',
        '--widthtype',
        'request',
        '--SetPartialStrut',
        'true',
      ]);
  }

  #bus(name: string, config: string): Promise<string> {
    const address = `--address=unix:path=${join(this.folder, 'run', name)}`;
    return this.#announce('dbus-daemon', [config, '--nofork', '--print-address=3', address]);
  }

  /** The usual launcher reads only the system's configuration, so this bus is started and made known without it. */
  async #serveGuestTree(): Promise<void> {
    const session = this.services.get('dbus-daemon') as ChildProcess;
    const address = await this.#bus('a11y', this.#admitGuest('a11y', ACCESSIBILITY_BUS_CONFIG));
    // Both buses are the same program, and its name stays with the session's.
    this.services.set('dbus-daemon', session);
    const property = ['-root', '-format', 'AT_SPI_BUS', '8s', '-set', 'AT_SPI_BUS', address];
    await promisify(execFile)('xprop', property, { env: this.env });
  }

  /** Opens the way to a bus's socket, and gives the flag for a configuration that adds `nobody` and no other user. */
  #admitGuest(name: string, base: string): string {
    for (const folder of [this.folder, join(this.folder, 'run')]) chmodSync(folder, 0o711);
    const file = join(this.folder, `${name}.conf`);
    const policy = '<policy context="default"><allow user="nobody"/></policy>';
    writeFileSync(file, `<busconfig><include>${base}</include>${policy}</busconfig>`);
    return `--config-file=${file}`;
  }

  #service(program: string, args: string[], stdio?: StdioOptions): ChildProcess {
    const child = this.launch(program, args, { stdio });
    if (child.pid === undefined) throw missing(program);
    this.services.set(program.replace(/.*\//, ''), child);
    return child;
  }

  /** Starts a service that prints its address on descriptor 3 once it is ready. */
  async #announce(program: string, args: string[]): Promise<string> {
    const child = this.#service(program, args, ['ignore', 'ignore', 'ignore', 'pipe']);
    for await (const line of createInterface({ input: child.stdio[3] as Readable })) return line;
    throw missing(program);
  }

  /** Starts a service that sets a property on the root window once it is ready. */
  async #serve(program: string, args: string[], property: string): Promise<void> {
    const child = this.#service(program, args);
    const deadline = Date.now() + READY_WITHIN_MS;
    while (child.exitCode === null && Date.now() < deadline) {
      const { stdout } = await promisify(execFile)('xprop', ['-root', property], { env: this.env }).catch(() => {
        throw missing('xprop');
      });
      if (stdout.startsWith(`${property}(`)) return;
      await sleep(25);
    }
    throw missing(program);
  }
}
