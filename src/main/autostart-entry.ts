/** The Desktop Entry specification quotes an argument first, and then escapes the whole value as a string. */
function quoted(argument: string): string {
  return `"${argument.replace(/["`$\\]/g, '\\$&')}"`
    .replaceAll('\\', '\\\\')
    .replaceAll('\n', '\\n')
    .replaceAll('%', '%%');
}

export function autostartEntry(command: string[]): string {
  return `[Desktop Entry]\nType=Application\nName=Farthing\nExec=${command.map(quoted).join(' ')}\n`;
}
