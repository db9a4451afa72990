import type { Grant } from '../../../native/protocol.ts';
import type { Progress } from '../ports.ts';
import type { App } from './catalogue.ts';
import type { DictionaryCommand } from './dictionary.ts';

export interface Probe {
  installed: boolean;
  /** Null for what is not a running thing, such as `gio`. */
  running: boolean | null;
  scriptable: boolean;
  /** To Apple Events; `granted` where none is needed. */
  consent: Grant;
}

/** One of an app's running copies on the session bus. */
export interface Instance {
  /** Its bus name, less the app's part of it: `vlc`. */
  name: string;
  pid: number;
  active: boolean;
}

export interface Disk {
  readonly home: string;
  /** Those of Desktop, Documents, Downloads and the like that exist, by their English names in small letters. */
  usualFolders(): Promise<Map<string, string>>;
  /** Empty for a folder that cannot be read. */
  list(folder: string): Promise<string[]>;
  /** A link counts as what it leads to, and a broken one as a file. */
  kindOf(path: string): Promise<'file' | 'folder' | null>;
}

/** What matching asks of the machine. Nothing here changes anything. */
export interface Machine extends Disk {
  probe(app: App): Promise<Probe>;
  instances(app: App): Promise<Instance[]>;
  /** What the app's `folder` or `active` script prints; null without one, or when it fails. */
  read(app: App, what: 'folder' | 'active', progress: Progress): Promise<string | null>;
  /** The names of the installed apps. */
  installedApps(): Promise<string[]>;
  /** The commands without parameters in a Mac app's scripting dictionary. */
  commandsOf(bundle: string): Promise<DictionaryCommand[]>;
}

export function automationRemedy(name: string): string {
  return `Farthing may not control ${name}: allow it in System Settings > Privacy & Security > Automation.`;
}

/** Why the app cannot be scripted now, or null. */
export function obstacleOf({ name }: App, probe: Probe): string | null {
  if (!probe.installed) return `${name} is not installed.`;
  if (!probe.scriptable) return `${name} cannot be scripted here.`;
  return probe.consent === 'denied' ? automationRemedy(name) : null;
}
