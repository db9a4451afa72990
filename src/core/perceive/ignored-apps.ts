import type { WindowInfo } from '../../../native/protocol.ts';
import defaults from '../../../resources/perceive/ignored-apps.json' with { type: 'json' };
import type { Settings } from '../settings.ts';

/**
 * Spaces, dots and case differ between an app's name, its class and its bundle id, and an accent is saved in one
 * character or in two. `*` stands for any text.
 */
function bare(name: string): string {
  return name
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .replace(/\.app$|[^\p{L}\p{N}*]/gu, '');
}

function patternOf(names: string[]): RegExp {
  return new RegExp(`^(?:${names.map((name) => bare(name).replace(/\*+/g, '.*')).join('|')})$`, 'u');
}

const BUILT_IN = patternOf([...defaults.vaults, ...defaults.permissionDialogs]);
const PERMISSION_DIALOGS = patternOf(defaults.permissionDialogs);

export function isPermissionDialog({ app, appId }: Pick<WindowInfo, 'app' | 'appId'>): boolean {
  return [app, appId].some((name) => PERMISSION_DIALOGS.test(bare(name)));
}

/** Whether this window's app is never read or touched: a password vault, a permission dialog, or one the user listed. */
export function isIgnoredApp(
  window: Pick<WindowInfo, 'app' | 'appId'>,
  settings: Pick<Settings, 'ignoredApps'>,
): boolean {
  // Several names may have been put within one pair of quotes.
  const listed = patternOf(settings.ignoredApps.flatMap((entry) => [entry, ...entry.split(/[,;]/)]));
  return [window.app, window.appId].map(bare).some((name) => name !== '' && (BUILT_IN.test(name) || listed.test(name)));
}
