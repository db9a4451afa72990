import type { Platform } from '../../native/protocol.ts';

type Press = Pick<KeyboardEvent, 'code' | 'ctrlKey' | 'altKey' | 'shiftKey' | 'metaKey'>;

/** The key belongs to an input method. Some of them end the composition first, and mark the key with code 229. */
export function isComposing(event: Pick<KeyboardEvent, 'isComposing' | 'keyCode'>): boolean {
  return event.isComposing || event.keyCode === 229;
}

const PUNCTUATION: Record<string, string> = {
  Period: '.',
  Comma: ',',
  Slash: '/',
  Semicolon: ';',
  Backquote: '`',
  Minus: '-',
  Equal: '=',
};

/** The accelerator that a key press spells, or null if taking it from every other program would break typing. */
export function acceleratorOf(press: Press, platform: Platform): string | null {
  const named = /^(?:Key|Digit|Arrow)(\w+)$|^(Space|Enter|F\d+)$/.exec(press.code);
  const key = named?.[1] ?? named?.[2] ?? PUNCTUATION[press.code];
  if (!key || !(press.ctrlKey || press.altKey || press.metaKey || /^F\d/.test(key))) return null;
  const meta = platform === 'darwin' ? 'Command' : 'Super';
  return [press.ctrlKey && 'Control', press.altKey && 'Alt', press.shiftKey && 'Shift', press.metaKey && meta, key]
    .filter(Boolean)
    .join('+');
}
