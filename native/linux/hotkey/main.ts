/**
 * The Electron utility process that holds the hotkey on X11. The user's keyboard waits on it, so it does nothing else.
 * However it ends, the X server lets go of its grabs.
 */
import type { FromHolder, Taking, ToHolder } from '../../hotkey-protocol.ts';
import { Display } from '../x11/display.ts';
import { combinationOf } from './accelerator.ts';
import { Grab } from './grab.ts';
import { startWatchdog } from './watchdog.ts';

interface ParentPort {
  on(event: 'message', listener: (event: { data: ToHolder }) => void): void;
  postMessage(message: FromHolder): void;
}

const { parentPort } = process as unknown as { parentPort: ParentPort };

// Electron only logs these, and a holder that has lost its way must not keep the keyboard.
for (const event of ['uncaughtException', 'unhandledRejection']) {
  process.on(event, (error) => {
    console.error(error);
    process.exit(1);
  });
}
// Ctrl-Z in the app's terminal stops all of its processes. This one has to stay awake to keep its deadline.
for (const signal of ['SIGTSTP', 'SIGTTIN', 'SIGTTOU']) process.on(signal, () => {});
startWatchdog();

const grab = Display.open(() => process.exit(0)).then(
  (display) => new Grab(display, (press) => parentPort.postMessage({ type: 'pressed', press })),
  () => null,
);

async function take(accelerator: string): Promise<Taking> {
  const combination = combinationOf(accelerator);
  return (combination && (await grab)?.take(combination)) ?? 'unsupported';
}

parentPort.on('message', async ({ data }) => {
  if (data.type === 'take') parentPort.postMessage({ type: 'answer', taking: await take(data.accelerator) });
  else if (data.type === 'release') (await grab)?.release();
  else if (data.type === 'ready') await (await grab)?.deliver(data.press, data.window);
  else if (!(await (await grab)?.getsKeys(data.window))) parentPort.postMessage({ type: 'left' });
});
