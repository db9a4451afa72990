import pTimeout from 'p-timeout';

/** What `work` gives, or undefined when it takes longer than `ms`. The work itself is not stopped. */
export function within<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  return pTimeout(work, { milliseconds: Math.max(1, ms), message: false });
}

/** Runs jobs one after another, whether or not the earlier ones fail. */
export class Turns {
  #last: Promise<unknown> = Promise.resolve();

  take<T>(job: () => Promise<T>): Promise<T> {
    const result = this.#last.then(job);
    this.#last = result.catch(() => {});
    return result;
  }
}

/** A connection that is opened on first use, and again after it fails or is lost. */
export class Reopening<T> {
  readonly #open: (lost: () => void) => Promise<T>;
  #attempt: Promise<T> | null = null;
  /** The connection, while there is one. */
  current: T | null = null;

  constructor(open: (lost: () => void) => Promise<T>) {
    this.#open = open;
  }

  get(): Promise<T> {
    if (this.#attempt) return this.#attempt;
    const forget = () => {
      if (this.#attempt !== attempt) return;
      this.#attempt = null;
      this.current = null;
    };
    const attempt: Promise<T> = this.#open(forget);
    this.#attempt = attempt;
    attempt.then((value) => {
      if (this.#attempt === attempt) this.current = value;
    }, forget);
    return attempt;
  }
}
