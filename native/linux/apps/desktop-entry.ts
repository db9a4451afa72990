/** Installed apps, as the freedesktop.org Desktop Entry specification describes them. */
export interface DesktopEntry {
  /** The file's name without `.desktop`. */
  id: string;
  name: string;
  /** Its name in other languages. */
  aliases: string[];
  /** What kind of app it is: `Text Editor`, `Calculator`. */
  generic: string[];
  command: string[];
  folder: string;
  windowClass: string;
  /** Shown in menus, unlike a settings page or a file handler. */
  listed: boolean;
  terminal: boolean;
}

const ESCAPES: Record<string, string> = { s: ' ', n: '\n', t: '\t', r: '\r', '\\': '\\' };

/** The words of an `Exec` line. Field codes stand for files to open, and there are none. */
export function splitExec(exec: string): string[] {
  const found = exec.match(/(?:"(?:\\.|[^"\\])*"|'[^']*'|[^\s"'])+/g) ?? [];
  const unquote = (_: string, double?: string, single?: string) => double?.replace(/\\(.)/g, '$1') ?? single ?? '';
  return found
    .filter((word) => !/^(--?[\w-]+=)?%[a-zA-Z]$/.test(word))
    .map((word) =>
      word.replace(/"((?:\\.|[^"\\])*)"|'([^']*)'/g, unquote).replace(/%(.)/g, (_, code) => (code === '%' ? '%' : '')),
    );
}

/** Null for what is not an app, or has been deleted by `Hidden`. */
export function parseEntry(id: string, text: string): DesktopEntry | null {
  const values = new Map<string, string>();
  let inMain = false;
  for (const line of text.split('\n').map((raw) => raw.trim())) {
    if (line.startsWith('[')) inMain = line === '[Desktop Entry]';
    const [, key, value = ''] = (inMain && /^([^#=]+?)\s*=\s*(.*)$/.exec(line)) || [];
    if (key)
      values.set(
        key,
        value.replace(/\\([sntr\\])/g, (_, code: string) => ESCAPES[code] ?? code),
      );
  }
  const name = values.get('Name');
  const command = splitExec(values.get('Exec') ?? '');
  if (values.get('Type') !== 'Application' || values.get('Hidden') === 'true' || !name || command.length === 0)
    return null;
  const all = (prefix: string) => [...values].filter(([key]) => key.startsWith(prefix)).map(([, value]) => value);
  return {
    id,
    name,
    aliases: all('Name['),
    generic: [...all('GenericName'), ...(values.get('Categories') ?? '').split(';').filter(Boolean)],
    command,
    folder: values.get('Path') ?? '',
    windowClass: values.get('StartupWMClass') ?? '',
    listed: values.get('NoDisplay') !== 'true',
    terminal: values.get('Terminal') === 'true',
  };
}

function fold(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
}

function programOf({ command }: DesktopEntry): string {
  return command[0]?.replace(/.*\//, '') ?? '';
}

/** The first entry that passes the earliest test, with listed ones and plainer commands first. */
function best(entries: DesktopEntry[], tests: ((entry: DesktopEntry) => boolean)[]): DesktopEntry | undefined {
  const ranked = entries.toSorted((a, b) => Number(b.listed) - Number(a.listed) || a.command.length - b.command.length);
  return tests.map((test) => ranked.find(test)).find(Boolean);
}

/** The app that a person means by a name, an id, a program or a kind of app. */
export function entryNamed(entries: DesktopEntry[], query: string): DesktopEntry | undefined {
  const wanted = fold(query.replace(/\.desktop$/, ''));
  if (!wanted) return undefined;
  const is = (name: string) => fold(name) === wanted;
  return best(
    entries.filter(({ terminal }) => !terminal),
    [
      ({ id, name }) => is(name) || is(id),
      (entry) => is(entry.id.replace(/.*\./, '')) || is(entry.windowClass) || is(programOf(entry)),
      ({ listed, aliases, generic }) => listed && (aliases.some(is) || generic.some(is)),
      ({ listed, name }) => listed && name.split(/\s+/).some(is),
      ({ listed, name, generic }) =>
        listed && [name, ...generic].some((text) => text.split(/\s+|(?<=[a-z])(?=[A-Z])/).some(is)),
    ],
  );
}

/** The app that a window belongs to, from the two halves of its `WM_CLASS`. */
export function entryOfWindow(entries: DesktopEntry[], instance: string, className: string): DesktopEntry | undefined {
  const tests = [className, instance]
    .map(fold)
    .filter(Boolean)
    .flatMap((name) => [
      (entry: DesktopEntry) =>
        [entry.windowClass, entry.id, entry.id.replace(/.*\./, '')].some((text) => fold(text) === name),
      (entry: DesktopEntry) => entry.listed && fold(programOf(entry)) === name,
    ]);
  return best(entries, tests);
}

/** `Chromium Web Browser` is `Chromium` to its users: the start of its name that its windows go by. */
export function shortName({ name, generic }: DesktopEntry, className: string): string {
  const kind = generic.find((text) => name.toLowerCase().endsWith(` ${text.toLowerCase()}`));
  const start = kind ? name.slice(0, -kind.length - 1) : name;
  return fold(start) === fold(className) ? start : name;
}
