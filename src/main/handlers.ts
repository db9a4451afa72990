import { basename } from 'node:path';
import { app, dialog, ipcMain, type WebContents } from 'electron';
import { Fault } from '../core/errors.ts';
import { UNDO_GOAL } from '../core/run/events.ts';
import { readHeader } from '../host/storage/run-reader.ts';
import type { Answer } from '../preload/channels.ts';
import type { Mode } from '../preload/live-run.ts';
import { PRACTICE_GOAL } from '../preload/state.ts';
import { PUSH_CHANNEL, REQUEST_CHANNEL } from '../preload/wires.ts';
import type { Farthing } from './farthing.ts';
import { sightOf } from './history.ts';
import { dispatch, type Handlers, isOwnPage } from './ipc.ts';
import { modelHandlers } from './models.ts';
import { recipeHandlers } from './recipes.ts';
import { routineHandlers } from './routines.ts';

function handlersOf(farthing: Farthing): Handlers<WebContents> {
  const { host, state, runs, history, panel, library, practice, permissions, lessons, foresight } = farthing;
  const listening = new WeakSet<WebContents>();

  async function deleteRuns(remove: () => Promise<unknown>): Promise<void> {
    if (runs.active) throw new Fault('refused', 'A run is being recorded: stop it first, or let it end.');
    await remove();
    history.forget();
    runs.dismiss();
    await farthing.refreshHistory();
  }

  async function practise(goal: string, mode: Mode): Promise<void> {
    // Otherwise the practice window, which is then not listed, would be said not to have appeared.
    await host.settings.loadProtections();
    await runs.start({ goal, mode, window: await practice.openAsTarget(() => farthing.refreshTargets()) });
  }

  /** Of Farthing's own windows only the practice window is ever worked on, and it may have been closed since. */
  function runAgain(goal: string, inApp: string): Promise<void> {
    if (inApp.toLowerCase() === app.name.toLowerCase()) return practise(goal, 'go');
    return runs.start({ goal, mode: 'go', app: inApp || undefined });
  }

  function granting(work: Promise<void>): Promise<void> {
    farthing.granting = true;
    return work;
  }

  return {
    'window:ready'(_nothing, page) {
      if (listening.has(page)) page.send(PUSH_CHANNEL, { type: 'state', patch: state.now });
      else {
        listening.add(page);
        page.once(
          'destroyed',
          state.subscribe((push) => page.isCrashed() || page.send(PUSH_CHANNEL, push)),
        );
      }
      library.greet(page);
    },
    'app:quit': () => app.quit(),
    'panel:resize': ({ height }) => panel.resize(height),
    // A recording is never out of sight.
    'panel:hide': () => lessons.isRecording || panel.escape(),
    'panel:ready': ({ at }) => panel.heard(at),
    'library:open'(place) {
      library.open(place);
      if (!runs.active && !lessons.active) panel.hide();
    },
    'notice:dismiss': ({ id }) => state.dismiss(id),

    async 'run:start'({ goal, mode, window }) {
      const windows = await farthing.windows;
      const picked = windows.find(({ id }) => id === window);
      if (window !== null && !picked) throw new Fault('usage', 'That window has closed: choose another.');
      await runs.start({ goal, mode, app: picked?.app, window: (picked ?? windows[0])?.id });
    },
    async 'run:choose'({ text, window, mode, kind, path }) {
      const picked = (await farthing.windows).find(({ id }) => id === window);
      const plan = picked && (await foresight.planFor({ kind, path }, text, window));
      if (!plan) throw new Fault('usage', 'That window has changed or closed: choose again.');
      await runs.start({ goal: path.join(' › '), mode, app: picked.app, window, plan, once: true });
    },
    'run:undo': () => runs.start({ goal: UNDO_GOAL, mode: 'go' }),
    'run:judge': ({ verdict }) => runs.judge(verdict).finally(() => farthing.refreshRoutines()),
    'typing:matches': ({ text, window }) => foresight.matches(text, window),
    'typing:plan': ({ text, window }) => foresight.plan(text, window),
    'lesson:start': async ({ goal, window }) => lessons.start(goal, window ?? (await farthing.refreshTargets())[0]?.id),
    'lesson:finish': () => lessons.finish(),
    'lesson:drop': ({ part, at }) => lessons.drop(part, at),
    'lesson:save': () => lessons.save(),
    'lesson:discard': () => lessons.discard(),
    'run:command': (command) => runs.send(command),
    'run:repeat': () =>
      runs.last && runs.start({ ...runs.last, attended: true, mode: runs.last.mode === 'step' ? 'step' : 'go' }),
    'run:inspect'() {
      library.open({ page: 'history', run: basename(state.now.run?.end?.run ?? '') });
      panel.hide();
    },
    'run:dismiss': () => runs.dismiss(),
    'practice:start': ({ mode }) => practise(PRACTICE_GOAL, mode),
    'agents:answer': ({ id, yes }) => farthing.agentAsks.answer(id, yes),

    'permission:check': (_nothing, page) =>
      (page !== panel.window.webContents || panel.visible) && permissions.check({ afresh: true }),
    'permission:grant': ({ id }) => granting(permissions.grant(id)),
    'permission:repair': ({ id }) => granting(permissions.repair(id)),
    'permission:automation': () => permissions.openAutomation(),

    'history:list': () => history.list(),
    'history:read': ({ id }) => history.read(id),
    'history:turn': ({ id, index }) => history.turn(id, index),
    'history:replay': ({ id, decider }) => history.replay(id, decider),
    async 'history:again'({ id }) {
      const header = await readHeader(host.runs.pathOf(id));
      await runAgain(header.goal, header.app);
    },
    async 'history:export'({ id }) {
      const { filePaths } = await dialog.showOpenDialog({
        title: 'Export the run into a folder',
        buttonLabel: 'Export',
        properties: ['openDirectory', 'createDirectory'],
      });
      return filePaths[0] ? host.runs.export(id, filePaths[0]) : null;
    },
    'history:delete': ({ id }) => deleteRuns(() => host.runs.remove(id)),
    'history:clear': () => deleteRuns(() => host.deleteHistory()),
    async 'sight:look'({ window }) {
      const [front] = await farthing.refreshTargets();
      const { snapshot, png } = await host.inspect({ window: window ?? front?.id });
      return sightOf(snapshot, png);
    },

    async 'routine:run'({ id }) {
      const { example, routine } = await host.routines.find(id);
      await runAgain(example, routine.app);
    },

    ...routineHandlers(farthing),
    ...modelHandlers(host.models, farthing.writerSetUp),
    ...recipeHandlers(host.scripts),
    'settings:update': (change) => farthing.updateSettings(change),
  };
}

export function serveWindows(farthing: Farthing): void {
  const handlers = handlersOf(farthing);
  ipcMain.handle(REQUEST_CHANNEL, (event, name: unknown, payload: unknown): Answer | Promise<Answer> =>
    isOwnPage(event.senderFrame)
      ? dispatch(handlers, name, payload, event.sender)
      : { error: 'This page may not ask.' },
  );
}
