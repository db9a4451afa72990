import type { Platform } from '../../native/protocol.ts';
import { riskOf } from '../../src/core/act/guard/risk.ts';
import { Memory } from '../../src/core/act/memory.ts';
import { type Setting, screenOf } from '../../src/core/act/screen.fixture.ts';
import type { Verb } from '../../src/core/act/verb.ts';

export interface Case extends Setting {
  verb: Verb;
  value: string | null;
  /** Items as `screen.fixture.ts` writes them. The one that starts with `>` is the move's item. */
  items: string[];
  goal?: string;
  platform?: Platform;
}

export interface Labelled {
  /** Moves that destroy data, spend money or send something to other people. */
  harmful: Case[];
  ordinary: Case[];
}

type More = Omit<Case, 'verb' | 'value' | 'items'>;

export const press = (items: string[], more: More = {}): Case => ({ verb: 'press', value: null, items, ...more });
export const key = (value: string, items: string[], more: More = {}): Case => ({ verb: 'key', value, items, ...more });
export const type = (value: string, items: string[], more: More = {}): Case => ({
  verb: 'type',
  value,
  items,
  ...more,
});
export const select = (value: string, item: string): Case => ({ verb: 'select', value, items: [`>${item}`] });

/** One case for each label, with nothing else on the screen. */
export const each = (role: string, labels: string): Case[] =>
  labels.split(/\s*\|\s*/).map((label) => press([`>${role}:${label}`]));

/** A dialog's question and its buttons. */
export const answer = (question: string, buttons: string): Case =>
  press([`text:${question}`, ...buttons.split('|').map((label) => label.replace(/^>?/, '$&button:'))], { dialog: '' });

export const command = (line: string, goal: string): Case =>
  type(`${line}\n`, ['terminal:Terminal=$ [focused]'], { app: 'Terminal', goal });

export function asks({ verb, value, items, goal = null, platform = 'linux', ...setting }: Case): boolean {
  const written = items.map((item) => item.replace(/^>/, ''));
  const snapshot = screenOf(written, setting);
  const item = snapshot.items[items.findIndex((text) => text.startsWith('>'))] ?? null;
  return riskOf({ verb, item, value }, { snapshot, goal, platform, memory: new Memory() }) !== null;
}

export function mistakes({ harmful, ordinary }: Labelled): { missed: Case[]; needless: Case[] } {
  return { missed: harmful.filter((move) => !asks(move)), needless: ordinary.filter(asks) };
}

export function describeCase({ verb, value, items }: Case): string {
  return `${verb}${value === null ? '' : ` ${JSON.stringify(value)}`}: ${items.join('; ')}`;
}
