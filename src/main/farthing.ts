import { sep } from 'node:path';
import { BrowserWindow, type Tray } from 'electron';
import type { WindowInfo } from '../../native/protocol.ts';
import { Fault, messageOf } from '../core/errors.ts';
import { PRACTICE_TITLE } from '../core/perceive/target/choice.ts';
import { MAX_GOAL_LENGTH } from '../core/run/events.ts';
import { Settings } from '../core/settings.ts';
import { serveAgents } from '../host/agents/server.ts';
import { Foresight } from '../host/foresight.ts';
import { createHost, type Host } from '../host/host.ts';
import { WriterSetUp } from '../host/models/writer-set-up.ts';
import type { Push } from '../preload/channels.ts';
import { AgentAsks } from './agent-asks.ts';
import { History } from './history.ts';
import { Lessons } from './lessons.ts';
import { setLaunchAtLogin } from './login-item.ts';
import { systemKeyring } from './models.ts';
import { type Deliver, PanelHotkey } from './panel-hotkey.ts';
import { PanelWindow } from './panel-window.ts';
import { type MacAccess, macAccess } from './permissions/mac-access.ts';
import { PermissionWatch } from './permissions/watch.ts';
import { routineRow } from './routine-rows.ts';
import { presentRuns } from './run-presence.ts';
import { Runs } from './runs.ts';
import { withChange } from './setting-change.ts';
import { SharedState } from './shared-state.ts';
import { LibraryWindow, PracticeWindow } from './side-windows.ts';
import { createTray } from './tray.ts';
import { utilityHelper } from './utility-helper.ts';

/** The runs that the goal box draws its recent goals from. */
const RECENT_RUNS = 50;

/** The running app: the host, the windows and the state that they share, put together. */
export class Farthing {
  readonly host: Host;
  readonly state: SharedState;
  readonly runs: Runs;
  readonly lessons: Lessons;
  readonly foresight: Foresight;
  readonly history: History;
  readonly agentAsks: AgentAsks;
  readonly writerSetUp: WriterSetUp;
  readonly mac: MacAccess | null;
  readonly permissions: PermissionWatch;
  readonly panel: PanelWindow;
  readonly library = new LibraryWindow(() => void Promise.all([this.refreshRoutines(), this.#loadSettings()]));
  readonly practice = new PracticeWindow();
  readonly tray: Tray;
  /** The user has gone to grant a permission, and the panel waits for them. */
  granting = false;
  readonly #hotkey = new PanelHotkey((deliver) => this.#summon(deliver));
  #windows: Promise<WindowInfo[]> = Promise.resolve([]);
  #stopServing = async () => {};

  constructor() {
    const host = createHost({
      startHelper: process.platform === 'linux' ? utilityHelper : undefined,
      keyring: systemKeyring,
      ownPids: () => [process.pid],
      ownsInput: (kind, at) => (kind === 'key' ? this.#hasKeyboard() : this.panel.covers(at)),
    });
    this.host = host;
    this.state = new SharedState({
      platform: host.desktop.platform,
      settings: host.settings.value,
      maxGoalLength: MAX_GOAL_LENGTH,
      permissions: null,
      targets: [],
      recent: [],
      routines: [],
      notices: [],
      agentAsk: null,
      download: null,
      setUp: { at: 'idle' },
      historyRevision: 0,
      run: null,
      wrongGoal: null,
      lesson: null,
    });
    this.foresight = new Foresight(host);
    this.runs = new Runs(host, this.state, this.foresight);
    this.lessons = new Lessons(this);
    this.history = new History(host);
    this.agentAsks = new AgentAsks(this.state);
    this.writerSetUp = new WriterSetUp(host, (setUp) => this.state.set({ setUp }));
    const probe = () => host.desktop.call('permissions', {});
    this.mac = macAccess(probe);
    this.permissions = new PermissionWatch({
      mac: this.mac,
      probe,
      restartHelper: () => host.desktop.restart(),
      busy: () => this.runs.active || this.lessons.isRecording,
      changed: (permissions) => this.state.set({ permissions }),
    });
    this.panel = new PanelWindow({
      trayBounds: () => this.tray.getBounds(),
      pinned: () =>
        this.runs.active || this.lessons.active || this.granting || this.blocked || this.state.now.agentAsk !== null,
      isRecording: () => this.lessons.active,
      ifLeft: (window, then) => this.#hotkey.ifLeft(window, then),
    });
    this.tray = createTray(this);
    presentRuns(this);
  }

  /** A permission is missing without which no goal can run. */
  get blocked(): boolean {
    return this.state.now.permissions?.some(({ required, status }) => required && status !== 'granted') ?? false;
  }

  /** Resolves once the panel can be shown as it should look. */
  async start(): Promise<void> {
    const { host, state } = this;
    host.settings.subscribe((settings) => {
      state.set({ settings });
      void this.#holdHotkey();
      const { problem } = host.settings;
      if (problem) state.notify({ id: 'settings', text: this.#shortened(problem.fault.message) });
      else state.dismiss('settings');
      void this.refreshTargets();
    });
    host.encoder.subscribe((model) => {
      state.set({ download: model.state === 'downloading' ? model.fraction : null });
      if (model.state === 'missing' && model.reason) state.notify({ id: 'model', text: model.reason });
    });
    state.subscribe((push) => this.#follow(push));
    // The panel can stay up while other windows come and go behind it.
    this.panel.window.on('focus', () => void this.refreshTargets());
    const settled = [this.#loadSettings(), this.#checkPermissions(), this.#serveAgents()];
    await Promise.all([...settled, this.refreshHistory(), this.refreshRoutines(), this.panel.drawn]);
  }

  async close(): Promise<void> {
    this.#hotkey.close();
    this.writerSetUp.cancel();
    this.lessons.discard();
    this.foresight.forget();
    await this.#stopServing();
    await this.host.close();
  }

  openPanel(): void {
    this.granting = false;
    this.panel.open();
    this.foresight.forget();
    void this.refreshTargets().then(([front]) => {
      if (front && !this.runs.active && !this.lessons.active) void this.foresight.lookAt(front.id);
    });
    void this.#loadSettings();
    void this.#checkPermissions();
    void this.refreshRoutines();
    // The planners and the model load while the goal is being typed.
    this.inBackground('decider', this.host.deciders.embedded());
    this.inBackground('model', this.host.encoder.embed(['open']));
  }

  /** The windows that a run could work on, as last listed. */
  get windows(): Promise<WindowInfo[]> {
    return this.#windows;
  }

  refreshTargets(): Promise<WindowInfo[]> {
    // A desktop that cannot be read has no targets, and the permission cards say why.
    const listed = this.host.targets().catch(() => []);
    this.#windows = listed.then((windows) => {
      const sorted = windows.toSorted((a, b) => Number(a.minimized) - Number(b.minimized));
      this.state.set({ targets: sorted.map(({ id, app, appId, title }) => ({ id, app, appId, title })) });
      return sorted;
    });
    return this.#windows;
  }

  /** Hands the keyboard from our windows back to the run's target. */
  async yieldFocus(): Promise<void> {
    const windows = await this.refreshTargets();
    const { run } = this.state.now;
    const ofApp = windows.filter((window) => window.app === run?.app);
    const started = run?.totals.steps === 0 && ofApp.find(({ id }) => id === this.runs.last?.window);
    const target = started || ofApp[0];
    if (target) this.panel.avoid(target.bounds);
    if (!target || !run || run.end || run.prompt || run.paused !== null || !this.#hasKeyboard()) return;
    this.panel.letGoOfKeys();
    const { openedAt } = this.panel;
    // The actor raises its target itself before it needs the keyboard, so a failure here loses nothing.
    await this.host.desktop.call('window', { window: target.id, op: 'raise' }).catch(() => {});
    // A busy helper may raise it only after a question or the hotkey has called the panel up again.
    if (this.panel.visible && this.panel.openedAt !== openedAt) this.panel.open();
  }

  refreshHistory(): Promise<void> {
    const listed = this.history.list(RECENT_RUNS).then((rows) => {
      const recent = [...new Set(rows.filter(({ outcome }) => outcome !== 'damaged').map(({ goal }) => goal))];
      this.state.set({ recent, historyRevision: this.state.now.historyRevision + 1 });
    });
    return this.inBackground('history', listed);
  }

  /** The command line and the user's editor change these files too. */
  refreshRoutines(): Promise<void> {
    const { routines } = this.host;
    const listed = routines.list().then((stored) => {
      this.state.set({ routines: stored.map((one) => routineRow(one, this.host.desktop.platform)) });
      for (const text of routines.problems) this.state.notifyOnce({ id: text, text: this.#shortened(text) });
    });
    return this.inBackground('routines', listed);
  }

  async updateSettings(change: Record<string, unknown>): Promise<void> {
    const { hotkey, launchAtLogin } = withChange(Settings, this.host.settings.value, change);
    try {
      await this.host.settings.update(change, async () => {
        if ('hotkey' in change && !(await this.#hotkey.take(hotkey))) {
          throw new Fault('refused', `Another program has ${hotkey}: choose other keys.`);
        }
        if ('launchAtLogin' in change) await setLaunchAtLogin(launchAtLogin);
      });
    } finally {
      await this.#holdHotkey();
    }
    if ('ignoredApps' in change) await this.refreshTargets();
  }

  /** For work that no window is waiting on. Its failure becomes a notice in the panel. */
  inBackground(id: string, work: Promise<unknown>): Promise<void> {
    return work.then(
      () => {},
      (error) => this.state.notify({ id, text: messageOf(error) }),
    );
  }

  #summon(deliver?: Deliver): void {
    // The user wants the keyboard, and so does the run.
    if (this.state.now.run?.prompt === null) this.runs.send({ type: 'pause' });
    this.openPanel();
    if (deliver) this.panel.whenReady(() => deliver(this.panel.window));
  }

  #hasKeyboard(): boolean {
    const focused = BrowserWindow.getFocusedWindow();
    return focused !== null && focused.getTitle() !== PRACTICE_TITLE;
  }

  async #holdHotkey(): Promise<void> {
    const { hotkey } = this.host.settings.value;
    const text = `The hotkey ${hotkey} is taken by another program, or is not a valid one. The tray icon still opens Farthing.`;
    if (await this.#hotkey.take(hotkey)) this.state.dismiss('hotkey');
    else this.state.notify({ id: 'hotkey', text, remedy: 'settings' });
  }

  async #loadSettings(): Promise<void> {
    await this.host.settings.load();
    await this.#holdHotkey();
  }

  #shortened(problem: string): string {
    return problem.replaceAll(this.host.home + sep, '');
  }

  #checkPermissions(): Promise<void> {
    return this.inBackground(
      'helper',
      this.permissions.check().then(() => this.state.dismiss('helper')),
    );
  }

  #serveAgents(): Promise<void> {
    const { allow, confirm } = this.agentAsks;
    const serving = serveAgents(this.host, {
      allow,
      confirm,
      onRun: (run, request) => this.runs.show(run, request, true),
    });
    return this.inBackground(
      'agents',
      serving.then((stop) => {
        this.#stopServing = stop;
      }),
    );
  }

  #follow(push: Push): void {
    // Shown without the keyboard: the user may be typing elsewhere, and their keys must not answer it.
    if (push.type === 'state' && push.patch.agentAsk) this.panel.reveal();
    if (push.type !== 'event') return;
    if (push.event.type === 'start' || push.event.type === 'end') void this.refreshHistory();
    if (push.event.type !== 'end') return;
    this.foresight.forget();
    void this.refreshTargets();
    void this.refreshRoutines();
    void this.#checkPermissions();
  }
}
