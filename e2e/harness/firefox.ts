import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Opened, openProgram, type PrivateDesktop } from './desktop.ts';

/** No first-run pages, and no traffic: it starts offline, and can look up no name. */
const PREFERENCES = {
  'network.dns.disabled': true,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'browser.aboutwelcome.enabled': false,
  'browser.preonboarding.enabled': false,
  'browser.shell.checkDefaultBrowser': false,
  'browser.startup.homepage_override.mstone': 'ignore',
  'datareporting.policy.dataSubmissionEnabled': false,
  'termsofuse.bypassNotification': true,
};

/** Firefox on a page, with a fresh profile. */
export function openFirefox(desktop: PrivateDesktop, url: string, title: RegExp): Promise<Opened> {
  const profile = mkdtempSync(join(desktop.folder, 'profile-'));
  const lines = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`);
  writeFileSync(join(profile, 'user.js'), lines.join('\n'));
  const env = { GNOME_ACCESSIBILITY: '1', MOZ_CRASHREPORTER_DISABLE: '1' };
  return openProgram(desktop, ['firefox-esr', '--offline', '--no-remote', '--profile', profile, url], title, { env });
}
