/**
 * How a script went wrong. After `absent` and `denied` nothing has happened; after `timeout` it may have, or may yet.
 * The message is one sentence.
 */
export class ScriptFailure extends Error {
  override readonly name = 'ScriptFailure';
  readonly kind: 'absent' | 'denied' | 'timeout' | 'failed';

  constructor(kind: ScriptFailure['kind'], message: string) {
    super(/[.!?]$/.test(message) ? message : `${message}.`);
    this.kind = kind;
  }
}
