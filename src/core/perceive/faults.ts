import { HelperError, type Platform } from '../../../native/protocol.ts';
import { Fault } from '../errors.ts';

export function failedWith(error: unknown, ...codes: HelperError['code'][]): boolean {
  return error instanceof HelperError && codes.includes(error.code);
}

/** A Mac's capture and recognition fail now and then. One that ran out of time is not waited for twice. */
export function againIfFailed<T>(read: () => Promise<T>): Promise<T> {
  return read().catch((error: unknown) => (failedWith(error, 'failed') ? read() : Promise.reject(error)));
}

export function noAccessibility(platform: Platform): Fault {
  const message =
    platform === 'darwin'
      ? 'Farthing may not read other apps: turn it on in System Settings, Privacy & Security, Accessibility.'
      : 'There is no accessibility bus: install at-spi2-core and log in again, or try things on `farthing desktop`.';
  return new Fault('not-ready', message);
}

export function noScreenNotice(platform: Platform): string {
  const remedy = platform === 'darwin' ? 'allow Screen Recording in System Settings' : 'log in to an X11 session';
  return `The screen cannot be captured, so only the accessibility tree is read: ${remedy} to read drawn text too.`;
}

/** A helper's failure as a cause that the user can act on. Anything else is passed on as it is. */
export function explain(error: unknown, platform: Platform, app: string | undefined): unknown {
  if (failedWith(error, 'no-accessibility')) return noAccessibility(platform);
  if (failedWith(error, 'no-display')) {
    return new Fault(
      'not-ready',
      'There is no display: set DISPLAY to an X11 session, or start one with `farthing desktop`.',
    );
  }
  if (failedWith(error, 'timeout')) {
    return new Fault(
      'refused',
      `${app ?? 'The desktop'} is not responding: wait for it or restart it, then try again.`,
    );
  }
  if (failedWith(error, 'helper-died')) {
    return new Fault('not-ready', `${(error as HelperError).message} Run \`farthing doctor\` to see why.`);
  }
  return error;
}
