import type { Point, WindowInfo } from '../../../native/protocol.ts';
import { Fault } from '../errors.ts';
import { contains } from '../geometry.ts';
import { isPermissionDialog } from '../perceive/ignored-apps.ts';
import type { Clock, Desktop } from '../ports.ts';
import { type Control, Ending } from './control.ts';

/** The keys or the click that answered a prompt, or resumed the run, can be reported after the run has gone on. */
const ECHO_MS = 600;

const CORNERED = 'You threw the pointer into a corner.';

const LOST = {
  display: 'The display went away: start it again, then run the goal again.',
  accessibility: 'Accessibility went away: run `farthing doctor` to see what is missing.',
};
const REVOKED =
  'The Accessibility permission was taken away: turn it on again in System Settings, Privacy & Security, Accessibility.';

export interface UserWatchOptions {
  desktop: Desktop;
  clock: Clock;
  control: Control;
  /** The panel, or the terminal that started the run. */
  isOurs(window: WindowInfo): boolean;
  /** Where given, it knows better than the list of windows whether the input went to the panel. */
  ownsInput?(kind: 'key' | 'button', at: Point): boolean;
  attended: boolean;
}

export interface UserWatch {
  /** The user has just answered or resumed. */
  answered(): void;
  stop(): Promise<void>;
}

/** For a lone move, whose caller works in another window all the while: only a corner interrupts it. */
export async function untilCornered<T>(desktop: Desktop, work: (cornered: AbortSignal) => Promise<T>): Promise<T> {
  const cornered = new AbortController();
  const unsubscribe = desktop.subscribe((event) => {
    if (event.event === 'input' && event.kind === 'corner') cornered.abort(new Fault('refused', CORNERED));
  });
  // Where input cannot be watched, Ctrl-C still stops it.
  const listen = (on: boolean) => desktop.call('watchInput', { on }).catch(() => {});
  await listen(true);
  try {
    return await work(cornered.signal);
  } finally {
    unsubscribe();
    await listen(false);
  }
}

/** Stops a run for a pointer in a corner or a lost desktop, and pauses it when the user works outside Farthing. */
export async function watchUser(options: UserWatchOptions): Promise<UserWatch> {
  const { desktop, clock, control, isOurs, ownsInput, attended } = options;
  let answeredAt = Number.NEGATIVE_INFINITY;
  const lost = (what: keyof typeof LOST) =>
    what === 'accessibility' && desktop.platform === 'darwin' ? REVOKED : LOST[what];
  const listen = (on: boolean) => desktop.call('watchInput', { on });

  async function interrupt(kind: 'key' | 'button', at: Point): Promise<void> {
    if (ownsInput?.(kind, at)) return;
    const answeredBefore = answeredAt;
    const { windows } = await desktop.call('windows', {});
    // A busy helper can take so long that the user has paused the run and resumed it since.
    if (answeredAt !== answeredBefore) return;
    const used = windows.find((window) =>
      kind === 'key' ? window.focused : !window.minimized && window.kind !== 'tooltip' && contains(window.bounds, at),
    );
    if (used && isOurs(used)) return;
    // The run itself brings these up. Keys still pause it, since it must not take the focus from a password.
    if (used && kind === 'button' && isPermissionDialog(used)) return;
    const reason = `You ${kind === 'key' ? 'typed' : 'clicked'} outside Farthing`;
    if (attended) control.send({ type: 'pause', reason: `${reason}.` });
    else control.end(new Ending('needs-user', `${reason}, and there is no terminal or panel to resume the run from.`));
  }

  const unsubscribe = desktop.subscribe((event) => {
    if (event.event === 'lost') control.end(new Fault('not-ready', lost(event.what)));
    else if (event.event === 'restarted') control.hold(listen(true));
    else if (event.event !== 'input') return;
    else if (event.kind === 'corner') control.send({ type: 'stop', reason: CORNERED });
    else if (!control.waiting && clock.now() - answeredAt > ECHO_MS) control.hold(interrupt(event.kind, event.at));
  });
  await listen(true).catch(() =>
    control.notice('Your own input cannot be watched here, so it will not pause the run.'),
  );

  return {
    answered() {
      answeredAt = clock.now();
    },
    async stop() {
      unsubscribe();
      // A helper that is gone watches nothing.
      await listen(false).catch(() => {});
    },
  };
}
