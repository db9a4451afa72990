/**
 * A stand-in for macOS, under the real Rust helper: it answers the calls of `native/macos/src/system.rs`. Its shapes
 * are model-written after AppKit's and WebKit's accessibility conventions. None was recorded from a Mac.
 */
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Point } from '../../../native/protocol.ts';
import { contains } from '../../../src/core/geometry.ts';
import { childHelper, type StartHelper } from '../../../src/host/helper/channel.ts';
import { packageRoot } from '../../../src/host/paths.ts';
import { AX, attributeOf, parameterizedOf, settersOf } from './attributes.ts';
import { click, heardOf, type InputEvent, pressKey, US_LAYOUT } from './input.ts';
import type { MarkerRange } from './markers.ts';
import { type Element, Process } from './process.ts';
import type { SimulatedApp } from './spec.ts';

export const FIXTURE_HELPER = join(packageRoot, 'native/macos/target/debug/farthing-helper');
/** `npm test` builds it where a Rust can be had. In CI it has to be there. */
export const noFixtureHelper = !existsSync(FIXTURE_HELPER) && !process.env.CI;

const LAYERS = { AXWindow: 0, AXSheet: 0, AXMenu: 101 };
/** An app builds each row that is asked for, and this many take it longer than a message may. */
const TOO_MANY_ROWS = 1000;
const EVENTS_DENIED = -1743;

type Link = { element: number };

function inTime(values: unknown[]): unknown[] {
  if (values.some((value) => Array.isArray(value) && value.length >= TOO_MANY_ROWS)) throw AX.cannotComplete;
  return values;
}

export class SimulatedMac {
  /** Front to back. */
  processes: Process[] = [];
  grants = { accessibility: true, screen: false, inputMonitoring: true };
  /** How long the helper waits for an app's list of windows. Long, so that a loaded machine changes no answer. */
  patience = 20_000;
  /** What Vision sees in any picture. */
  observations: unknown[] = [];
  readonly posted: InputEvent[] = [];
  readonly held = { keys: new Set<number>(), buttons: new Set<string>() };
  /** Sees each call before it is answered. */
  spy: (call: string, ...args: unknown[]) => unknown = () => {};
  readonly #installed: SimulatedApp[];
  readonly #folder = mkdtempSync(join(tmpdir(), 'mac-'));
  readonly #server = createServer((socket) => this.#serve(socket));
  readonly #sockets = new Set<Socket>();
  #signals: Socket | null = null;
  #observed: { pid: number | null; names: string[] } = { pid: null, names: [] };
  #tapped = false;
  #recording = false;
  #pointer = { x: 700, y: 450 };
  #nextPid = 5_000_001;

  private constructor(installed: SimulatedApp[]) {
    this.#installed = installed;
  }

  /** `running` is front to back. */
  static async start(running: SimulatedApp[], installed: SimulatedApp[] = []): Promise<SimulatedMac> {
    const mac = new SimulatedMac([...running, ...installed]);
    for (const app of running.toReversed()) mac.launch(app);
    await once(mac.#server.listen(join(mac.#folder, 'socket')), 'listening');
    return mac;
  }

  get startHelper(): StartHelper {
    return childHelper(FIXTURE_HELPER, [join(this.#folder, 'socket')]);
  }

  stop(): void {
    for (const socket of this.#sockets) socket.destroy();
    this.#server.close();
    rmSync(this.#folder, { recursive: true, force: true });
  }

  launch(app: SimulatedApp): Process {
    const pid = this.processes.find((process) => process.app === app)?.pid ?? this.#nextPid++;
    const post = (element: number, name: string) => {
      if (this.#observed.pid !== pid || !this.#observed.names.includes(name)) return;
      this.#signal({ signal: 'notification', element: { element }, name });
    };
    return this.#activate(this.processes.find((process) => process.app === app) ?? new Process(app, pid, post));
  }

  /** Freezes an app, until the function that this returns is called. */
  hang(app: SimulatedApp): () => void {
    const process = this.processes.find((one) => one.app === app);
    let thaw = () => {};
    process.hang = new Promise((resolve) => {
      thaw = resolve;
    });
    return thaw;
  }

  userDoes(signal: 'key' | 'button' | 'move', at: Point): void {
    if (this.#tapped) this.#signal({ signal, at });
  }

  /** Input reaches the recording tap, and then its app. */
  deliver(event: InputEvent): void {
    const heard = this.#recording && heardOf(event);
    const secure = this.#front?.focused?.spec.attributes?.AXSubrole === 'AXSecureTextField';
    if (heard) this.#signal({ signal: 'heard', ...heard, secure });
    if ('at' in event) this.#pointer = event.at;
    let process = this.#front;
    if (event.type === 'key') {
      this.held.keys[event.down ? 'add' : 'delete'](event.code);
      if (event.down) pressKey(process, event);
    } else if (event.type === 'button') {
      this.held.buttons[event.down ? 'add' : 'delete'](event.button);
      process = this.processes.find((one) => !one.minimized && one.at(event.at));
      if (process && !event.down) click(this.#activate(process), event);
    }
    process?.render();
  }

  #signal(signal: object): void {
    this.#signals?.write(`${JSON.stringify(signal)}\n`);
  }

  #activate(process: Process): Process {
    this.processes = [process, ...this.processes.filter((other) => other !== process)];
    return process;
  }

  get #front(): Process {
    return this.processes.find(({ app }) => app.regular !== false);
  }

  #serve(socket: Socket): void {
    this.#sockets.add(socket);
    // A helper that is killed resets its connections.
    socket.on('error', () => {});
    const lines = createInterface({ input: socket }).on('error', () => {});
    lines.on('line', async (line) => {
      const [call, ...args] = JSON.parse(line);
      if (call === 'signals') this.#signals = socket;
      else socket.write(`${JSON.stringify(await this.#answer(call, args))}\n`);
    });
  }

  async #answer(call: string, args: unknown[]): Promise<object> {
    try {
      await this.spy(call, ...args);
      if (call in this.#system) return { Ok: this.#system[call](...args) ?? null };
      const { element: id } = args[0] as Link;
      const process = this.processes.find(({ elements }) => elements.has(id));
      await process?.hang;
      const element = process?.elements.get(id);
      if (!element) throw AX.invalidElement;
      return { Ok: this.#accessibility(process, element)[call](...args.slice(1)) ?? null };
    } catch (status) {
      if (typeof status !== 'number') throw status;
      return { Err: status };
    }
  }

  #accessibility(process: Process, element: Element) {
    const setters = () => ({
      ...settersOf(process, element),
      ...(!element.parent && { AXFrontmost: () => void this.#activate(process) }),
    });
    const { spec } = element;
    return {
      attributes: (names: string[]) => inTime(names.map((name) => attributeOf(process, element, name))),
      slice: (name: string, start: number, most: number) => {
        const all = attributeOf(process, element, name) as Link[];
        if (start >= all.length) throw AX.illegalArgument;
        return inTime([all.slice(start, start + most)])[0];
      },
      parameterized: (name: string, parameter: never) => parameterizedOf(process, element, name, parameter),
      runsAsIntel: () => process.app.intel ?? false,
      styles: ({ location, length }: Process['selection'], keys: string[]) => {
        if (!spec.styles) throw AX.unsupported;
        const runs = spec.styles.filter(({ from, to }) => from < location + length && to > location);
        return runs.map(({ style }) => keys.map((key) => style[key] ?? null));
      },
      count: (name: string) => {
        const count = spec.rowCount ?? (attributeOf(process, element, name) as unknown[] | null)?.length;
        if (count === undefined) throw AX.unsupported;
        return count;
      },
      actions: () => Object.keys(process.actionsOf(element)),
      settable: (name: string) => name in setters(),
      set: (name: string, value: never) => {
        if (!(name in setters())) throw AX.unsupported;
        setters()[name](value);
        process.render();
      },
      perform: (action: string) => {
        if (!process.actionsOf(element)[action]) throw AX.noAction;
        process.perform(element, action);
        process.render();
      },
      surfaceOf: () => {
        if (!(spec.role in LAYERS)) throw AX.noValue;
        return element.id;
      },
      elementAt: (point: Point) => {
        const found = process.at(point);
        if (!found) throw AX.noValue;
        return { element: found.id };
      },
    };
  }

  #surfaces() {
    const surfaces = this.processes.flatMap((process) => {
      const { pid, minimized } = process;
      // As since macOS 26, Control Centre owns the surfaces of every app's extras.
      const host = this.processes.find(({ app }) => app.appId === 'com.apple.controlcenter') ?? process;
      const extras = process.all('AXMenuBarItem').filter(({ parent }) => parent.spec.key === 'extras');
      const drawn = [...(minimized ? [] : process.all(...Object.keys(LAYERS)).reverse()), ...extras];
      return drawn.flatMap(({ id, spec, frame }) => {
        const title = (this.grants.screen && spec.attributes?.AXTitle) || '';
        const owner = spec.role === 'AXMenuBarItem' ? host.pid : pid;
        const layer = spec.layer ?? LAYERS[spec.role] ?? 25;
        return frame ? [{ id, pid: owner, title, bounds: frame, layer, alpha: 1 }] : [];
      });
    });
    const strip = {
      id: 9_000_000,
      pid: 88,
      title: '',
      bounds: { x: 0, y: 0, width: 1440, height: 24 },
      layer: 24,
      alpha: 1,
    };
    return [strip, ...surfaces].sort((a, b) => b.layer - a.layer);
  }

  readonly #system = {
    trusted: () => this.grants.accessibility,
    mayCapture: () => this.grants.screen,
    // Denied, so that no script is ever sent to the real apps of the machine that runs the tests.
    automation: () => EVENTS_DENIED,
    patience: () => this.patience,
    displays: () => [{ id: 1, bounds: { x: 0, y: 0, width: 1440, height: 900 }, scale: 2, primary: true }],
    apps: () =>
      this.processes.map(({ pid, app: { name, appId, regular = true } }) => ({
        pid,
        name,
        appId,
        regular,
        accessory: !regular,
        front: pid === this.#front?.pid,
      })),
    surfaces: () => this.#surfaces(),
    installed: () => this.#installed.map(({ name, appId }) => ({ name, appId, path: `/Applications/${name}.app` })),
    open: (path: string) => {
      const app = this.#installed.find(({ name }) => path === `/Applications/${name}.app`);
      app.reopen?.();
      this.launch(app).render();
    },
    activate: () => false,
    surfaceAt: (point: Point) => {
      const takes = (id: number) =>
        this.processes.some(({ elements }) => elements.has(id) && !elements.get(id).spec.clickThrough);
      const top = this.#surfaces().find(({ id, bounds }) => contains(bounds, point) && takes(id));
      if (!top) throw AX.noValue;
      return top.id;
    },
    endsOf: (range: MarkerRange | null) => range?.marker.map((marker) => ({ marker })) ?? [null, null],
    keyboardOwner: () => this.#front?.pid,
    observe: (pid: number | null, names: string[]) => {
      this.#observed = { pid, names };
    },
    capture: (surfaces: number[]) => {
      if (!this.grants.screen) throw -3801;
      return 200 + surfaces.length;
    },
    ocrLanguages: () => ['en-US', 'fr-FR', 'zh-Hans'],
    recognize: () => this.observations,
    layout: () => US_LAYOUT,
    post: (event: InputEvent) => {
      this.posted.push(event);
      this.deliver(event);
    },
    pointer: () => this.#pointer,
    held: () => ({ keys: [...this.held.keys], buttons: [...this.held.buttons] }),
    idle: () => 60_000,
    tapInput: (on: boolean) => {
      this.#tapped = on;
    },
    mayListen: () => this.grants.inputMonitoring,
    tapPresses: (on: boolean) => {
      this.#recording = on;
    },
  };
}
