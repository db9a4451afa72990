import type { Result } from '../../native/protocol.ts';
import { Fault, messageOf } from '../core/errors.ts';
import type { Desktop } from '../core/ports.ts';

/** One thing that the machine has to provide. Without a `required` one no run starts. */
export interface Check {
  id: 'helper' | 'screen' | 'accessibility' | 'ocr';
  ok: boolean;
  required: boolean;
  /** What is so, and where it is not well, the remedy. */
  text: string;
}

const SETTINGS = 'System Settings > Privacy & Security';

function macChecks({ accessibility, screen }: Result<'permissions'>): Check[] {
  const grantee = 'Farthing, or the terminal that it runs in,';
  return [
    {
      id: 'accessibility',
      ok: accessibility === 'granted',
      required: true,
      text:
        accessibility === 'granted'
          ? 'Accessibility is allowed.'
          : `Accessibility is not allowed: turn on ${grantee} in ${SETTINGS} > Accessibility.`,
    },
    {
      id: 'screen',
      ok: screen === 'granted',
      required: false,
      text:
        screen === 'granted'
          ? 'Screen Recording is allowed.'
          : `Screen Recording is not allowed, so only the accessibility tree is read: turn on ${grantee} in ${SETTINGS} > Screen Recording.`,
    },
  ];
}

function displayProblem(env: NodeJS.ProcessEnv): string {
  if (env.WAYLAND_DISPLAY || env.XDG_SESSION_TYPE === 'wayland') {
    return 'This is a Wayland session, which Farthing cannot drive: log in with X11 (Xorg), or try `farthing desktop`.';
  }
  const what = env.DISPLAY ? `The display ${env.DISPLAY} cannot be opened` : 'There is no display';
  return `${what}: set DISPLAY to an X11 desktop, or start a private one with \`farthing desktop\`.`;
}

function linuxChecks({ accessibility, screen, ocrLanguages }: Result<'permissions'>, env: NodeJS.ProcessEnv): Check[] {
  return [
    {
      id: 'screen',
      ok: screen === 'granted',
      required: true,
      text: screen === 'granted' ? `The X11 display ${env.DISPLAY} is open.` : displayProblem(env),
    },
    {
      id: 'accessibility',
      ok: accessibility === 'granted',
      required: true,
      text:
        accessibility === 'granted'
          ? 'The accessibility bus answers.'
          : 'There is no accessibility bus: install at-spi2-core and log in again, or use `farthing desktop`.',
    },
    {
      id: 'ocr',
      ok: ocrLanguages.length > 0,
      required: false,
      text:
        ocrLanguages.length > 0
          ? `OCR reads ${ocrLanguages.join(', ')}.`
          : 'There is no OCR data, so only the accessibility tree is read: install libtesseract5 and tesseract-ocr-eng.',
    },
  ];
}

export async function checkMachine(desktop: Desktop, env: NodeJS.ProcessEnv, grantsOnly = false): Promise<Check[]> {
  try {
    const permissions = await desktop.call('permissions', { grantsOnly });
    return desktop.platform === 'darwin' ? macChecks(permissions) : linuxChecks(permissions, env);
  } catch (error) {
    const text = error instanceof Fault ? error.message : `${messageOf(error)} Run \`npm run setup\` to repair it.`;
    return [{ id: 'helper', ok: false, required: true, text }];
  }
}

export async function requireReady(desktop: Desktop, env: NodeJS.ProcessEnv): Promise<void> {
  const failed = (await checkMachine(desktop, env, true)).find((check) => check.required && !check.ok);
  if (failed) throw new Fault('not-ready', failed.text);
}
