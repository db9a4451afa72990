/** The entry for an MCP client's configuration. A client that is started from the Dock has no shell's `PATH`. */
import { existsSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { packageRoot } from '../../host/paths.ts';

/** A package manager keeps these links when it updates Node, and removes the folder that they led to. */
const LASTING_LINKS = ['/opt/homebrew/bin/node', '/usr/local/bin/node', '/home/linuxbrew/.linuxbrew/bin/node'];
/** Many clients pass on only a few variables, and these say where the desktop and Farthing's own files are. */
const FOLDERS = ['FARTHING_HOME', 'FARTHING_MODELS'];
const LINUX_SESSION = ['DISPLAY', 'XAUTHORITY', 'DBUS_SESSION_BUS_ADDRESS', 'XDG_DATA_HOME', 'XDG_CACHE_HOME'];

export interface Launch {
  command: string;
  args: string[];
}

/** How this very copy of the command is started, be it a clone or an npm install. */
export function nodeLaunch(links = LASTING_LINKS): Launch {
  const node = realpathSync(process.execPath);
  const command = links.find((link) => existsSync(link) && realpathSync(link) === node) ?? node;
  return { command, args: [join(packageRoot, 'bin', 'farthing.js'), 'mcp'] };
}

/** It never holds a key. */
export function mcpConfig(launch: Launch, env = process.env, platform = process.platform): string {
  const given = [...FOLDERS, ...(platform === 'linux' ? LINUX_SESSION : [])].flatMap((name) => {
    const value = env[name];
    return value ? [[name, FOLDERS.includes(name) ? resolve(value) : value]] : [];
  });
  const farthing = { ...launch, ...(given.length > 0 && { env: Object.fromEntries(given) }) };
  return JSON.stringify({ mcpServers: { farthing } }, null, 2);
}
