import { describe, expect, it } from 'vitest';
import { Memory } from '../memory.ts';
import { type Setting, screenOf } from '../screen.fixture.ts';
import type { Verb } from '../verb.ts';
import { refuseSecrets } from './secret-fields.ts';

/** The item that starts with `>` is the move's. */
function attempt(verb: Verb, value: string | null, items: string[], setting?: Setting) {
  const snapshot = screenOf(
    items.map((item) => item.replace(/^>/, '')),
    setting,
  );
  const item = snapshot.items[items.findIndex((text) => text.startsWith('>'))] ?? null;
  return () => refuseSecrets({ verb, item, value }, { snapshot, goal: null, platform: 'linux', memory: new Memory() });
}

const pixels = { pixels: true };
const digits = (first: number) => Array.from({ length: 9 }, (_, at) => `button:${first + at}`);

describe('refuseSecrets', () => {
  it.each<[string, ...Parameters<typeof attempt>]>([
    ['typing at the focus', 'type', 'x', ['password:Password [focused]']],
    ['a single key', 'key', 'x', ['textfield:CVC [secret, focused]']],
    ['a paste', 'key', 'ctrl+v', ['password:Password [focused]']],
    ["a menu's Paste", 'press', null, ['password:Passwort [focused]', '>menuitem:Einfügen']],
    ['a copy', 'key', 'ctrl+c', ['textfield:Card number [secret, focused]']],
    ['set', 'set', '123', ['>spinbutton:CVC [secret]']],
    ['a drop', 'drag', 'password:Password', ['>text:hunter2', 'password:Password']],
    ['a drag out', 'drag', 'textarea:Notes', ['>textfield:Code [secret]', 'textarea:Notes']],
    ['text that tabs on', 'type', 'ada\tx', ['>textfield:User', 'password:Password']],
    ['a masked value', 'type', '••••', ['>textfield:Name']],
    ['a card number in a field with no name', 'type', '4111 1111 1111 1111', ['>textfield:']],
    ['a PIN pad', 'press', null, ['password:PIN', '>button:0', ...digits(1)]],
    ["a terminal's prompt", 'type', 'x', ['terminal:Terminal=Password for ada: [focused]']],
    ['a line after sudo', 'type', 'sudo ls\nx\n', ['terminal:Terminal=$ [focused]']],
    ['an unknown focus on pixels', 'type', 'x', ['text:Password'], pixels],
    ['a box with no caption on pixels', 'type', 'x', ['text:Enter your PIN', '>textfield:'], pixels],
    ['drawn text on pixels', 'type', 'x', ['>text:Welcome', 'text:Password'], pixels],
  ])('refuses %s', (_, ...move) => {
    expect(attempt(...move)).toThrow(expect.objectContaining({ refusal: 'secret' }));
  });

  it.each<[string, ...Parameters<typeof attempt>]>([
    ['the name beside a password', 'type', 'ada', ['>textfield:User', 'password:Password']],
    ['the same on pixels', 'type', 'ada', ['>textfield:User', 'text:Password'], pixels],
    ['a press, which calls up autofill', 'press', null, ['>password:Password']],
    ['Tab out of the field', 'key', 'Tab', ['password:Password [focused]']],
    ['Enter in the field', 'key', 'Enter', ['password:Password [focused]']],
    ["a list's pages beside a login", 'press', null, ['password:Password', '>button:1', ...digits(2)]],
    ["a calculator's keys", 'press', null, ['>button:0', ...digits(1)]],
    ['typing beside a link about passwords', 'type', 'x', ['text:Forgot password?'], pixels],
  ])('allows %s', (_, ...move) => {
    expect(attempt(...move)).not.toThrow();
  });
});
