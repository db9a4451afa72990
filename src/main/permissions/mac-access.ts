import { execFile } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { app, desktopCapturer, shell, systemPreferences } from 'electron';
import type { Result } from '../../../native/protocol.ts';

export type Probe = Result<'permissions'>;
export type MacPermission = 'accessibility' | 'screen';

/** All that the app asks macOS about permissions. It is built as a file of its own, which tests replace. */
export interface MacAccess {
  /** What the helper finds when it tries. */
  probe(): Promise<Probe>;
  /** Whether System Settings shows the tick. Null when node-mac-permissions cannot load. */
  ticked(permission: MacPermission): boolean | null;
  /** Shows the system's own prompt, which macOS does once only, and which adds Farthing to the list in Settings. */
  prompt(permission: MacPermission): void;
  openPane(permission: MacPermission | 'automation'): Promise<void>;
  /** Since macOS 15 a capture can bring up a second consent, beside Screen Recording. Nothing of it is kept. */
  captureOnce(): Promise<unknown>;
  /** Forgets the grant, so that it can be given afresh. */
  reset(permission: MacPermission): Promise<void>;
  relaunch(): void;
}

interface NativePermissions {
  getAuthStatus(type: MacPermission): string;
  askForScreenCaptureAccess(openPreferences?: boolean): void;
}

const PANES = { accessibility: 'Accessibility', screen: 'ScreenCapture', automation: 'Automation' };
const run = promisify(execFile);

function loadNative(): NativePermissions | null {
  try {
    return createRequire(import.meta.url)('node-mac-permissions');
  } catch (error) {
    console.error('node-mac-permissions did not load: run `npm rebuild node-mac-permissions`.', error);
    return null;
  }
}

/** Null on any other system. */
export function macAccess(probe: () => Promise<Probe>): MacAccess | null {
  if (process.platform !== 'darwin') return null;
  const native = loadNative();
  const openPane: MacAccess['openPane'] = (permission) =>
    shell.openExternal(`x-apple.systempreferences:com.apple.preference.security?Privacy_${PANES[permission]}`);
  return {
    probe,
    ticked: (permission) => native && native.getAuthStatus(permission) === 'authorized',
    prompt(permission) {
      if (permission === 'accessibility') systemPreferences.isTrustedAccessibilityClient(true);
      else if (native) native.askForScreenCaptureAccess(false);
      else void openPane(permission);
    },
    openPane,
    captureOnce: () => desktopCapturer.getSources({ types: ['screen'], thumbnailSize: { width: 1, height: 1 } }),
    async reset(permission) {
      const plist = join(dirname(process.execPath), '..', 'Info.plist');
      const { stdout } = await run('/usr/bin/plutil', ['-extract', 'CFBundleIdentifier', 'raw', plist]);
      const bundle = stdout.trim();
      // With no bundle named, tccutil would reset every app's grant.
      if (!bundle)
        throw new Error('Farthing cannot find its own bundle id: remove it from the list in System Settings.');
      await run('/usr/bin/tccutil', ['reset', PANES[permission], bundle]);
    },
    relaunch() {
      app.relaunch();
      app.quit();
    },
  };
}
