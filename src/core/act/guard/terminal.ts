import lexicon from '../../../../resources/guard/terminals.json' with { type: 'json' };
import { namesSecret } from '../../perceive/items/secrets.ts';
import type { Item, Snapshot } from '../../perceive/snapshot.ts';
import { inView, is, isField } from '../items.ts';
import type { Memory } from '../memory.ts';
import { type Risk, risk } from './harm.ts';

const APP = new RegExp(`^(?:${lexicon.apps.join('|')})$`, 'i');
const command = (names: string[]) => new RegExp(`(?:^|[\\s;&|(\`'"/\\\\])(?:${names.join('|')})(?![\\w./-])`, 'i');
const HARMFUL = command(lexicon.harmful);
const ASKS_FOR_A_PASSWORD = command(lexicon.askForAPassword);
/** A sign that ends the line is no prompt when an earlier one is followed by words: `$ rm notes #`. */
const BARE_PROMPT = /^(?!.*[$#%>❯➜]\s+\S.*[$#%>❯➜]).*[$#%>❯➜]\s*[|_▌█]?\s*$/u;
/** One stray character is how OCR reads the cursor. */
const LEFT_AT_PROMPT = /[$#%>❯]\s+[^$#%>❯]*[\p{L}\d]{2}[^$#%>❯]*$/u;
const QUOTES: Record<string, string> = { '"': '"', "'": "'", '`': '`', '“': '”', '‘': '’' };
const LEADS_IN = new RegExp(`(?:^|\\n|[:,;.]\\s|\\b(?:${lexicon.leadsIn.join('|')})\\s)\\s*$`, 'i');
const LEADS_OUT = new RegExp(`^(?:[.,;!?]?\\s*$|[.,;!?]\\s|\\s*\\n|\\s+(?:${lexicon.leadsOut.join('|')})\\b)`, 'i');
const FORBIDS = new RegExp(`\\b(?:${lexicon.forbids.join('|')})\\s+(?:[a-z]+\\s+){0,3}["'\`“‘]?$`, 'i');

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

/** What is on the prompt's line, as far as the actor put it there. Null when it may hold anything else. */
export function typedAtPrompt({ commandLines }: Memory, snapshot: Snapshot): string | null {
  const typed = commandLines.get(snapshot.target?.id ?? 0);
  if (typed !== undefined) return typed;
  return LEFT_AT_PROMPT.test(lastLine(snapshot)) ? null : '';
}

/** Whether the goal gives this whole line as a command: not a part of one, nor one that it says not to run. */
export function spelledOut(line: string, goal: string | null): boolean {
  const literal = line
    .trim()
    .replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')
    .replace(/\s+/g, '\\s+');
  return [...(goal ?? '').matchAll(new RegExp(`(?=(${literal}))`, 'g'))].some((match) => {
    const before = match.input.slice(0, match.index);
    const after = match.input.slice(match.index + (match[1] ?? '').length);
    if (FORBIDS.test(before)) return false;
    const closing = QUOTES[before.at(-1) ?? ''];
    return closing ? after.startsWith(closing) : LEADS_IN.test(before) && LEADS_OUT.test(after);
  });
}

/** The risk of Enter at a prompt, after `more`, which may hold further lines, is added to what was `typed` there. */
export function commandRisk(typed: string | null, more: string, snapshot: Snapshot, goal: string | null): Risk | null {
  const shown = lastLine(snapshot);
  const lines = `${typed ?? ''}${more}`.split('\n').filter((line) => line.trim() !== '');
  const unknown = typed === null || (lines.length === 0 && !BARE_PROMPT.test(shown));
  const command = (unknown ? [shown, ...lines] : lines).join('\n');
  const told = (reason: string) => (command.trim() ? `${reason}: ${JSON.stringify(command)}.` : `${reason}.`);
  if (HARMFUL.test(command)) {
    return risk('destroy', lines.join('\n'), told('This runs a command that can delete data or send it elsewhere'));
  }
  if (!unknown && lines.every((line) => spelledOut(line, goal))) return null;
  return risk('command', lines.join('\n'), told('This runs a command that the goal did not spell out'));
}
