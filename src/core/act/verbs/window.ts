import { Fault } from '../../errors.ts';
import { quoted } from '../refused.ts';
import type { Outcome, Turn } from '../turn.ts';

export async function operateWindow(turn: Turn, value: string): Promise<Outcome> {
  const op = /^minimi[sz]e$/i.test(value.trim()) ? 'minimize' : value.trim().toLowerCase();
  if (op !== 'minimize' && op !== 'close')
    throw new Fault('usage', `A window can be told to minimise or close, not ${quoted(value)}.`);
  const { id } = turn.window;
  const before = turn.snapshot;
  await turn.send('window', { window: id, op });
  const ended = await turn.until(async () => {
    const window = (await turn.ask('windows', {})).windows.find((other) => other.id === id);
    if (op === 'close' ? !window : window?.minimized) return { verified: true };
    // The app may ask about unsaved work instead.
    const now = await turn.look();
    return (
      op === 'close' &&
      now.target?.id !== id &&
      now.others.some((other) => other.id === before.target?.id) && { verified: false }
    );
  });
  return ended ?? { verified: false };
}
