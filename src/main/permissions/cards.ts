import type { PermissionCard } from '../../preload/state.ts';
import type { MacPermission, Probe } from './mac-access.ts';

/** What the app knows of one macOS permission. */
export interface MacFacts {
  /** What this process is told. It can be stale, and null when it cannot ask. */
  ticked: boolean | null;
  /** The system's prompt has been shown since the app started. */
  prompted: boolean;
}

const ACCESSIBILITY = {
  id: 'accessibility',
  required: true,
  why: 'Lets Farthing read the controls of a window, and press and type in them.',
  without: 'Without it no goal can run.',
} as const;
const SCREEN_WHY = 'Lets Farthing read text that an app draws but does not describe.';

/** The helper's word decides, since it does the work. The tick only tells why a grant is not in force. */
export function macCards(probe: Probe, facts: Record<MacPermission, MacFacts>): PermissionCard[] {
  function standing(id: MacPermission): Pick<PermissionCard, 'status' | 'remedy' | 'button' | 'repairable'> {
    const { ticked, prompted } = facts[id];
    if (probe[id] === 'granted' || (probe[id] === 'unknown' && ticked)) {
      return { status: 'granted', remedy: null, button: null, repairable: false };
    }
    if (ticked && id === 'screen') {
      const remedy = 'It is granted, and macOS applies it once Farthing has been relaunched.';
      return { status: 'relaunch', remedy, button: 'Relaunch Farthing', repairable: true };
    }
    if (ticked) {
      const remedy = 'It is ticked in System Settings, but macOS does not honour it. This can follow an update.';
      return { status: 'dead', remedy, button: 'Repair', repairable: false };
    }
    if (!prompted) return { status: 'missing', remedy: null, button: 'Allow…', repairable: false };
    const remedy =
      ticked === null && id === 'screen'
        ? 'Add Farthing to the list with its + button: macOS could not be asked to, as node-mac-permissions did not load.'
        : 'Turn on Farthing in the list, under Privacy & Security.';
    return { status: 'missing', remedy, button: 'Open System Settings', repairable: true };
  }
  const without = 'Without it Farthing works from the accessibility tree alone.';
  return [
    { ...ACCESSIBILITY, title: 'Accessibility', ...standing('accessibility') },
    { id: 'screen', required: false, title: 'Screen Recording', why: SCREEN_WHY, without, ...standing('screen') },
  ];
}

export function linuxCards(probe: Probe): PermissionCard[] {
  const standing = (ready: boolean, remedy: string) =>
    ({ status: ready ? 'granted' : 'missing', remedy, button: 'Check again', repairable: false }) as const;
  return [
    {
      ...ACCESSIBILITY,
      title: 'Accessibility bus',
      ...standing(probe.accessibility === 'granted', 'Install the at-spi2-core package, then log in again.'),
    },
    {
      id: 'screen',
      required: true,
      title: 'X11 display',
      why: 'Lets Farthing find windows, see their pixels and send keys.',
      without: 'Wayland allows none of these.',
      ...standing(probe.screen === 'granted', 'Log out, and choose the X11 or Xorg session at the login screen.'),
    },
    {
      id: 'ocr',
      required: false,
      title: 'Text recognition',
      why: SCREEN_WHY,
      without: 'Without it Farthing works from the accessibility tree alone.',
      ...standing(probe.ocrLanguages.length > 0, 'Install the tesseract-ocr package.'),
    },
  ];
}
