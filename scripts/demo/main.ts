/** What `npm start` does with no display: the real app, on a private desktop, given a goal in a small program. */
import type { ChildProcess } from 'node:child_process';
import { mkdir, rm } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { describeEnd, describeStep, exitCodeOf, print, shellWord, tell } from '../../src/cli/output.ts';
import { faultOf } from '../../src/core/errors.ts';
import { type EndEvent, RunEvent } from '../../src/core/run/events.ts';
import { homeFolder, packageRoot } from '../../src/host/paths.ts';
import { PrivateDesktop } from '../../src/host/private-desktop.ts';
import { electronRuntime } from '../setup/electron.mjs';
import { openCamera } from './screenshot.ts';

const GOAL = 'Put Grandma as the recipient, turn on the glossy finish, then pick Mountains';
const SCREEN = { width: 1280, height: 800 };
const PICTURES = join(packageRoot, '.cache', 'demo');
/** Ends a hang; a slow machine needs a small part of this. */
const GIVE_UP_MS = 180_000;
/** The panel is told of an event when this script is, and has yet to paint it. */
const PAINT_MS = 700;

function linesOf({ stdout }: ChildProcess) {
  if (!stdout) throw new Error('Electron did not start.');
  return createInterface({ input: stdout });
}

async function follow(app: ChildProcess, shoot: (file: string) => Promise<void>): Promise<EndEvent> {
  for await (const line of linesOf(app)) {
    const event = line.startsWith('{') ? RunEvent.parse(JSON.parse(line)) : null;
    if (event?.type === 'notice') tell(event.text);
    if (event?.type === 'step') {
      print(describeStep(event));
      await shoot(join(PICTURES, `step-${event.step}.png`));
    }
    if (event?.type !== 'end') continue;
    await sleep(PAINT_MS);
    await shoot(join(PICTURES, 'end.png'));
    return event;
  }
  throw new Error('The app ended before the run did: run `npm run setup`, then try again.');
}

async function demonstrate(desktop: PrivateDesktop): Promise<number> {
  const { executable, flags } = electronRuntime();
  const start = (...args: string[]) =>
    desktop.launch(executable, [...flags, '--disable-gpu', ...args], {
      env: { FARTHING_HOME: homeFolder(), ELECTRON_RUN_AS_NODE: undefined },
      stdio: ['ignore', 'pipe', 'ignore'],
    });
  await rm(PICTURES, { recursive: true, force: true });
  await mkdir(PICTURES, { recursive: true });
  const shoot = await openCamera(desktop.variables.DISPLAY ?? '', SCREEN.width, SCREEN.height);

  let state = '';
  await new Promise<void>((resolve, reject) => {
    linesOf(start('--force-renderer-accessibility', join(import.meta.dirname, 'window.mjs')))
      .on('line', (line) => {
        if (line === 'ready') resolve();
        else if (line.startsWith('{')) state = line;
      })
      .on('close', () => reject(new Error('Electron did not start: run `npm run setup`, then try again.')));
  });

  print(`\nGoal: ${GOAL}\n`);
  const end = await follow(start(packageRoot, '--goal', GOAL, '--unattended'), shoot);
  print(`\n${describeEnd(end)}\nThe program itself now holds ${state || 'nothing'}`);
  print(`Screenshots are in ${relative(process.cwd(), PICTURES)}`);
  print(`\nTry next:\n  node bin/farthing.js ${end.run ? `replay ${shellWord(end.run)}` : 'doctor'}`);
  return exitCodeOf(end);
}

// The desktop ends with this process, however that ends.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(1));
setTimeout(() => {
  tell('farthing: The demonstration did not finish in time: run `node bin/farthing.js doctor`.');
  process.exit(1);
}, GIVE_UP_MS);
process.exit(
  await PrivateDesktop.start({ ...SCREEN, tray: true })
    .then(demonstrate)
    .catch((error) => {
      tell(`farthing: ${faultOf(error).message}`);
      return 3;
    }),
);
