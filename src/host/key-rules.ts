/** The keys and tokens of particular services, by secretlint's rules. They import a Node module, so the core is handed them. */
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { FindSecrets, SecretSpan } from '../core/secrets/mask.ts';

interface Report {
  range: [number, number];
  message: { data?: Record<string, unknown> };
}

/** What its scanners use of secretlint's engine, which is asynchronous and works on files. */
interface Scanner {
  meta: { id: string };
  create(
    context: { createTranslator(): (id: string, data: object) => object; report(found: Report): void },
    options: object,
  ): { file(source: { content: string; filePath: string; ext: string }): void };
}

/**
 * The first reads files, and the second would let a page turn the rules off with a comment. The others pass over weak
 * passwords in addresses, which the core masks whatever they are.
 */
const LEFT_OUT = /-(?:gcp|filter-comments|basicauth|database-connection-string)$/;
/** Every key has a long unbroken stretch, and nearly all of a screen's texts have none. */
const MAY_HOLD_KEY = /[\w+/=-]{20}/;

let reports: Report[] = [];
const context = {
  createTranslator: () => (_id: string, data: object) => ({ data }),
  report: (found: Report) => reports.push(found),
};
const scanners = (rules as unknown as Scanner[])
  .filter(({ meta }) => !LEFT_OUT.test(meta.id))
  .map((rule) => rule.create(context, {}));

/** A rule that matches a name and its value reports the value's length from the name's start. */
function spanOf({ range: [from, to], message }: Report, text: string): SecretSpan {
  const key = Object.values(message.data ?? {}).find(
    (value) => typeof value === 'string' && value.length === to - from,
  );
  const start = Math.max(from, typeof key === 'string' ? text.indexOf(key, from) : from);
  return { start, end: start + to - from, kind: 'key' };
}

export const findKeys: FindSecrets = (text) => {
  if (!MAY_HOLD_KEY.test(text)) return [];
  reports = [];
  for (const scanner of scanners) scanner.file({ content: text, filePath: 'screen.txt', ext: '.txt' });
  return reports.splice(0).map((report) => spanOf(report, text));
};
