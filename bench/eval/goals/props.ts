/** Files, figures and moves that several goals share. */
export const DOCUMENTS = ['Archive/', 'Projects/', 'notes.txt', 'report.txt', 'report-2024.txt', 'shopping.txt'];

export const BUDGET = [
  ['Item', 'Cost'],
  ['Rent', 950],
  ['Groceries', 284],
  ['Transport', 73],
  ['Insurance', 61],
  ['Total', 1368],
];

export const SAVE = 'key = Control+s | press Save';

/** A calculator's keys one by one, or the whole sum typed. */
export function keyIn(sum: string): string[] {
  // `*` and `=` mean something in the notation, so those keys are written as a part of a label.
  const keys = [...sum].map((key) => `press ${'*='.includes(key) ? `~${key}` : key} #button`);
  return [...keys, `?type = ${sum} | type = ${sum.slice(0, -1)} | key = Enter`];
}
