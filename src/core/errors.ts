/** `usage`: wrong input, or input past a limit. `refused`: it could not be done. `not-ready`: the machine's fault. */
export type FaultKind = 'usage' | 'refused' | 'not-ready';

/** An expected failure. Its message is one sentence for the user, with the remedy. */
export class Fault extends Error {
  override readonly name = 'Fault';
  readonly kind: FaultKind;

  constructor(kind: FaultKind, message: string) {
    super(message);
    this.kind = kind;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
