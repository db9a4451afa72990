import { type ErrorCode, HelperError } from '../../native/protocol.ts';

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

const NOT_READY: ErrorCode[] = ['no-display', 'no-accessibility', 'no-screen', 'no-ocr', 'helper-died'];

/** Any failure as the user should hear of it. */
export function faultOf(error: unknown): Fault {
  if (error instanceof Fault) return error;
  const notReady = error instanceof HelperError && NOT_READY.includes(error.code);
  return new Fault(notReady ? 'not-ready' : 'refused', messageOf(error));
}
