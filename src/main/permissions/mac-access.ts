import { execFile } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { app, shell, systemPreferences } from 'electron';

export type MacPermission = 'accessibility' | 'screen';

/** Every call that the app makes to macOS about permissions. */
export interface MacAccess {
  /** Whether System Settings shows the tick. Null when node-mac-permissions cannot load. */
  ticked(permission: MacPermission): boolean | null;
  /** Shows the system's own prompt, which macOS does once only, and which adds Farthing to the list in Settings. */
  prompt(permission: MacPermission): void;
  openPane(permission: MacPermission | 'automation'): Promise<void>;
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

/** Tests replace this module's answer by preloading a script that sets this global. */
const replaced = globalThis as { farthingMacAccess?: MacAccess };

function loadNative(): NativePermissions | null {
  try {
    return createRequire(import.meta.url)('node-mac-permissions');
  } catch {
    return null;
  }
}

/** Null on any other system. */
export function macAccess(): MacAccess | null {
  if (!app.isPackaged && replaced.farthingMacAccess) return replaced.farthingMacAccess;
  if (process.platform !== 'darwin') return null;
  const native = loadNative();
  const openPane: MacAccess['openPane'] = (permission) =>
    shell.openExternal(`x-apple.systempreferences:com.apple.preference.security?Privacy_${PANES[permission]}`);
  return {
    ticked: (permission) => native && native.getAuthStatus(permission) === 'authorized',
    prompt(permission) {
      if (permission === 'accessibility') systemPreferences.isTrustedAccessibilityClient(true);
      else if (native) native.askForScreenCaptureAccess(false);
      else void openPane(permission);
    },
    openPane,
    async reset(permission) {
      const plist = join(dirname(process.execPath), '..', 'Info.plist');
      const { stdout } = await run('/usr/bin/plutil', ['-extract', 'CFBundleIdentifier', 'raw', plist]);
      const bundle = stdout.trim();
      // With no bundle named, tccutil would reset every app's grant.
      if (!bundle) throw new Error('Farthing cannot find its own bundle id: remove it from the list in System Settings.');
      await run('/usr/bin/tccutil', ['reset', PANES[permission], bundle]);
    },
    relaunch() {
      app.relaunch();
      app.quit();
    },
  };
}
