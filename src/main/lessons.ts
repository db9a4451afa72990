import { Fault, messageOf } from '../core/errors.ts';
import { routineInWords } from '../core/planners/routine/in-words.ts';
import { withoutPart } from '../core/planners/routine/slots.ts';
import type { Taught } from '../core/run/taught.ts';
import type { Showing } from '../host/teacher.ts';
import { STOP_HOTKEY } from '../preload/state.ts';
import type { Farthing } from './farthing.ts';
import { Hotkey } from './hotkeys.ts';

/** "Show me": the recording, and then the user's review of what was made of it. */
export class Lessons {
  readonly #app: Farthing;
  readonly #finishKey = new Hotkey(() => this.finish());
  #recording: { showing?: Showing; abort: AbortController } | null = null;
  #taught: Taught | null = null;

  constructor(app: Farthing) {
    this.#app = app;
  }

  get active(): boolean {
    return this.#app.state.now.lesson !== null;
  }

  get isRecording(): boolean {
    return this.#recording !== null;
  }

  async start(goal: string, window: number | undefined): Promise<void> {
    const { host, state, runs, panel, foresight } = this.#app;
    if (runs.active || this.active) throw new Fault('refused', 'Farthing is busy: let that end first.');
    const recording: { showing?: Showing; abort: AbortController } = { abort: new AbortController() };
    const { signal } = recording.abort;
    this.#recording = recording;
    foresight.forget();
    state.set({ lesson: { at: 'starting' } });
    try {
      const onSteps = (steps: string[]) =>
        signal.aborted || state.set({ lesson: { at: 'recording', goal: showing.goal, steps } });
      const showing = await host.teach(goal, { signal, onSteps });
      recording.showing = showing;
      void showing.taught.then(
        (taught) => this.#review(taught),
        (error) => this.#fail(signal.aborted ? null : error),
      );
      state.set({ lesson: { at: 'recording', goal: showing.goal, steps: [] }, run: null });
    } catch (error) {
      this.#fail(null);
      if (!signal.aborted) throw error;
      return;
    }
    this.#finishKey.take(STOP_HOTKEY);
    panel.reveal();
    panel.letGoOfKeys();
    // The user can still click the window themselves.
    if (window !== undefined) await host.desktop.call('window', { window, op: 'raise' }).catch(() => {});
  }

  finish(): void {
    this.#recording?.showing?.finish();
  }

  discard(): void {
    this.#recording?.abort.abort();
    this.#taught = null;
    this.#app.state.set({ lesson: null });
  }

  drop(part: 'steps' | 'expect', at: number): void {
    if (this.#taught) this.#review({ ...this.#taught, routine: withoutPart(this.#taught.routine, part, at) });
  }

  async save(): Promise<void> {
    if (!this.#taught) return;
    await this.#app.host.keep(this.#taught.routine);
    this.discard();
    this.#app.state.set({ wrongGoal: null });
    this.#app.state.notify({
      id: 'lesson',
      text: 'Saved. Ask for it in your own words, with any values.',
      isGood: true,
    });
    await this.#app.refreshRoutines();
  }

  #review(taught: Taught): void {
    const { state, panel, host } = this.#app;
    this.#stop();
    this.#taught = taught;
    state.set({
      lesson: { at: 'review', ...routineInWords(taught.routine, host.desktop.platform), gaps: taught.gaps },
    });
    panel.open();
  }

  #fail(error: unknown): void {
    this.#stop();
    this.#app.state.set({ lesson: null });
    if (error) this.#app.state.notify({ id: 'lesson', text: messageOf(error) });
  }

  #stop(): void {
    this.#recording = null;
    this.#finishKey.release();
  }
}
