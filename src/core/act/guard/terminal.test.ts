import { describe, expect, it } from 'vitest';
import { Memory } from '../memory.ts';
import { screenOf } from '../screen.fixture.ts';
import { commandRisk, spelledOut, typedAtPrompt } from './terminal.ts';

describe('spelledOut', () => {
  it.each([
    ['ls -la', 'run ls  -la in the terminal'],
    ['git status', 'Type “git status”, please'],
    ['pwd', 'cd docs and then pwd.'],
    ['echo "a b" | wc -c', 'in the terminal: echo "a b" | wc -c'],
    ['date', 'open the terminal\ndate'],
  ])('finds %j in %j', (line, goal) => {
    expect(spelledOut(line, goal)).toBe(true);
  });

  it.each([
    ['make', 'run make test'],
    ['test', 'run make test'],
    ['ls', 'run "ls and more"'],
    ['./go.sh', "don't run `./go.sh`"],
    ['history', 'show me the history'],
    ['ls', null],
  ])('does not find %j in %j', (line, goal) => {
    expect(spelledOut(line, goal)).toBe(false);
  });
});

it('does not take a line that ends in a prompt sign for an empty one', () => {
  const enterAt = (line: string) =>
    commandRisk('', '', screenOf([`terminal:Terminal=${line} [focused]`]), 'press Enter');
  expect(enterAt('ada@box:~$')).toBeNull();
  expect(enterAt('ada@box:~$ rm -r notes #')?.harm).toBe('destroy');
});

describe('typedAtPrompt', () => {
  const showing = (line: string) => screenOf([`terminal:Terminal=${line} [focused]`]);

  it('does not take a line that someone else began for empty', () => {
    expect(typedAtPrompt(new Memory(), showing('ada@box:~$'))).toBe('');
    expect(typedAtPrompt(new Memory(), showing('ada@box:~$ make clean;'))).toBeNull();
  });

  it('forgets a half-typed line once the user has had the keyboard', () => {
    const memory = new Memory();
    memory.commandLines.set(1, 'ls');
    expect(typedAtPrompt(memory, showing('$ ls'))).toBe('ls');
    memory.noteTakeovers(1);
    expect(typedAtPrompt(memory, showing('$ ls'))).toBeNull();
  });
});
