import type { Decider } from '../core/decide/decider.ts';
import type { Encoder } from '../core/decide/encoder.ts';
import type { RunRecord } from '../core/run/record.ts';
import type { DeciderName } from '../core/settings.ts';

/** Who decides. The embedded decider's tagger and lexicons load on first use, which `observe` and `act` never make. */
export class Deciders {
  readonly #encoder: Encoder;
  #embedded: Promise<Decider> | undefined;

  constructor(encoder: Encoder) {
    this.#encoder = encoder;
  }

  embedded(): Promise<Decider> {
    this.#embedded ??= import('../core/decide/index.ts').then(({ createEmbeddedDecider }) =>
      createEmbeddedDecider({ encoder: this.#encoder }),
    );
    return this.#embedded;
  }

  forRun(_name: DeciderName = 'auto'): Promise<Decider> {
    return this.embedded();
  }

  forReplay(_name: DeciderName | undefined, _record: RunRecord): Promise<Decider> {
    return this.embedded();
  }
}
