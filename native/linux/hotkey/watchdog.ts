import { constants } from 'node:os';
import koffi from 'koffi';

const CLOCK_MONOTONIC = 1;
const SIGEV_SIGNAL = 0;
/** Longer than keys are ever held, so that a holder which is only slow still gets to drop them. */
const LIMIT_SECONDS = 8;
const RENEW_EVERY_MS = 2000;

/**
 * Has the kernel kill this process once its event loop stands still. The X server never ends a grab by itself, and
 * another process cannot be relied on to: the app may be stopped too, or gone.
 */
export function startWatchdog(): void {
  const time = koffi.struct({ seconds: 'long', nanoseconds: 'long' });
  const times = koffi.struct({ interval: time, first: time });
  const event = koffi.struct({ value: 'void *', signal: 'int', notify: 'int', rest: koffi.array('int', 13) });
  const library = koffi.load('librt.so.1');
  const create = library.func('timer_create', 'int', ['int', koffi.pointer(event), koffi.out(koffi.pointer('long'))]);
  const set = library.func('timer_settime', 'int', ['long', 'int', koffi.pointer(times), 'void *']);
  const must = (result: number) => {
    if (result !== 0) throw new Error(`The hotkey's watchdog could not be set: error ${koffi.errno()}.`);
  };
  const timer = [0];
  must(create(CLOCK_MONOTONIC, { signal: constants.signals.SIGKILL, notify: SIGEV_SIGNAL }, timer));
  const renew = () => must(set(timer[0], 0, { first: { seconds: LIMIT_SECONDS } }, null));
  renew();
  setInterval(renew, RENEW_EVERY_MS);
}
