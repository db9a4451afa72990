import { memoByText } from '../words/memo.ts';
import { secretsInGoal } from './in-goal.ts';
import { secretsInText } from './in-text.ts';
import { KnownSecrets } from './known.ts';
import { type FindSecrets, MASK, merged, type SecretSpan, STAND_IN, standIn, withBareMasks } from './mask.ts';
import { isUnwordlike, namingOf } from './names.ts';

/** More than the texts of the largest snapshot, so that a step looks only at those that are new. */
const REMEMBERED = 50_000;

/** `swordfish` and `4821` may stand elsewhere with another meaning, and `Tr0ub4dor` will not. */
const isDistinct = (value: string) => value.length >= 16 || (value.length >= 6 && isUnwordlike(value));

/** The secrets of one run, `observe` or `act`. They are kept nowhere else, and are gone when it ends. */
export class Secrets {
  readonly namingOf = memoByText(REMEMBERED, namingOf);
  readonly #findIn: FindSecrets;
  readonly #numbered: boolean;
  readonly #all = new KnownSecrets();
  /** Those that are masked wherever they stand. */
  readonly #distinct = new KnownSecrets();
  readonly #standIns = new Map<string, string>();
  readonly #values = new Map<string, string>();
  /** The passwords and codes of the user's words. */
  readonly #withheld = new Set<string>();
  /** What a run has typed without knowing it for a secret. */
  readonly #inTheClear = new Set<string>();
  #masked = this.#maskAfresh();

  /** Without `numbered`, every secret becomes the bare mask: a stand-in means nothing outside its run. */
  constructor(findKeys: FindSecrets, { numbered = true } = {}) {
    this.#numbered = numbered;
    this.#findIn = memoByText(REMEMBERED, (text) => {
      const spans = merged([...findKeys(text), ...secretsInText(text)]);
      for (const { start, end } of spans) this.add(text.slice(start, end));
      return spans;
    });
  }

  /** Takes a value for a secret. One that is to be typed has to be known `everywhere`, or it could not be read back. */
  add(value: string, everywhere = isDistinct(value)): void {
    // A form that is sent puts it in the address.
    for (const form of [value, new URLSearchParams({ value }).toString().slice('value='.length)]) {
      this.#all.add(form);
      if (everywhere && this.#distinct.add(form)) this.#masked = this.#maskAfresh();
    }
  }

  /** Takes a value for a secret because of the label or head that it stands under, and tells whether it did. */
  addByPlace(value: string): boolean {
    if (this.#inTheClear.has(value)) return false;
    this.add(value);
    return true;
  }

  /**
   * A value came unmasked to a field that names a secret. A run's plan has it as it is, and could not find it on a
   * screen that masked it. A lone `act` keeps nothing, so its effect can still be masked.
   */
  noteEntered(value: string): void {
    if (this.#numbered) this.#inTheClear.add(value);
    else this.add(value);
  }

  /** Learns the secrets that a text holds, for the sake of other texts that are masked before it. */
  note(text: string): void {
    this.#findIn(text);
  }

  /** What stands for a value that is known to be a secret. */
  standInFor(value: string): string {
    if (!this.#numbered) return MASK;
    const name = this.#standIns.get(value) ?? standIn(this.#standIns.size + 1);
    this.#standIns.set(value, name);
    this.#values.set(name, value);
    return name;
  }

  /** For any text that comes in. */
  mask(text: string): string {
    this.note(text);
    return this.#masked(text);
  }

  /** For a text that repeats others without their labels, such as a row or an effect: even a plain word is masked. */
  maskQuoting(text: string): string {
    return this.#replaced(text, [...this.#findIn(text), ...this.#all.spansIn(text)]);
  }

  /** For a goal or a reply. Its keys may be typed. Its passwords and codes are the user's to enter. */
  maskWords(words: string, question?: string): string {
    const spans = merged([...this.#findIn(words), ...secretsInGoal(words, question)]);
    for (const { start, end, kind } of spans) {
      const value = words.slice(start, end);
      this.add(value, kind === 'key' || isDistinct(value));
      if (kind !== 'key') this.#withheld.add(value);
    }
    // A password is often given twice, the second time for a field that only says "confirm".
    return this.#replaced(words, [...spans, ...this.#all.spansIn(words)], this.#withheld);
  }

  /** For a move that is about to be made, and nothing else. */
  reveal(text: string): string {
    return text.replace(STAND_IN, (name) => {
      const value = this.#values.get(name);
      if (value !== undefined) this.add(value, true);
      return value ?? name;
    });
  }

  #maskAfresh(): (text: string) => string {
    return memoByText(REMEMBERED, (text) =>
      this.#replaced(text, [...this.#findIn(text), ...this.#distinct.spansIn(text)]),
    );
  }

  #replaced(text: string, spans: SecretSpan[], withheld?: ReadonlySet<string>): string {
    // A digit right after a stand-in would read as part of its number.
    const whole = spans.map((span) => ({ ...span, end: span.end + text.slice(span.end).search(/\D|$/) }));
    let [result, done] = ['', 0];
    for (const { start, end } of merged(whole)) {
      const value = text.slice(start, end);
      result += withBareMasks(text.slice(done, start)) + (withheld?.has(value) ? MASK : this.standInFor(value));
      done = end;
    }
    return result + withBareMasks(text.slice(done));
  }
}
