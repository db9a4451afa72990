import { expect, it } from 'vitest';
import { named } from './names.ts';

it.each([
  ['niger', ['Nigeria', 'Niger'], 'Niger'],
  ['Zurich', ['Zürich…'], 'Zürich…'],
  ['Grape', ['Grapefruit', 'Grape juice'], undefined],
  ['Ann Lee', ['Mary Ann Lee', 'Ann Lee-Smith', 'Ann Lee Jr'], undefined],
  ['report', ['report.txt'], undefined],
  ['C', ['C++', 'C#'], undefined],
  ['5', ['-5', '5,000'], undefined],
  ['Oslo', ['Oslo, Norway (OSL)', 'Oslob'], 'Oslo, Norway (OSL)'],
  ['OSL', ['Oslo, Norway (OSL)'], 'Oslo, Norway (OSL)'],
  ['Norway', ['Oslo, Norway (OSL)'], undefined],
  ['Paris', ['Paris, France', 'Paris, Texas'], undefined],
  ['Paris', ['Paris, Texas', 'Paris'], 'Paris'],
])('takes %j among %j as %j', (name, labels, meant) => {
  expect(named(name, labels, String)).toBe(meant);
});
