import { isButton } from '../operate/buttons.ts';
import { entryFor, holds } from '../operate/entry.ts';
import type { Clause, ValueSpan } from '../read/clause.ts';
import { grammar, listOf } from '../read/lexicon.ts';
import { kindOfText } from '../read/literals.ts';
import { stemsOf, THINGS, termsOf, wordingOf } from '../read/terms.ts';
import { contentOf, isExact, type Word } from '../read/words.ts';
import type { Proposal, Task } from '../task.ts';
import { isNearMiss, roleFeatures, standingFeatures } from './account.ts';
import { demandOf } from './demand.ts';
import { type Features, scoreOf } from './features.ts';
import { applyOrder, liveQualifiers } from './order.ts';
import { ACCOUNTED, Matcher } from './overlap.ts';
import { recallValue } from './recall.ts';
import { has, inDialog, isSecret, type Target } from './scene.ts';
import { windowNamed, windowWords } from './windows.ts';

const byStems = (table: Record<string, string>) =>
  new Map(Object.entries(table).map(([key, list]) => [key, stemsOf(list)]));
const LINK_CUES = byStems(grammar.cues);
const KIND_CUES = byStems(grammar.kinds);
/** Fields for these take nothing else. */
const STRICT_KINDS = ['email', 'phone', 'url', 'date', 'secret'];
/** What people call a large box for free text, whatever it is labelled. */
const PROSE = /^(?:message|comments|description)$/;
const FORMS: Record<ValueSpan['form'], keyof Features> = {
  quoted: 'valueQuoted',
  entity: 'valueEntity',
  name: 'valueName',
  object: 'valuePlaced',
  assigned: 'valuePlaced',
  tail: 'valueLoose',
  loose: 'valueLoose',
  reference: 'valueRecalled',
};

const namesOf = (field: Target) => [field.label, ...field.hints].filter(Boolean);
const saysAny = (field: Target, stems: Set<string> | undefined) =>
  namesOf(field).some((name) => termsOf(name).some((term) => !term.stop && stems?.has(term.stem)));

export function isSearchBox(field: Target): boolean {
  return namesOf(field).some((name) =>
    termsOf(name).some(({ senses }) => senses.includes('search') || senses.includes('filter')),
  );
}

function kindFeatures(field: Target, kind: ValueSpan['kind']): Features {
  const { role } = field.item;
  if (role === 'date' || role === 'time') return { kindFits: 1.4 };
  if (role === 'slider' || role === 'spinbutton') return { kindFits: 0.7 };
  if (isSecret(field.item)) return kind === 'secret' ? { kindFits: 2 } : {};
  if (kind === 'secret') return { kindClash: 2 };
  const own = termsOf(field.label || (field.hints[0] ?? ''));
  const strict = STRICT_KINDS.filter((name) => own.some((term) => term.senses.includes(name) || term.stem === name));
  if (strict.includes(kind)) return { kindFits: 1.5 };
  if (saysAny(field, KIND_CUES.get(kind))) return { kindFits: kind === 'name' || kind === 'number' ? 0.8 : 1 };
  if (strict.length > 0 && own.length <= 2) return { kindClash: kind === 'number' || kind === 'text' ? 0.5 : 1 };
  return STRICT_KINDS.includes(kind) && own.length > 0 && role !== 'textarea' ? { kindClash: 0.3 } : {};
}

/** How well the value's link says which field, by the job's conventions or by the preposition. */
function linkFit(
  field: Target,
  span: ValueSpan,
  { clause: { job, intent, verbClass }, standing, ledger }: Task,
): number {
  const labels = job?.fields[span.link] ?? job?.fields['*'];
  if (labels) {
    const names = namesOf(field).map(wordingOf);
    if (listOf(labels).some((label) => names.includes(wordingOf(label)))) return 1.6;
    if (job?.name === 'rename' && names.some((name) => name.endsWith(` ${wordingOf('title')}`))) return 1.6;
    // The field that a job brings up with the focus is its own, though in Finder it has no label.
    const opened = standing.acted && ledger.appeared.has(field.item.id) && has(field.item, 'focused');
    if (opened && names.length === 0 && span.link !== 'object') return 1.6;
    if (!job?.opens && saysAny(field, stemsOf(labels))) return 1.3;
  }
  if (intent === 'set' && verbClass !== 'state' && span.link === 'to' && span.field.length > 0 && !job) return 0;
  if (termsOf(field.label)[0]?.lower === span.link && termsOf(field.label).length <= 2) return 1.5;
  if (span.link === 'saying' && field.item.role === 'textarea') return 1.2;
  return saysAny(field, LINK_CUES.get(span.link)) && !(job?.opens && span.link === 'object') ? 0.8 : 0;
}

/** Whether the field, or the button that goes with it, says the clause's verb: `New task`, `Add`. */
function servesVerb(field: Target, task: Task): boolean {
  const { matcher, verb, traits } = demandOf(task.clause);
  const says = (target: Target) => (matcher.saidBy(namesOf(target))[verb] ?? 0) >= ACCOUNTED;
  if (verb < 0 || !traits.transacts) return false;
  // A lone box with no button of its own is there to add to the list beside it.
  const lone = task.scene.fields.filter((other) => !other.item.chrome && !other.row && !isSearchBox(other));
  const buttonless = !task.scene.targets.some(
    ({ kind, item }) => kind === 'button' && item.form !== undefined && item.form === field.item.form,
  );
  if (
    task.scene.web &&
    traits.creates &&
    lone.length === 1 &&
    lone[0] === field &&
    buttonless &&
    task.clause.verb[0]?.senses.includes('add')
  )
    return true;
  const goesWith = (other: Target) =>
    other.kind === 'button' &&
    !other.twin &&
    !other.item.chrome &&
    (field.item.form
      ? other.item.form === field.item.form
      : other.order > field.order && other.order <= field.order + 2);
  return (
    says(field) || task.scene.targets.some((other) => goesWith(other) && says(other) && !isButton(other, 'retreat'))
  );
}

/** The fields that can take a value now. */
export function openFields({ scene }: Task): Target[] {
  const usable = scene.fields.filter(
    ({ item }) => !has(item, 'in-closed-menu') && (!has(item, 'readonly') || item.role !== 'textarea'),
  );
  const front = usable.filter(({ item }) => inDialog(item, scene));
  // With no tree nothing is known to be a field, but a caption stands for the box beside it.
  const captions = scene.targets.filter(({ item, kind }) => kind === 'text' && item.source === 'ocr');
  return front.length > 0 ? front : usable.some(({ item }) => !item.chrome) ? usable : [...usable, ...captions];
}

/** Of a sheet's many cells, those that the clause says something of, and the one with the cursor. */
function namedCells({ clause, scene }: Task): Target[] {
  const { matcher } = demandOf(clause);
  const named = scene.cells.filter(
    ({ label, item }) => matcher.with(label).exact || matcher.with(item.row?.text ?? '').any,
  );
  return scene.dialog !== null ? [] : named.length > 0 ? named : scene.cells.filter(({ item }) => has(item, 'focused'));
}

const asksFor = (field: Target, sense: string) =>
  namesOf(field).some((name) => termsOf(name).some(({ senses }) => senses.includes(sense)));

function usableSpans(task: Task): ValueSpan[] {
  const { clause, standing } = task;
  const { words, weights } = demandOf(clause);
  const weighs = (word: Word) => (weights[words.indexOf(word)] ?? 0) > 0;
  // `in Chromium` says where, and `a comment` says what to make.
  const namesPlace = (span: ValueSpan) =>
    /^(?:in|into|on|using)$/.test(span.link) && span.form !== 'quoted' && windowNamed(span.words, task)?.byApp;
  const namesWindow = (span: ValueSpan) =>
    clause.remark &&
    clause.words.some(({ lower, at }) => /^(?:window|dialog)$/.test(lower) && at > (span.words[0]?.at ?? 0));
  const head = /^an?$/.test(clause.words[0]?.lower ?? '')
    ? clause.words.find((word) => !word.stop && word.lower !== 'new')
    : undefined;
  const namesProduct = (span: ValueSpan) =>
    head !== undefined &&
    span.words.includes(head) &&
    clause.verbClass === 'act' &&
    !isExact(head) &&
    (head.generic || THINGS.has(head.stem) || /^(?:write|compose|insert|draft)$/.test(clause.verb[0]?.lower ?? ''));
  // Only after `type` or `write` may the words that describe a value be the text itself.
  const described = clause.intent === 'transfer' && !/^(?:type|write)$/.test(clause.verb[0]?.lower ?? '');
  // In `search my mail for invoice` the object is where to search.
  const sought =
    clause.job?.name === 'search' && clause.verb.at(-1)?.lower !== 'for' && clause.segments[1]?.link === 'for';
  // `there's a voucher, it's SAVE5`: the words before say which field.
  const cued = (span: ValueSpan) =>
    span.cue.length === 0 && clause.overheard.length > 0 ? { ...span, cue: clause.overheard } : span;
  return clause.values
    .map(cued)
    .filter(
      (span) =>
        !(sought && span.link === 'object') &&
        !namesPlace(span) &&
        !namesWindow(span) &&
        !(described && span.form !== 'reference') &&
        !namesProduct(span) &&
        !span.words.some((word) => standing.spent.has(word.at) && !(word.literal && word.stop)) &&
        (span.form === 'reference' ||
          span.form === 'object' ||
          span.link === 'saying' ||
          span.words.some((word) => weighs(word) && !word.generic) ||
          (clause.job?.opens && span.words.some((word) => !word.stop && !clause.job?.filler.has(word.stem)))),
    );
}

/** The word after a number is its unit: `7 hours`. */
function isUnitOf({ kind, words }: ValueSpan, word: Word, { verbClass }: Clause): boolean {
  return kind === 'number' && verbClass !== 'enter' && word.at === (words.at(-1)?.at ?? 0) + 1 && !isExact(word);
}

/** Features of where a span starts and ends, given the words that name something on the screen. */
function edgeFeatures(span: ValueSpan, task: Task, namesControl: (word: Word) => boolean): Features {
  const { clause, standing } = task;
  if (span.form === 'quoted') return {};
  const features: Features = {};
  const first = span.words[0] as Word;
  const last = span.words.at(-1) as Word;
  const dictated = span.link === 'saying';
  const segment = clause.segments.find(({ words }) => words.includes(first));
  const inner = clause.segments.filter(({ linkWords }) => linkWords.some((word) => span.words.includes(word)));
  const holdsOther = inner.some(({ words, kind, link }) => {
    const content = contentOf(words);
    if (span.form === 'reference') return false;
    return (
      kind === 'dictate' ||
      (link === ':' && !dictated && span.form !== 'object') ||
      (content.length > 0 && (content.every(namesControl) || (!dictated && namesControl(content[0] as Word)))) ||
      (!dictated && span.form !== 'object' && content.some((word) => word.literal && word.literal.kind !== 'number'))
    );
  });
  const leadsWithName =
    span.form !== 'reference' &&
    span.form !== 'entity' &&
    !dictated &&
    span.words.length > 1 &&
    namesControl(contentOf(span.words)[0] ?? first) &&
    !first.proper;
  const pointsAway =
    span.form !== 'reference' &&
    clause.values.some((other) => other.form === 'reference' && other.start === span.start) &&
    !first.proper;
  const mixed =
    span.form !== 'entity' &&
    span.form !== 'object' &&
    span.form !== 'reference' &&
    !dictated &&
    span.words.some((word) => /^(?:email|url|date|time|phone|secret)$/.test(word.literal?.kind ?? ''));
  const swallows =
    Number(holdsOther) +
    Number(leadsWithName) * 0.7 +
    Number(pointsAway) * 0.8 +
    Number(mixed) * 0.6 +
    (span.form !== 'object' &&
    !dictated &&
    span.form !== 'reference' &&
    span.link !== ':' &&
    first.stop &&
    !first.literal
      ? 0.4
      : 0);
  if (swallows > 0) features.swallows = swallows;
  const free = (word: Word) => !word.stop && !word.generic && !namesControl(word) && !standing.spent.has(word.at);
  const lastSegment = clause.segments.find(({ words }) => words.includes(last));
  const following = clause.segments[clause.segments.indexOf(lastSegment as (typeof clause.segments)[number]) + 1];
  const beside = [...(segment?.words ?? []), ...(lastSegment?.words ?? [])].filter(
    (word) => !span.words.includes(word) && !(span.part && (word.proper || !first.proper)),
  );
  const stray = beside.filter((word) => free(word) && !isUnitOf(span, word, clause));
  const runsOn =
    following &&
    !(span.kind === 'number' && following.link === 'of') &&
    (dictated || span.link === ':' || /^(?:and|,|of)$/.test(following.link)) &&
    !contentOf(following.words).every(namesControl) &&
    (dictated || following.words.some(free));
  const withinDictation = clause.segments.some(
    (other) =>
      other.kind === 'dictate' &&
      other !== segment &&
      !/^(?:named|called|titled)$/.test(other.link) &&
      (other.linkWords[0]?.at ?? Infinity) < first.at,
  );
  const short =
    (stray.length > 0 ? (span.form === 'entity' && span.kind !== 'number' && !stray.some(isExact) ? 0.3 : 1) : 0) +
    (runsOn ? 1 : 0) +
    (withinDictation ? 1 : 0) +
    (span.form === 'name' && beside.some((word) => word.at === last.at + 1 && word.generic && word.lower.endsWith('s'))
      ? 0.6
      : 0) +
    (dictated && beside.length > 0 ? 1 : 0);
  const dangling =
    following &&
    span.form !== 'entity' &&
    span.field.length === 0 &&
    following.words.some(free) &&
    !following.words.some(isExact)
      ? 0.4
      : 0;
  if (short + dangling > 0) features.cutShort = short + dangling;
  return features;
}

/** Every way to put one of the clause's values in one of the screen's fields. */
export function proposeFills(task: Task): Proposal[] {
  const { clause, scene, index, ledger } = task;
  const spans = usableSpans(task);
  const fields = spans.length > 0 ? [...openFields(task), ...namedCells(task)] : [];
  const { words, matcher, verb } = demandOf(clause);
  const qualifiers = liveQualifiers(task);
  const own = fields.filter(
    ({ item }) => !(scene.web && item.chrome) && !has(item, 'readonly') && !has(item, 'disabled'),
  );
  const ambient = matcher.saidBy(windowWords(scene.snapshot.app, scene.snapshot.window));
  const controls = matcher.saidBy(
    scene.targets
      .filter(({ kind, label, item }) =>
        kind === 'field'
          ? !(scene.web && item.chrome)
          : (kind === 'toggle' || kind === 'option') &&
            !has(item, 'in-closed-menu') &&
            matcher.with(label).covered > 0.7,
      )
      .flatMap((target) => namesOf(target).slice(0, target.label ? 1 : 2)),
  );
  const columns = matcher.saidBy(own.flatMap(({ item }) => (item.role === 'cell' ? [] : (item.column ?? []))));
  const at = (word: Word) => words.indexOf(word);
  const qualifying = new Set(Object.values(qualifiers).flatMap((qualifier) => qualifier.words));
  const namesControl = (word: Word) =>
    (controls[at(word)] ?? 0) >= ACCOUNTED ||
    (clause.qualifiers.roles?.words.includes(word) ?? false) ||
    (word.generic &&
      at(word) > 1 &&
      !word.proper &&
      words[at(word) - 1]?.stop === true &&
      at(word) === words.length - 1) ||
    clause.job?.filler.has(word.stem) === true ||
    task.standing.spent.has(word.at);
  const others = task.clauses.filter(
    (other, i) => other !== clause && !ledger.standings[i]?.closed && other.values.length > 0,
  );
  const common = new Map(
    fields.map((field) => [
      field,
      {
        serves: servesVerb(field, task),
        claimed: field.label !== '' && others.some((other) => demandOf(other).matcher.with(field.label).exact),
        features: { ...standingFeatures(field, task), ...(qualifiers.roles ? roleFeatures(field, qualifiers) : {}) },
      },
    ]),
  );

  return spans.flatMap((span) => {
    const recalled = span.form === 'reference' ? recallValue(span, task) : null;
    // What a value was called where it was read may be what its field is called.
    const source = recalled
      ? contentOf([...span.words, ...(recalled.item ? [] : (task.clauses[ledger.memory?.clause ?? -1]?.words ?? []))])
      : [];
    if (span.form === 'reference' && !recalled) return [];
    const text = recalled?.text ?? span.text;
    const kind = recalled ? (kindOfText(text) ?? 'text') : span.kind;
    const edges = edgeFeatures(span, task, namesControl);
    // A role's name, as in `with the slider`, names no one field.
    const ofRole = (word: Word) => clause.qualifiers.roles?.words.includes(word);
    if (span.form !== 'quoted' && !recalled && span.words.every((word) => columns[at(word)] === 1))
      edges.swallows = 1.5;
    const cue = new Matcher(span.cue);
    const heardBySome =
      !span.field.every(ofRole) &&
      fields.some((field) =>
        cue
          .saidBy(namesOf(field))
          .some(
            (value, i) =>
              (value >= ACCOUNTED && span.field.includes(span.cue[i] as Word) && !span.cue[i]?.generic) ||
              (value >= ACCOUNTED && span.field.length === 1 && span.field[0] === span.cue[i]),
          ),
      );
    const everywhere = (word: Word) =>
      own.length > 1 && own.every((field) => (matcher.saidBy(field.context)[at(word)] ?? 0) >= ACCOUNTED);
    const sourceCue = new Matcher(source);
    const takers = own.filter(
      ({ item }) => !ledger.draft.some(({ id }) => id === item.id) && entryFor(item, text, span, task) !== null,
    );
    const entries = fields.flatMap((field) => {
      const { item } = field;
      const move = recalled?.item?.id === item.id ? null : entryFor(item, text, span, task);
      const shared = common.get(field);
      if (!move || !shared) return [];
      if (wordingOf(field.label) === wordingOf(span.text.replace(/^cell /, '')) && span.form !== 'quoted') return [];
      if (span.part && !asksFor(field, span.part)) return [];
      if (isSecret(item) && (span.form === 'loose' || span.form === 'tail') && clause.verbClass !== 'enter') return [];
      const names = namesOf(field);
      const named = cue.saidBy(names);
      const placed = cue.saidBy(field.context);
      const heard = span.cue.filter(
        (word, i) =>
          (named[i] ?? 0) >= ACCOUNTED &&
          (!qualifying.has(word) || word.generic || !clause.qualifiers.roles?.words.includes(word)),
      );
      const inContext =
        field.twin || item.row || item.role === 'cell'
          ? matcher.saidBy([...field.context.slice(0, 1), item.column ?? ''])
          : [];
      const around = [
        ...new Set([
          ...span.cue.filter((_, i) => (placed[i] ?? 0) >= ACCOUNTED),
          ...words.filter(
            (word, i) => (inContext[i] ?? 0) >= ACCOUNTED && !word.stop && i !== verb && !span.words.includes(word),
          ),
        ]),
      ];
      // `make it 3 copies`, `name it X`, `email bob@…`: the verb may be the label too.
      const verbNames =
        clause.verb.length > 0 &&
        (span.link === 'object' || (span.form === 'assigned' && termsOf(field.label).at(-1)?.lower === span.link)) &&
        verb >= 0 &&
        matcher.with(field.label).covered > 0.7 &&
        (matcher.with(field.label).said[0] ?? 0) > 0.9;
      const link = span.part ? 1.3 : linkFit(field, span, task);
      if ((span.form === 'tail' || field.kind === 'text') && heard.length === 0 && !shared.serves && link < 1.3)
        return [];
      const needed = span.field.filter(
        (word) => !qualifying.has(word) && !task.standing.spent.has(word.at) && !clause.job?.filler.has(word.stem),
      );
      const missed = needed.filter(
        (word) => !heard.includes(word) && !around.includes(word) && (ambient[at(word)] ?? 0) < ACCOUNTED,
      );
      const weight = (list: Word[]) => list.reduce((sum, word) => sum + (word.generic ? 0.25 : 1), 0);
      const features: Features = {
        fill: 1,
        [FORMS[span.form]]: 1,
        ...shared.features,
        ...edges,
        ...kindFeatures(field, kind),
      };
      if (span.form === 'tail' && heard.length > 0) features.valueLoose = 0;
      if (recalled) features.valueRecalled = recalled.p;
      const covered =
        heard.length > 0 ? Math.max(...names.map((name, i) => cue.with(name).covered * (i === 0 ? 1 : 0.85))) : 0;
      if (covered > 0 || verbNames) Object.assign(features, { cueCovered: verbNames ? 1 : covered, cueSaid: 1 });
      if (around.some((word) => !heard.includes(word) && !word.generic && !everywhere(word)))
        features.contextSaid = 0.7;
      if (heardBySome && heard.length === 0) features.outdone = 1;
      else if (!heardBySome && covered === 0 && sourceCue.with(field.label).covered > 0.45)
        Object.assign(features, { cueCovered: sourceCue.with(field.label).covered, cueSaid: 1 });
      if (
        field.twin &&
        !features.contextSaid &&
        !qualifiers.ordinal &&
        !qualifiers.all &&
        words.some((word) => isExact(word) && !span.words.includes(word))
      )
        features.twinUnsettled = 0.5;
      const rowWords = field.twin
        ? matcher.saidBy(fields.filter((other) => other.twin).flatMap(({ context }) => context.slice(0, 1)))
        : [];
      if (
        words.some(
          (word, i) =>
            (rowWords[i] ?? 0) >= ACCOUNTED &&
            !word.stop &&
            !word.generic &&
            i !== verb &&
            ![...span.words, ...heard, ...around].includes(word),
        )
      )
        features.rivalRow = 1;
      if (missed.some((word) => !word.generic && isNearMiss(words, at(word), [field.label]))) features.nearLabel = 1.5;
      const halved =
        !span.part &&
        clause.values.some((other) => other.part && other.start === span.start) &&
        (asksFor(field, 'forename') || asksFor(field, 'surname'));
      if (halved && !heard.some(({ lower }) => lower !== 'name')) features.swallows = 1;
      // The verb's own object names the thing that is made, and need not name a field.
      const unpicked = clause.job?.opens && !task.standing.acted && missed.some(isExact) && !clause.job.fields.object;
      const excused =
        (link >= 0.8 && verb >= 0 && !unpicked) ||
        (shared.serves && missed.every(({ generic }) => generic)) ||
        (item.role === 'textarea' &&
          !heardBySome &&
          missed.every(({ senses }) => senses.some((sense) => PROSE.test(sense))));
      const strictly = excused ? 0 : names.length === 0 ? 0.3 : 1;
      if (missed.length > 0) features.fieldMissed = (strictly * weight(missed)) / Math.max(weight(needed), 1);
      if (excused && link === 0 && item.role === 'textarea' && missed.length > 0) features.linkCue = 0.6;
      if (link > 0) features.linkCue = heard.length > 0 ? link / 3 : link;
      if (task.meaning && !heardBySome && heard.length === 0 && names[0] && item.role !== 'cell') {
        const about = needed.length > 0 ? needed : span.cue.length > 0 ? span.cue : span.words;
        const likeness = Math.max(
          task.meaning.likeness(about.map(({ lower }) => lower).join(' '), names[0]),
          needed.length > 0 ? 0 : task.meaning.likeness(span.text, names[0]),
        );
        features.meaning = likeness * (needed.length > 0 ? 1.6 : 0.8);
      }
      const peers = takers.filter((other) => other === field || !isSearchBox(other));
      const sameRole = qualifiers.roles
        ? peers.filter((other) => qualifiers.roles?.roles.includes(other.item.role))
        : peers;
      const invited =
        clause.verbClass === 'enter' ||
        shared.serves ||
        (task.standing.acted && ledger.appeared.has(item.id)) ||
        task.standing.filled ||
        (verb >= 0 && inDialog(item, scene)) ||
        (clause.intent !== 'activate' && (features.kindFits ?? 0) > 0);
      const misnamed = field.label !== '' && (features.fieldMissed ?? 0) > 0.5;
      if (invited && sameRole.length === 1 && sameRole[0] === field)
        features.onlyField = misnamed ? (clause.verbClass === 'enter' ? 0.5 : 0) : 1;
      if (task.standing.acted && ledger.appeared.has(item.id)) features.entering = 1;
      // What is searched for goes in the one field of the search form that is left.
      const sorts = THINGS.has(words[at(span.words.at(-1) as Word) + 1]?.stem ?? '');
      if (clause.job?.name === 'search' && task.standing.filled && features.onlyField && sorts)
        Object.assign(features, { entering: 1, cutShort: 0, linkCue: 0.5 });
      if (clause.verbClass === 'enter' || (clause.intent !== 'activate' && heard.length > 0)) features.entering = 1;
      if (shared.serves && span.link !== 'to' && span.link !== 'in')
        features.verbsField = own.filter((other) => common.get(other)?.serves).length > 1 ? 0.4 : 1;
      if (has(item, 'focused') && invited) features.focused = 1;
      if (!item.value) features.empty = 1;
      if (
        isSearchBox(field) &&
        heard.length === 0 &&
        link < 1.3 &&
        !shared.serves &&
        !(clause.verbClass === 'enter' && own.length === 1)
      )
        features.searchBox = 1;
      // Nothing is archived or deleted by being searched for, whatever the box is called.
      else if (
        isSearchBox(field) &&
        verb >= 0 &&
        !shared.serves &&
        !clause.job &&
        !clause.verb[0]?.senses.some((sense) => sense === 'search' || sense === 'filter')
      )
        features.searchBox = 2.5;
      if (
        (shared.claimed && covered < 0.9) ||
        (ledger.draft.some(({ id }) => id === item.id) && heard.length === 0 && item.role !== 'textarea') ||
        (task.standing.filled &&
          ledger.draft.some(({ id }) => id === item.id) &&
          ledger.drafters.at(-1) === index &&
          !qualifiers.all)
      )
        features.claimed = 1.5;
      // A job's fields are in the dialog that it opens, and a document is not a field of anything.
      if (clause.job?.opens && !task.standing.acted && link < 1.6) features.claimed = 3;
      if (
        verb >= 0 &&
        item.role === 'textarea' &&
        !scene.web &&
        link < 1.2 &&
        !/^(?:add|append)$/.test(clause.verb[0]?.lower ?? '')
      )
        features.claimed = 1.5;
      if (scene.web && item.chrome && heard.length === 0) features.chrome = 2.5;
      else if (
        item.chrome &&
        link < 1.3 &&
        heard.every(({ generic }) => generic) &&
        (own.length > 1 || clause.verbClass !== 'enter')
      )
        features.chrome = 2.5;
      // In a grid, the column that the clause names is the only one.
      if (item.column && item.role !== 'cell' && columns.includes(1) && !matcher.with(item.column).any)
        features.rivalRow = 1;
      // A new figure for a row replaces the figure that it has.
      if (item.role === 'cell' && heard.length === 0 && around.length > 0 && /^(?:number|amount)$/.test(kind))
        features[/^\W?\d/.test(item.value ?? '') ? 'kindFits' : 'kindClash'] = item.value ? 1.2 : 0.3;
      return [
        {
          target: field,
          features,
          move,
          spends: [
            ...span.words,
            ...clause.words.filter((word) => isUnitOf(span, word, clause) && !(controls[at(word)] ?? 0)),
            ...heard,
            ...around.filter((word) => needed.includes(word) || field.twin || item.row),
            ...(link >= 0.8 && verb >= 0 ? [] : needed),
          ],
        },
      ];
    });
    const outside = (qualifier: { words: Word[] } | undefined) =>
      qualifier?.words.every((word) => !span.words.includes(word)) && verb < 0;
    const picks = applyOrder(
      entries,
      {
        ...(outside(qualifiers.ordinal) ? { ordinal: qualifiers.ordinal } : {}),
        ...(outside(qualifiers.all) ? { all: qualifiers.all } : {}),
        roles: { roles: [], words: [] },
      },
      task,
    );
    const todo = picks.filter(({ move }) => !holds(move));
    return entries.flatMap((entry): Proposal[] => {
      const { target, features, move, spends } = entry;
      if (features.orderHit && entry !== (todo[0] ?? picks[0])) return [];
      const repeats = todo.length > 1 && features.orderHit ? { key: target.item.id, left: todo.length - 1 } : undefined;
      return [
        {
          clause: index,
          move: holds(move) ? null : move,
          ...(isSecret(target.item) ? { instead: { kind: 'hand-over' } } : {}),
          as: 'goal',
          features,
          score: scoreOf(features, task.weights),
          claims: (span.words.every(({ stop }) => stop) ? span.words : contentOf(span.words)).map((word) => word.at),
          key: `fill ${target.item.id} ${move.value}`,
          gain: repeats
            ? { repeats, fills: target.item }
            : { spends: spends.map((word) => word.at), fills: target.item },
        },
      ];
    });
  });
}
