/**
 * Draws lessons from `patterns.txt`, which teaches how words combine: Remove with a filter, with a file, after "won't".
 * `NAME = …` defines what `@NAME` stands for, `{a/b}` is one of its parts, and any other line is a lesson after its weight.
 */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Lesson, lessonsIn } from './lessons.ts';

const lines = readFileSync(join(import.meta.dirname, 'patterns.txt'), 'utf8').split('\n');
const names = new Map(
  lines.map((line) => /^([A-Z]+) = (.*)$/.exec(line)?.slice(1) as [string, string]).filter(Boolean),
);
const patterns = lines.flatMap((line) => {
  const [, weight, pattern = ''] = /^(\d+) (.*)$/.exec(line) ?? [];
  return Array<string>(Number(weight ?? 0)).fill(pattern);
});

function drawn(pattern: string, random: () => number): string {
  const choice = /\{([^{}]*)\}/.exec(pattern);
  const parts = choice?.[1]?.split('/');
  if (choice && parts)
    return drawn(
      pattern.replace(choice[0], () => parts[Math.floor(random() * parts.length)] ?? ''),
      random,
    );
  const expanded = pattern.replace(/@([A-Z]+)/g, (_, name) => {
    const meaning = names.get(name);
    if (meaning === undefined) throw new Error(`patterns.txt does not define @${name}.`);
    return meaning;
  });
  return expanded === pattern ? pattern.replace(/ +/g, ' ').trim() : drawn(expanded, random);
}

export function drawLessons(rounds: number, random: () => number): Lesson[] {
  return Array.from({ length: rounds }).flatMap(() =>
    patterns.flatMap((pattern) => lessonsIn(drawn(pattern, random), 'patterns')),
  );
}
