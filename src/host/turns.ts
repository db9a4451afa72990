/** Time enough to type a goal, or for an agent to think between two calls. */
const REST_AFTER_MS = 30_000;

/** There is one target at a time, so callers take turns. When none has come for a while, `rest` gets one. */
export class Turns {
  readonly #rest: () => Promise<unknown>;
  #last: Promise<void> = Promise.resolve();
  #waiting = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(rest: () => Promise<unknown>) {
    this.#rest = rest;
  }

  /** Gives the function that ends the turn. */
  async take(): Promise<() => void> {
    this.#waiting++;
    const before = this.#last;
    let passOn = () => {};
    this.#last = new Promise((resolve) => {
      passOn = resolve;
    });
    await before;
    return () => {
      this.#waiting--;
      passOn();
      this.putOffRest();
    };
  }

  /** For work that needs no turn, and still wakes what rests. */
  putOffRest(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      // What cannot be let go of is gone already.
      if (this.#waiting === 0)
        this.#last = this.#last.then(this.#rest).then(
          () => {},
          () => {},
        );
    }, REST_AFTER_MS).unref();
  }
}
