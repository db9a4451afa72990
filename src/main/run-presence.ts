import { Notification } from 'electron';
import { area } from '../core/geometry.ts';
import type { RunEvent } from '../core/run/events.ts';
import { type LiveRun, OUTCOME_TITLES } from '../preload/live-run.ts';
import { RESUME_HOTKEY, STOP_HOTKEY } from '../preload/state.ts';
import type { Farthing } from './farthing.ts';
import { Hotkey } from './hotkeys.ts';
import { Outline } from './outline.ts';

/** Time to let go of the hotkey's modifiers, which would otherwise join the keys that the run sends. */
const LET_GO_MS = 400;
const REVOKED_EVERY_MS = 500;
/** How long a previewed move stays marked. */
const PREVIEW_MARK_MS = 4000;
/** Every notice of Apple Events that were denied names this pane. */
const AUTOMATION_PANE = 'Privacy & Security > Automation';

/** How a run shows outside the panel's page: the outline, the keys, who has the focus, and notifications. */
export function presentRuns(app: Farthing): void {
  const { state, runs, panel, permissions } = app;
  const outline = new Outline();
  const stopKey = new Hotkey(() => runs.send({ type: 'stop' }));
  const resumeKey = new Hotkey(() => setTimeout(() => runs.send({ type: 'resume' }), LET_GO_MS));
  let grantWatch: NodeJS.Timeout | undefined;
  let fading: NodeJS.Timeout | undefined;
  /** Kept, because a notification that is collected no longer answers clicks. */
  let notification: Notification | undefined;

  function take(hotkey: Hotkey, keys: string, purpose: string): void {
    if (hotkey.take(keys)) return;
    state.notify({ id: keys, text: `Another program has ${keys}, so use the panel's button to ${purpose}.` });
  }

  function stopIfRevoked(): void {
    const lost = permissions.revoked();
    if (lost) runs.send({ type: 'stop', reason: `${lost.title} was turned off in System Settings.` });
  }

  function notify(title: string, body: string): void {
    if (panel.visible || !Notification.isSupported()) return;
    // Linux's notification servers read the body as markup.
    const plain = process.platform === 'linux' ? body.replace(/[<>&]/g, (sign) => `&#${sign.charCodeAt(0)};`) : body;
    notification = new Notification({ title, body: plain, silent: true }).on('click', () => app.openPanel());
    notification.show();
  }

  function present(event: RunEvent, run: LiveRun): void {
    switch (event.type) {
      case 'start':
        clearTimeout(fading);
        outline.clear();
        panel.reveal();
        take(stopKey, STOP_HOTKEY, 'stop a run');
        if (app.mac) grantWatch = setInterval(stopIfRevoked, REVOKED_EVERY_MS);
        if (run.mode === 'go' || run.remote) void app.yieldFocus();
        break;
      case 'aim': {
        const { item } = event.move;
        if (item && area(item.bounds) > 0 && !item.states.includes('offscreen')) {
          outline.mark(item.bounds);
          panel.avoid(item.bounds);
        } else outline.clear();
        break;
      }
      case 'step':
        if (event.effect !== null) outline.clear();
        break;
      case 'notice':
        // The way to the setting has to outlast the run.
        if (event.text.includes(AUTOMATION_PANE))
          state.notify({ id: 'automation', text: event.text, remedy: 'automation' });
        break;
      case 'prompt':
        if (event.prompt.kind === 'hand-over') {
          // The user is about to type a secret into the target, which has to keep the keyboard.
          outline.clear();
          panel.reveal();
          take(resumeKey, RESUME_HOTKEY, 'go on');
        } else if (run.remote) {
          // Its caller may be asking too, in a terminal that needs the keyboard.
          panel.reveal();
        } else panel.open();
        break;
      case 'paused':
        outline.clear();
        take(resumeKey, RESUME_HOTKEY, 'resume');
        notify('Paused', `${event.reason} ${RESUME_HOTKEY} resumes.`);
        break;
      case 'answered':
      case 'resumed':
        if (run.paused === null) resumeKey.release();
        if (run.mode === 'go') void app.yieldFocus();
        break;
      case 'end':
        clearInterval(grantWatch);
        stopKey.release();
        resumeKey.release();
        fading = setTimeout(() => outline.clear(), event.outcome === 'preview' ? PREVIEW_MARK_MS : 0);
        notify(OUTCOME_TITLES[event.outcome], event.answer ?? event.reason);
        break;
    }
  }

  state.subscribe((push) => {
    if (push.type === 'event' && state.now.run) present(push.event, state.now.run);
  });
}
