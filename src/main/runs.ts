import { basename } from 'node:path';
import { Fault } from '../core/errors.ts';
import { type Command, type Run, type RunEvent, type RunRequest, UNDO_GOAL } from '../core/run/events.ts';
import type { Foresight } from '../host/foresight.ts';
import type { Host } from '../host/host.ts';
import { newRun } from '../preload/live-run.ts';
import type { SharedState } from './shared-state.ts';

/** The run that the app is showing, whoever started it. */
export class Runs {
  readonly #host: Host;
  readonly #state: SharedState;
  readonly #foresight: Foresight;
  #run: Run | null = null;
  #starting = false;
  /** The last run that was started here. */
  last: RunRequest | null = null;

  constructor(host: Host, state: SharedState, foresight: Foresight) {
    this.#foresight = foresight;
    this.#host = host;
    this.#state = state;
  }

  get active(): boolean {
    return this.#starting || this.#run !== null;
  }

  /** Rejects with a `Fault`, and shows nothing, when the run cannot start. */
  async start(given: RunRequest, alsoTell?: (event: RunEvent) => void): Promise<void> {
    if (this.active) throw new Fault('refused', 'A run is already going: stop it first.');
    const lacking = this.#state.now.permissions?.find(({ required, status }) => required && status !== 'granted');
    if (lacking)
      throw new Fault('not-ready', `${lacking.title} is missing, so no goal can run: set it up in the panel.`);
    const request = { attended: true, ...given };
    this.#starting = true;
    this.#foresight.forget();
    try {
      let show = (_event: RunEvent) => {};
      const run = await this.#host.run(request, (event) => {
        show(event);
        alsoTell?.(event);
      });
      this.last = request;
      show = this.show(run, request, false);
    } finally {
      this.#starting = false;
    }
  }

  /** Gives the listener for the run's events. */
  show(run: Run, { mode, goal }: RunRequest, remote: boolean): (event: RunEvent) => void {
    this.#run = run;
    if (goal !== UNDO_GOAL) this.#state.set({ wrongGoal: null });
    if (this.#state.now.notices.some(({ isGood }) => isGood)) this.#state.dismiss('lesson');
    // The goal is shown only as the start event gives it, with its secrets masked.
    this.#state.set({ run: newRun({ goal: '', mode, remote, floor: this.#state.now.settings.floor }) });
    return (event) => {
      if (event.type === 'end') this.#run = null;
      this.#state.fold(event);
    };
  }

  send(command: Command): void {
    this.#run?.send(command);
  }

  /** What the user says of the run that has just ended. */
  async judge(verdict: 'worked' | 'wrong'): Promise<void> {
    const { run } = this.#state.now;
    if (!run?.end) return;
    const id = basename(run.end.run);
    await (verdict === 'wrong' ? this.#host.corrections.wasWrong(id) : this.#host.corrections.worked(id));
    if (this.#state.now.run === run)
      this.#state.set({ run: { ...run, verdict }, wrongGoal: verdict === 'wrong' ? run.goal : null });
  }

  dismiss(): void {
    if (!this.active) this.#state.set({ run: null });
  }
}
