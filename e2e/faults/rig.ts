import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import type { EndEvent, RunEvent } from '../../src/core/run/events.ts';
import { createHost, type Host } from '../../src/host/host.ts';
import { readRun } from '../../src/host/storage/run-reader.ts';
import { type Opened, openProgram, PrivateDesktop, tool, until } from '../harness/desktop.ts';
import { helpersOf } from './processes.ts';

/** No digit comes twice, so the calculator's display shows any move that was repeated or skipped. */
export const DIGITS = '123456';
const GOAL = `press ${[...DIGITS].join(', then ')}`;

export interface Injected {
  /** Does the harm before it returns. */
  strike(rig: Rig): void;
  /** The desktop cannot be used again. */
  fatal?: boolean;
}

const kill = (pid: number | undefined, signal: NodeJS.Signals) => void process.kill(Number(pid), signal);

export const FAULTS = {
  'the target freezes': { strike: (rig) => kill(rig.calculator.child.pid, 'SIGSTOP') },
  'the target crashes': { strike: (rig) => kill(rig.calculator.child.pid, 'SIGKILL') },
  'the target closes': { strike: (rig) => rig.now('wmctrl', '-i', '-c', rig.window) },
  'the target moves': { strike: (rig) => rig.now('xdotool', 'windowmove', rig.window, '40', '520') },
  'the helper is killed': { strike: (rig) => kill(helpersOf(rig.home)[0], 'SIGKILL') },
  'the helper hangs': { strike: (rig) => kill(helpersOf(rig.home)[0], 'SIGSTOP') },
  'the disk fills': { strike: (rig) => rig.fillDisk() },
  'the accessibility bus goes away': {
    strike: (rig) => kill(-Number(rig.desktop.services.get('at-spi-bus-launcher')?.pid), 'SIGKILL'),
    fatal: true,
  },
  'the display goes away': { strike: (rig) => kill(rig.desktop.services.get('Xvfb')?.pid, 'SIGTERM'), fatal: true },
} satisfies Record<string, Injected>;

export interface Attempt {
  end: EndEvent;
  /** False when the run was over before the fault's time came. */
  struck: boolean;
  /** From the fault to the end. */
  seconds: number;
  /** The keys that the record says were pressed with an effect. */
  recorded: string;
  /** The calculator's display, where it is still there to ask. */
  shown: string | null;
}

/** A small disk of its own, mounted where no other process sees it. It lasts as long as the desktop. */
async function smallDisk(desktop: PrivateDesktop): Promise<string> {
  const script = 'mkdir "$0" && mount -t tmpfs -o size=16m none "$0" && echo && exec sleep infinity';
  const folder = join(desktop.folder, 'disk');
  const holder = desktop.launch('unshare', ['-rm', 'sh', '-c', script, folder], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  await Promise.race([once(holder.stdout as Readable, 'data'), once(holder, 'exit')]);
  if (holder.exitCode !== null) throw new Error('A disk to fill needs user namespaces, which this system forbids.');
  return `/proc/${holder.pid}/root${folder}`;
}

/** One long-lived Farthing, as in the app, with a calculator to work on and a bystander that it must not touch. */
export class Rig {
  readonly desktop: PrivateDesktop;
  readonly home: string;
  readonly host: Host;
  readonly bystander: Opened;
  calculator!: Opened;

  static async start(): Promise<Rig> {
    const desktop = await PrivateDesktop.start();
    const keys = [...DIGITS].map((digit) => `--extra-button=${digit}`);
    const bystander = await openProgram(desktop, ['zenity', '--info', '--title=Bystander', ...keys], /Bystander/);
    return new Rig(desktop, await smallDisk(desktop), bystander);
  }

  constructor(desktop: PrivateDesktop, home: string, bystander: Opened) {
    this.desktop = desktop;
    this.home = home;
    this.bystander = bystander;
    this.host = createHost({ env: { ...desktop.env, FARTHING_HOME: home } });
  }

  get window(): string {
    return String(this.calculator.window);
  }

  now(program: string, ...args: string[]): void {
    execFileSync(program, args, { env: this.desktop.env });
  }

  fillDisk(): void {
    try {
      writeFileSync(join(this.home, 'filler'), Buffer.alloc(16 * 1024 * 1024));
    } catch {
      // It fails once the disk is full, which is the aim.
    }
  }

  /** Runs the goal, with the fault `delayMs` after the given step is aimed. */
  async attempt(fault: Injected, step: number, delayMs = 0): Promise<Attempt> {
    this.calculator = await openProgram(this.desktop, ['galculator'], /galculator/);
    let struckAt: number | undefined;
    let timer: NodeJS.Timeout | undefined;
    const strike = () => {
      fault.strike(this);
      struckAt = performance.now();
    };
    const listener = (event: RunEvent) => {
      if (event.type !== 'aim' || event.step !== step) return;
      if (delayMs === 0) strike();
      else timer = setTimeout(strike, delayMs);
    };
    try {
      const run = await this.host.run({ goal: GOAL, mode: 'go', app: 'galculator', decider: 'embedded' }, listener);
      const end = await run.ended.finally(() => clearTimeout(timer));
      const seconds = (performance.now() - (struckAt ?? performance.now())) / 1000;
      const { turns } = await readRun(end.run);
      const took = turns.flatMap(({ made }) => (made?.effect.effect === 'changed' ? [made.choice.move] : []));
      const recorded = took.map((move) => move.item?.label ?? '').join('');
      return {
        end,
        struck: struckAt !== undefined,
        seconds,
        recorded,
        shown: fault.fatal ? null : await this.#display(),
      };
    } finally {
      await this.calculator.close();
      rmSync(join(this.home, 'filler'), { force: true });
      rmSync(this.host.runs.folder, { recursive: true, force: true });
    }
  }

  /** Gives the helpers that outlived it. */
  async stop(): Promise<number[]> {
    await this.host.close();
    const left = helpersOf(this.home);
    await this.desktop.stop();
    return left;
  }

  async #display(): Promise<string | null> {
    const { child } = this.calculator;
    child.kill('SIGCONT');
    const open = await tool(this.desktop, 'xdotool', 'windowactivate', '--sync', this.window, 'key', 'ctrl+c').then(
      () => true,
      () => false,
    );
    const copied = () => tool(this.desktop, 'xclip', '-o', '-selection', 'clipboard').catch(() => '');
    return open ? until("the calculator's display", copied) : null;
  }
}
