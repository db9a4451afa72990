import pTimeout from 'p-timeout';
import type { Progress } from '../ports.ts';
import type { Command, Outcome, Prompt, RunEvent } from './events.ts';

/** Thrown through whatever the run is doing, to end it with this outcome. */
export class Ending extends Error {
  override readonly name = 'Ending';
  readonly outcome: Outcome;

  constructor(outcome: Outcome, reason: string) {
    super(reason);
    this.outcome = outcome;
  }
}

const ANSWERS = { confirm: 'confirm', pick: 'pick', question: 'reply', 'hand-over': 'resume' } as const;
type Answer<P extends Prompt> = Extract<Command, { type: (typeof ANSWERS)[P['kind']] }>;

/** The commands that flow back into a run: stop, pause, steering, and the answers that it waits for. */
export class Control implements Progress {
  readonly #abort = new AbortController();
  readonly signal = this.#abort.signal;
  readonly #emit: (event: RunEvent) => void;
  readonly #holds = new Set<Promise<unknown>>();
  #resume: (() => void) | null = null;
  #prompt: { id: number; expects: Command['type']; answer(command: Command): void } | null = null;
  #prompts = 0;
  #steering: string[] = [];
  /** Counts pauses and steering: a decision made before one of them is out of date. */
  interruptions = 0;
  takeovers = 0;

  constructor(emit: (event: RunEvent) => void) {
    this.#emit = emit;
  }

  /** The run is waiting for the user, whose input is then no interruption. */
  get waiting(): boolean {
    return this.#resume !== null || this.#prompt !== null;
  }

  send(command: Command): void {
    if (this.signal.aborted) return;
    const prompt = this.#prompt;
    if (command.type === 'stop') this.end(new Ending('aborted', command.reason ?? 'You stopped it.'));
    else if (command.type === 'pause') this.#pause(command.reason ?? 'You paused it.');
    else if (command.type === 'steer') this.#steer(command.text);
    else if (command.type === 'resume' && this.#resume) this.#resume();
    else if (command.type === prompt?.expects && (!('id' in command) || command.id === prompt.id))
      prompt.answer(command);
  }

  end(cause: unknown): void {
    this.#abort.abort(cause);
  }

  notice(text: string): void {
    this.#emit({ type: 'notice', text });
  }

  /** No input is sent until `work` has settled. */
  hold(work: Promise<unknown>): void {
    const held = work.catch(() => {}).finally(() => this.#holds.delete(held));
    this.#holds.add(held);
  }

  async checkpoint(): Promise<void> {
    this.signal.throwIfAborted();
    while (this.#holds.size > 0) await this.untilStopped(Promise.all(this.#holds));
  }

  takeSteering(): string[] {
    return this.#steering.splice(0);
  }

  /** Waits for the user's answer. `withdrawn` can give it in their place. */
  async ask<P extends Prompt>(prompt: P, withdrawn?: Promise<Answer<P>>): Promise<Answer<P>> {
    const id = ++this.#prompts;
    if (prompt.kind === 'hand-over') this.takeovers++;
    const answered = new Promise<Command>((answer) => {
      this.#prompt = { id, expects: ANSWERS[prompt.kind], answer };
    });
    this.#emit({ type: 'prompt', id, prompt });
    try {
      return (await this.untilStopped(withdrawn ? Promise.race([answered, withdrawn]) : answered)) as Answer<P>;
    } finally {
      this.#prompt = null;
      this.#emit({ type: 'answered', id });
    }
  }

  /** Rejects as soon as the run is stopped, even where `work` pays no heed to the signal. */
  untilStopped<T>(work: Promise<T>): Promise<T> {
    return pTimeout(work, { milliseconds: Infinity, signal: this.signal });
  }

  #pause(reason: string): void {
    if (this.#resume) return;
    this.takeovers++;
    this.interruptions++;
    this.hold(
      new Promise<void>((release) => {
        this.#resume = () => {
          this.#resume = null;
          release();
          this.#emit({ type: 'resumed' });
        };
      }),
    );
    this.#emit({ type: 'paused', reason });
  }

  #steer(text: string): void {
    if (!text.trim()) return;
    this.#steering.push(text.trim());
    this.interruptions++;
    // Words instead of a pick are an answer too.
    if (this.#prompt?.expects === 'pick') this.#prompt.answer({ type: 'pick', id: this.#prompt.id, index: null });
  }
}
