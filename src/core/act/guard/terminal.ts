import lexicon from '../../../../resources/guard/terminals.json' with { type: 'json' };
import { namesSecret } from '../../perceive/items/secrets.ts';
import type { Item, Snapshot } from '../../perceive/snapshot.ts';
import { inView, is, isField } from '../items.ts';
import { type Risk, risk } from './harm.ts';

const APP = new RegExp(`^(?:${lexicon.apps.join('|')})$`, 'i');
const command = (names: string[]) => new RegExp(`(?:^|[\\s;&|(\`'"/\\\\])(?:${names.join('|')})(?![\\w./-])`, 'i');
const HARMFUL = command(lexicon.harmful);
const ASKS_FOR_A_PASSWORD = command(lexicon.askForAPassword);
const BARE_PROMPT = /[$#%>❯➜]\s*[|_▌█]?\s*$/u;

/** Whether keys for this item, or for the window when there is none, reach a shell. */
export function isTerminal(item: Item | undefined, snapshot: Snapshot): boolean {
  if (item?.role === 'terminal') return true;
  if (item?.handle && item.role !== 'textarea' && (isField(item) || item.role === 'button')) return false;
  if (item && /^terminal\b/i.test(item.label) && isField(item)) return true;
  const { target, items } = snapshot;
  if (target && [target.app, target.appId].some((name) => APP.test(name))) return true;
  return !item && items.some((other) => other.role === 'terminal' && inView(other));
}

/** The line that the cursor is on, as far as the screen tells. */
export function lastLine({ items }: Snapshot): string {
  const areas = items.filter(({ role, value }) => (role === 'terminal' || role === 'textarea') && value);
  const area = areas.find((item) => is(item, 'focused')) ?? areas[0];
  if (area?.value) return area.value.trimEnd().split('\n').at(-1) ?? '';
  const lines = items.filter(({ source, label }) => source === 'ocr' && label);
  const lowest = Math.max(...lines.map(({ bounds }) => bounds.y));
  return lines
    .filter(({ bounds }) => bounds.y + bounds.height / 2 > lowest)
    .map(({ label }) => label)
    .join(' ');
}

export function atPasswordPrompt(snapshot: Snapshot): boolean {
  const line = lastLine(snapshot);
  return namesSecret(line) && (/[:：?]\s*\S?\s*$/.test(line) || !/[$#%>]\s/.test(line));
}

export function asksForAPassword(line: string): boolean {
  return ASKS_FOR_A_PASSWORD.test(line);
}

function spelledOut(line: string, goal: string | null): boolean {
  const squeeze = (text: string) => text.replace(/\s+/g, ' ').trim();
  const literal = squeeze(line).replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  return (
    goal !== null && new RegExp(`(?:^|[\\s"'“‘\`:])${literal}(?:$|["'”’\`]|[.,;!?]?(?:\\s|$))`).test(squeeze(goal))
  );
}

/**
 * The risk of Enter at a prompt. `typed` is what the actor put on the line: undefined for nothing, null when that is
 * not known. `more` is what it is about to add, and may hold further lines.
 */
export function commandRisk(
  typed: string | null | undefined,
  more: string,
  snapshot: Snapshot,
  goal: string | null,
): Risk | null {
  const shown = lastLine(snapshot);
  const lines = `${typed ?? ''}${more}`.split('\n').filter((line) => line.trim() !== '');
  const evidence = lines.join('\n');
  if ([...lines, shown].some((line) => HARMFUL.test(line))) {
    return risk('destroy', evidence, 'This runs a command that can delete data or send it elsewhere.');
  }
  const unknown = typed === null || (lines.length === 0 && !BARE_PROMPT.test(shown));
  return unknown || !lines.every((line) => spelledOut(line, goal)) ? risk('command', evidence) : null;
}
