import { join } from 'node:path';
import type { Desktop, Progress } from '../../core/ports.ts';
import type { App } from '../../core/script/catalogue.ts';
import type { Instance, Machine, Probe } from '../../core/script/machine.ts';
import { LocalDisk } from './disk.ts';
import { installedApps } from './installed-apps.ts';
import { MacApps } from './mac-apps.ts';
import { CONSENT_MS } from './perform.ts';
import { isOnPath } from './program.ts';
import { callBus } from './session-bus.ts';
import { runStep } from './step.ts';

/** How long it is believed that something is, or is not, installed. What runs, and consent, are asked each time. */
const KEPT_MS = 60_000;
const ANSWERS_WITHIN_MS = 5000;
const BUS = { service: 'org.freedesktop.DBus', path: '/org/freedesktop/DBus' };

/** Probes apps, and keeps what is slow to find out. */
export class LocalMachine extends LocalDisk implements Machine {
  readonly #env: NodeJS.ProcessEnv;
  readonly #desktop: Desktop;
  readonly #macApps: MacApps;
  readonly #kept = new Map<string, { at: number; value: Promise<unknown> }>();

  constructor(desktop: Desktop, dataFolder: string, env: NodeJS.ProcessEnv) {
    super(env);
    this.#env = env;
    this.#desktop = desktop;
    this.#macApps = new MacApps(join(dataFolder, 'probes.json'), env);
  }

  async probe(app: App): Promise<Probe> {
    const fixed = await this.#keep(`app ${app.id} ${app.bundle}`, () => this.#installation(app));
    if (app.instances) return { ...fixed, running: (await this.#busNames(app)).length > 0, consent: 'granted' };
    const { bundle } = app;
    if (!bundle) return { ...fixed, running: null, consent: 'granted' };
    if (!fixed.installed) return { ...fixed, running: false, consent: 'unknown' };
    const [running, consent] = await Promise.allSettled([
      this.#desktop.call('apps', {}),
      this.#desktop.call('automation', { appId: bundle, ask: false }),
    ]);
    return {
      ...fixed,
      running: running.status === 'fulfilled' && running.value.apps.some(({ appId }) => appId === bundle),
      consent: consent.status === 'fulfilled' ? consent.value.consent : 'unknown',
    };
  }

  async instances(app: App): Promise<Instance[]> {
    const services = await this.#busNames(app);
    const all = await Promise.all(
      services.map(async (service) => {
        const name = service.slice(`${app.instances}.`.length);
        const [pid, state] = await Promise.all([
          this.#askBus('GetConnectionUnixProcessID', service),
          services.length > 1 ? this.#print(app, 'active', { instance: name }) : null,
        ]);
        return { name, pid: Number(pid), active: state === 'Playing' || state === 'true' };
      }),
    );
    // One program may hold two names.
    return all.filter(({ pid }, at) => all.findIndex((other) => other.pid === pid) === at || Number.isNaN(pid));
  }

  async read(app: App, what: 'folder' | 'active', { signal }: Progress): Promise<string | null> {
    if (!app[what]) return null;
    const { running, consent } = await this.probe(app);
    // Deciding must not start an app, nor bring up a consent dialog for one that may not be used.
    if (running === false || consent === 'denied' || (what === 'active' && consent !== 'granted')) return null;
    // The script is given less time than it takes to read the dialog.
    if (app.bundle && consent === 'unknown' && !(await this.#consents(app.bundle, signal))) return null;
    return this.#print(app, what, {}, signal);
  }

  /** The app under whichever of its bundle ids is running, or else is installed. */
  async located(app: App): Promise<App> {
    if (!app.bundle || !app.otherBundles) return app;
    const bundles = [app.bundle, ...app.otherBundles];
    const { apps } = await this.#desktop.call('apps', {}).catch(() => ({ apps: [] }));
    const running = bundles.find((bundle) => apps.some(({ appId }) => appId === bundle));
    if (running) return { ...app, bundle: running };
    const installed = await Promise.all(bundles.map((bundle) => this.#macApp(bundle)));
    return { ...app, bundle: bundles.find((_, at) => installed[at]) ?? app.bundle };
  }

  installedApps(): Promise<string[]> {
    return this.#keep('installed', () => installedApps(this.#desktop.platform, this.home, this.#env));
  }

  async commandsOf(bundle: string) {
    return (await this.#macApp(bundle))?.commands ?? [];
  }

  async #consents(appId: string, signal: AbortSignal): Promise<boolean> {
    const answer = await this.#desktop
      .call('automation', { appId, ask: true }, { signal, timeoutMs: CONSENT_MS })
      .catch(() => signal.throwIfAborted());
    return answer?.consent === 'granted';
  }

  #macApp(bundle: string) {
    return this.#keep(`bundle ${bundle}`, () => this.#macApps.find(bundle));
  }

  async #installation(app: App): Promise<Pick<Probe, 'installed' | 'scriptable'>> {
    if (app.bundle) {
      const found = await this.#macApp(app.bundle);
      return { installed: found !== null, scriptable: found?.scriptable ?? false };
    }
    const programs = new Set(app.recipes.flatMap(({ way }) => way.run.command?.[0] ?? []));
    const present = await Promise.all([...programs].map((program) => isOnPath(program, this.#env)));
    const installed = present.length === 0 || present.includes(true);
    return { installed, scriptable: installed && (!app.probe || (await this.#print(app, 'probe', {})) !== null) };
  }

  async #print(app: App, what: 'folder' | 'active' | 'probe', args: Record<string, string>, signal?: AbortSignal) {
    const step = app[what];
    const options = { app, env: this.#env, args, signal, timeoutMs: ANSWERS_WITHIN_MS };
    return step ? runStep(step, options).catch(() => null) : null;
  }

  async #busNames({ instances }: App): Promise<string[]> {
    const names = await this.#askBus('ListNames');
    return Array.isArray(names) ? names.filter((name) => name.startsWith(`${instances}.`)).sort() : [];
  }

  #askBus(member: string, ...args: string[]): Promise<unknown> {
    const call = { ...BUS, method: `${BUS.service}.${member}`, signature: 's'.repeat(args.length), args };
    return callBus(call, this.#env, AbortSignal.timeout(ANSWERS_WITHIN_MS)).catch(() => undefined);
  }

  #keep<T>(key: string, find: () => Promise<T>): Promise<T> {
    const kept = this.#kept.get(key);
    const entry = kept && Date.now() - kept.at < KEPT_MS ? kept : { at: Date.now(), value: find() };
    this.#kept.set(key, entry);
    return entry.value as Promise<T>;
  }
}
