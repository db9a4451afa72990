import { join } from 'node:path';
import type { Platform, WindowInfo } from '../../native/protocol.ts';
import type { Actor } from '../core/act/actor.ts';
import { createActor, screenKey } from '../core/act/index.ts';
import type { Effect } from '../core/act/move.ts';
import { Fault } from '../core/errors.ts';
import { withCommandIndex } from '../core/perceive/commands/indexing-perceiver.ts';
import { isIgnoredApp } from '../core/perceive/ignored-apps.ts';
import { createPerceiver } from '../core/perceive/index.ts';
import type { Perceiver } from '../core/perceive/perceiver.ts';
import { pruneSnapshot } from '../core/perceive/prune.ts';
import type { Snapshot } from '../core/perceive/snapshot.ts';
import { isOwn } from '../core/perceive/target/choice.ts';
import { fill, type Routine } from '../core/planners/routine/routine.ts';
import { withIconNames } from '../core/planners/vision/naming-perceiver.ts';
import { type Progress, progressOf } from '../core/ports.ts';
import type { Run, RunEvent, RunRequest } from '../core/run/events.ts';
import { maskRecord, type ReplayEvent, replay } from '../core/run/replay.ts';
import { checkGoal, checkPlan, maskRequest } from '../core/run/request.ts';
import { type FinishedRun, type RunParts, startRun } from '../core/run/start-run.ts';
import { untilCornered } from '../core/run/user-watch.ts';
import { MaskedScreen } from '../core/secrets/boundary.ts';
import { Secrets } from '../core/secrets/secrets.ts';
import { type DeciderName, STOP_HOTKEY } from '../core/settings.ts';
import { type Check, checkMachine, requireReady } from './checks.ts';
import { systemClock as clock } from './clock.ts';
import { Corrections } from './corrections.ts';
import { Deciders } from './deciders.ts';
import { LocalEncoder } from './encoder.ts';
import type { StartHelper } from './helper/channel.ts';
import { defaultHelper } from './helper/default-helper.ts';
import { HelperDesktop } from './helper/helper-desktop.ts';
import { findKeys } from './key-rules.ts';
import type { Keyring } from './models/key-store.ts';
import { Models } from './models/models.ts';
import { homeFolder } from './paths.ts';
import { createPixelReader } from './pixels/index.ts';
import { checkActRequest, resolveMove } from './requested-move.ts';
import { BUSY, takeRunLock } from './run-lock.ts';
import { ScriptLayer } from './script/script-layer.ts';
import type { ActRequest, Caller, ObserveRequest, Service } from './service.ts';
import { MenuFiles } from './storage/menu-files.ts';
import type { PngService } from './storage/png.worker.ts';
import { RoutineStore } from './storage/routine-store.ts';
import { readRun } from './storage/run-reader.ts';
import { RunStore } from './storage/run-store.ts';
import { startRecord } from './storage/run-writer.ts';
import { SettingsFile } from './storage/settings-file.ts';
import { WrongPlans } from './storage/wrong-plans.ts';
import { type Lesson, type Showing, startShowing } from './teacher.ts';
import { Thread } from './threads/thread.ts';
import { Turns } from './turns.ts';

export interface HostOptions {
  /** Names the display, `FARTHING_HOME` and the models. */
  env?: NodeJS.ProcessEnv;
  startHelper?: StartHelper;
  platform?: Platform;
  /** Farthing's own processes, whose windows are never the target. */
  ownPids?(): number[];
  /** Whether a key or a click went to Farthing, and so does not pause a run. Without it, windows are asked. */
  ownsInput?: RunParts['ownsInput'];
  /** Where providers' keys are kept. Without it, they come from the environment alone. */
  keyring?: Keyring;
}

/** A runnable core: the helper, perception, the actor, the deciders and storage, put together. */
export class Host implements Service {
  readonly env: NodeJS.ProcessEnv;
  readonly home: string;
  readonly desktop: HelperDesktop;
  readonly settings: SettingsFile;
  readonly runs: RunStore;
  readonly routines: RoutineStore;
  readonly menus: MenuFiles;
  readonly encoder: LocalEncoder;
  readonly deciders: Deciders;
  readonly corrections: Corrections;
  readonly models: Models;
  readonly scripts: ScriptLayer;
  readonly #wrong: WrongPlans;
  readonly #options: HostOptions;
  readonly #pixels: ReturnType<typeof createPixelReader>;
  readonly #perceiver: Perceiver;
  readonly #actor: Actor;
  readonly #png = new Thread<PngService>('png.worker');
  #callerPids: number[] = [];
  readonly #turns = new Turns(() => this.#rest());
  #running: Promise<Run> | null = null;
  #isShowing = false;

  constructor(options: HostOptions) {
    this.#options = options;
    this.env = options.env ?? process.env;
    this.home = homeFolder(this.env);
    const platform = options.platform ?? (process.platform === 'darwin' ? 'darwin' : 'linux');
    const used = () => this.#turns.putOffRest();
    const desktop = new HelperDesktop(options.startHelper ?? defaultHelper(this.env), platform, used);
    this.desktop = desktop;
    this.settings = new SettingsFile(join(this.home, 'settings.json'));
    this.runs = new RunStore(join(this.home, 'runs'));
    this.routines = new RoutineStore(this.home);
    this.menus = new MenuFiles(join(this.home, 'menus'));
    this.encoder = new LocalEncoder(this.env, used);
    const settings = () => this.settings.value;
    const own = () => ({ pids: this.#ownPids(), callerPids: this.#callerPids });
    this.#pixels = createPixelReader(desktop);
    const models = new Models(this.home, this.env, settings, options.keyring);
    this.models = models;
    const perceiver = withIconNames({
      pixels: this.#pixels,
      perceiverOn: (pixels) => withCommandIndex(createPerceiver({ desktop, clock, pixels, settings, own }), this.menus),
      names: () => models.iconNames(),
    });
    this.#perceiver = perceiver;
    const scripts = new ScriptLayer(desktop, this.home, this.env);
    this.scripts = scripts;
    const { encoder, routines: store } = this;
    const wrong = new WrongPlans(join(this.home, 'wrong-plans.json'));
    this.#wrong = wrong;
    this.deciders = new Deciders({
      wrong,
      encoder,
      home: this.home,
      store,
      offers: scripts.offers,
      models,
      perceiver,
      settings,
    });
    this.corrections = new Corrections({
      learns: () => this.settings.value.learnRoutines,
      runs: this.runs,
      deciders: this.deciders,
      wrong,
      phrases: () => encoder.phrases(),
    });
    this.#actor = createActor({ desktop, perceiver, clock, settings, scripts });
  }

  checks(): Promise<Check[]> {
    return checkMachine(this.desktop, this.env);
  }

  /** The windows that a run could work on, front to back. */
  async targets(): Promise<WindowInfo[]> {
    if (this.settings.problem?.blocks) throw this.settings.problem.fault;
    const { windows } = await this.desktop.call('windows', {});
    return windows.filter(
      (window) =>
        (window.kind === 'normal' || window.kind === 'dialog') &&
        window.title !== '' &&
        !this.#isOwn(window) &&
        !isIgnoredApp(window, this.settings.value),
    );
  }

  observe(request: ObserveRequest, caller: Caller = {}): Promise<Snapshot> {
    return this.#attached(request, caller, async (screen, progress) =>
      pruneSnapshot(await screen.observe(request, progress), { ...request, only: Boolean(request.query) }),
    );
  }

  /** All that is seen of a window, with its picture as PNG bytes. */
  inspect(request: ObserveRequest, caller: Caller = {}): Promise<{ snapshot: Snapshot; png: Uint8Array | null }> {
    return this.#attached(request, caller, async (screen, progress) => {
      const snapshot = await screen.observe(request, progress);
      const picture = await screen.picture(snapshot, progress);
      return { snapshot, png: picture && (await this.#png.call('toPng', undefined, picture)) };
    });
  }

  async act(request: ActRequest, caller: Caller = {}): Promise<Effect> {
    checkActRequest(request);
    return this.#attached({ app: request.app }, caller, async (screen, progress) => {
      const unlock = await takeRunLock(this.env);
      try {
        const found = await resolveMove(request, (reach) => screen.observe({ reach }, progress));
        if ('effect' in found) return found;
        const confirm = request.yes ? async () => true : (caller.confirm ?? (async () => false));
        return await untilCornered(this.desktop, async (cornered) => {
          const stoppable = progressOf(AbortSignal.any([progress.signal, cornered]), caller.notice);
          return (await screen.act(found.move, found.snapshot, { goal: null, confirm }, stoppable)).effect;
        });
      } finally {
        await unlock();
      }
    });
  }

  async run(given: RunRequest, listener: (event: RunEvent) => void, caller: Caller = {}): Promise<Run> {
    checkGoal(given.goal);
    const secrets = new Secrets(findKeys);
    const request = maskRequest(given.plan ? { ...given, plan: checkPlan(given.plan) } : given, secrets);
    const turn = this.#takeTurn(caller);
    this.#running = this.#start(turn, request, secrets, listener);
    const run = await this.#running;
    const stop = () => run.send({ type: 'stop', reason: 'It was stopped from where it was started.' });
    if (caller.signal?.aborted) stop();
    caller.signal?.addEventListener('abort', stop);
    void run.ended.then(() => caller.signal?.removeEventListener('abort', stop));
    return run;
  }

  /** Resolves once it is recording. Nothing else can use the desktop until that has ended. */
  async teach(given: string, caller: Caller & Pick<Lesson, 'onSteps'> = {}): Promise<Showing> {
    checkGoal(given);
    const secrets = new Secrets(findKeys);
    const goal = secrets.maskWords(given.trim());
    const turn = this.#takeTurn(caller);
    this.#isShowing = true;
    const releases: (() => unknown)[] = [];
    const release = async () => {
      for (const step of releases.reverse()) await step();
      this.#isShowing = false;
    };
    try {
      releases.push(await turn);
      releases.push(await takeRunLock(this.env));
      const perceiver = this.#perceiver;
      const screen = new MaskedScreen({ perceiver, actor: this.#actor, secrets });
      const isWatched = (window: WindowInfo) =>
        !this.#isOwn(window) && !this.#callerPids.includes(window.pid) && !isIgnoredApp(window, this.settings.value);
      const parts = {
        desktop: this.desktop,
        clock,
        perceiver,
        screen,
        isWatched,
        hotkeys: [this.settings.value.hotkey, STOP_HOTKEY],
      };
      const showing = await startShowing(parts, { ...caller, goal, secrets }, progressOf(caller.signal, caller.notice));
      return { ...showing, taught: showing.taught.finally(release) };
    } catch (error) {
      await release();
      throw error;
    }
  }

  /** Saves what the user showed and has reviewed, and gives its id. */
  async keep(routine: Routine): Promise<string> {
    await this.#wrong.clear(fill(routine.goal, routine.slots));
    return this.routines.replace(routine);
  }

  /** Needs no display. */
  async replay(
    folder: string,
    options: { step?: number; decider?: DeciderName },
    listener: (event: ReplayEvent) => void,
    caller: Caller = {},
  ): Promise<Extract<ReplayEvent, { type: 'end' }>> {
    const record = maskRecord(await readRun(folder), new Secrets(findKeys));
    if (options.decider) await this.settings.loadProtections();
    const decider =
      record.header.format === 1 && !options.decider ? null : await this.deciders.forReplay(options.decider, record);
    const progress = progressOf(caller.signal, caller.notice);
    return replay(record, { decider, clock, step: options.step }, listener, progress);
  }

  /** Menus can name pages and files, so they go too. Gives how many runs there were. */
  async deleteHistory(): Promise<number> {
    await this.menus.forget();
    return this.runs.removeAll();
  }

  /** Stops a run in progress, and waits for its record to be closed. */
  async close(): Promise<void> {
    const run = await this.#running?.catch(() => null);
    run?.send({ type: 'stop', reason: 'Farthing was closed.' });
    await run?.ended;
    await Promise.all([this.desktop.close(), this.#pixels.close(), this.encoder.close(), this.#png.finish()]);
  }

  async #start(turn: Promise<() => void>, asked: RunRequest, secrets: Secrets, listener: (event: RunEvent) => void) {
    const releases: (() => unknown)[] = [];
    const release = async () => {
      for (const step of releases.splice(0).reverse()) await step();
      this.#running = null;
    };
    try {
      // The helper starts while the decider loads.
      const resolving = this.corrections.resolve(asked);
      const deciding = resolving.then(({ request, undo }) => this.deciders.forRun(request, secrets, turn, undo));
      deciding.catch(() => {});
      releases.push(await turn);
      const { request } = await resolving;
      if (request.mode !== 'preview') releases.push(await takeRunLock(this.env));
      releases.push(this.encoder.report((text) => listener({ type: 'notice', text })));
      const { locale, timeZone } = Intl.DateTimeFormat().resolvedOptions();
      const { problems, ...deciders } = await deciding;
      const parts: RunParts = {
        desktop: this.desktop,
        perceiver: this.#perceiver,
        actor: this.#actor,
        secrets,
        ...deciders,
        settings: this.settings.value,
        clock,
        screenKey,
        files: this.scripts.watchFiles(progressOf()),
        locale,
        timeZone,
        ownsInput: this.#options.ownsInput,
        isOurs: (window) => this.#isOwn(window) || this.#callerPids.includes(window.pid),
        record: (header) =>
          startRecord(this.runs.folder, header, (picture) => this.#png.call('toPng', undefined, picture)),
        release: (finished) => this.#tidy(finished).finally(release),
      };
      for (const text of [...this.routines.problems, ...problems]) listener({ type: 'notice', text });
      return await startRun(parts, request, listener);
    } catch (error) {
      await release();
      throw error;
    }
  }

  async #tidy(finished: FinishedRun): Promise<void> {
    if (this.settings.value.learnRoutines) await this.deciders.learn(finished);
    // The file may have been edited during the run, and what is deleted cannot be brought back.
    const settings = await this.settings.load();
    if (!this.settings.problem) await this.runs.prune(settings, clock.now());
  }

  async #attached<T>(
    query: ObserveRequest,
    caller: Caller,
    work: (screen: MaskedScreen, progress: Progress) => Promise<T>,
  ): Promise<T> {
    const release = await this.#takeTurn(caller);
    try {
      const progress = progressOf(caller.signal, caller.notice);
      await this.#perceiver.attach({ app: query.app, window: query.window }, progress);
      const secrets = new Secrets(findKeys, { numbered: false });
      return await work(new MaskedScreen({ perceiver: this.#perceiver, actor: this.#actor, secrets }), progress);
    } finally {
      release();
    }
  }

  /** Waits for the desktop and checks that it is ready. Throws at once during a run, which could take minutes. */
  #takeTurn(caller: Caller): Promise<() => void> {
    if (this.#running || this.#isShowing) throw new Fault('refused', BUSY);
    return this.#turns.take().then(async (passOn) => {
      try {
        this.#callerPids = caller.pids ?? [];
        this.#pixels.wake();
        await Promise.all([this.settings.loadProtections(), requireReady(this.desktop, this.env)]);
        if (this.settings.problem) caller.notice?.(this.settings.problem.fault.message);
      } catch (error) {
        passOn();
        throw error;
      }
      return () => {
        this.#perceiver.standBy();
        passOn();
      };
    });
  }

  /** Lets go of the last window, and ends all that starts again on its next use. */
  async #rest(): Promise<void> {
    await this.#perceiver.detach();
    await Promise.all([this.desktop.rest(), this.#pixels.close(), this.encoder.rest(), this.#png.rest()]);
  }

  #ownPids(): number[] {
    return this.#options.ownPids?.() ?? [];
  }

  #isOwn(window: WindowInfo): boolean {
    return isOwn(window, { pids: this.#ownPids() });
  }
}

/** Starts nothing until it is used. Call `settings.load()` to read the settings before that. */
export function createHost(options: HostOptions = {}): Host {
  return new Host(options);
}
