/** The core has no `node:path`, and pathe would take a backslash in a file's name for a slash. */

/** An absolute path without `.`, `..` or doubled slashes. */
export function joinPath(...parts: string[]): string {
  const kept: string[] = [];
  for (const name of parts.join('/').split('/')) {
    if (name === '..') kept.pop();
    else if (name !== '' && name !== '.') kept.push(name);
  }
  return `/${kept.join('/')}`;
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function parentOf(path: string): string {
  return joinPath(path, '..');
}

/** With its dot; empty when there is none. */
export function extensionOf(name: string): string {
  return /(?<=[^/])\.\d?[A-Za-z][A-Za-z\d]{0,7}$/.exec(name)?.[0] ?? '';
}

/** The path that a text spells out in full, or null when it is relative. */
export function absolute(text: string, home: string): string | null {
  if (text.startsWith('/')) return joinPath(text);
  return /^~(?:\/|$)/.test(text) ? joinPath(home, text.slice(1)) : null;
}
