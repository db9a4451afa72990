import type { Platform } from '../../../../../native/protocol.ts';
import conventions from '../../../../../resources/decider/conventions.json' with { type: 'json' };
import { stemsOf } from '../../../words/terms.ts';
import { listOf } from '../../../words/vocabulary.ts';
import { type PhraseBook, phrases } from './lexicon.ts';
import type { Word } from './words.ts';

interface JobData {
  name: string;
  verbs: string;
  /** One of these links must follow the verb. */
  needs?: string;
  /** The clause must mention one of these. */
  about?: string;
  /** The clause must hold a literal of this kind. */
  kind?: string;
  /** The clause must name nothing in particular. */
  bare?: boolean;
  commands: string;
  keys?: Partial<Record<Platform, string>>;
  fields?: Partial<Record<string, string>>;
  opens?: boolean;
  options?: string;
  filler?: string;
  commit?: string;
}

/** An everyday job that programs do alike, under a few known labels. */
export interface Job {
  name: string;
  /** Labels of the button or menu item that starts it, best first. */
  commands: string[];
  /** The shortcut that starts it when no such item is found. */
  keys: Partial<Record<Platform, string>>;
  /** Labels of the field that takes a value, by the value's link; `*` for any. */
  fields: Partial<Record<string, string>>;
  /** Its fields appear only once it has been started. */
  opens: boolean;
  /** Toggles that must be on. */
  options: string[];
  /** Labels of the button that ends it, best first. */
  commit: string[];
  /** Stems of the words that only name the job. */
  filler: Set<string>;
}

const JOBS = (conventions.jobs as JobData[]).map((data) => ({
  data,
  verbs: phrases(data.verbs),
  needs: data.needs ? phrases(data.needs) : null,
  about: data.about ? phrases(data.about) : null,
  job: {
    name: data.name,
    commands: listOf(data.commands),
    keys: data.keys ?? {},
    fields: data.fields ?? {},
    opens: data.opens ?? false,
    options: listOf(data.options ?? ''),
    commit: listOf(data.commit ?? ''),
    filler: stemsOf([data.about, data.filler].filter(Boolean).join(', ')),
  } satisfies Job,
}));

export function jobNamed(name: string): Job | undefined {
  return JOBS.find(({ job }) => job.name === name)?.job;
}

/** The job that a clause asks for, and how many of its first words are the job's verb. */
export function jobOf(words: Word[]): { job: Job; verbLength: number } | null {
  for (const { data, verbs, needs, about, job } of JOBS) {
    const verb = verbs.at(words, 0);
    if (!verb) continue;
    const rest = words.slice(verb.length);
    const says = (book: PhraseBook<true>, within: number) =>
      words.slice(0, within).some((_, i) => book.at(words, i) !== null);
    if (/^(?:how|what|when|who|which)$/.test(rest[0]?.lower ?? '') && rest.length > 4) continue;
    const leads = (word: Word, i: number) => needs?.at(rest, i) && (i < rest.length - 1 || !word.stop);
    if (needs && !rest.some(leads)) continue;
    // What is made is named first: `add a note to the folder` makes no folder.
    const link = rest.findIndex((word) => /^(?:to|in|into|for|from|with)$/.test(word.lower));
    if (about && !says(about, data.opens && link >= 0 ? verb.length + link : words.length)) continue;
    if (data.kind && !rest.some((word) => word.literal?.kind === data.kind)) continue;
    if (
      data.bare &&
      rest.some((word) => !word.stop && !word.generic && !/^(?:all|everything|selection)$/.test(word.lower))
    )
      continue;
    return { job, verbLength: verb.length };
  }
  return null;
}
