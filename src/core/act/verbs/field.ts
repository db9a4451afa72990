/** A field that the tree knows, while it has the focus. */
import type { RawNode, TextRange } from '../../../../native/protocol.ts';
import type { Item } from '../../perceive/snapshot.ts';
import { isSecretNode, secretRefusal } from '../guard/secret-fields.ts';
import { isQt, isWeb, pageOf } from '../input/elements.ts';
import { Keyboard } from '../input/keyboard.ts';
import { isParagraph, selectionOf, selectRange, textOf } from '../input/text.ts';
import { is, isProse } from '../items.ts';
import type { Move } from '../move.ts';
import { Interrupted, nameOf, quoted, Refused } from '../refused.ts';
import type { Turn } from '../turn.ts';
import { MAX_VALUE_LENGTH } from '../validate.ts';
import { differing, saysTheSame } from './read-back.ts';

export type Placing = Exclude<NonNullable<Move['mode']>, 'add'>;

/** A value written through the tree shows at once or never. */
const WRITE_SHOWS_MS = 300;
/** A longer text is too slow to read again after every few keys. */
const MAX_ECHOED = 200_000;
const LEAD = /^[ \t]*(?:(?:[-*•]|\d+\.) )?/;

/** The element that holds an item's text. A toolkit's combo box keeps it in an entry inside it. */
export async function entryOf(turn: Turn, item: Item): Promise<RawNode> {
  const nodes = await turn.nodes(item.handle, item.role === 'combobox');
  const node = nodes.find(({ states }) => states.includes('editable')) ?? nodes[0];
  if (node) return node;
  throw new Refused('stale', `The ${nameOf(item)} is no longer on the screen: observe again.`);
}

export class Field {
  readonly item: Item;
  readonly node: RawNode;
  readonly keyboard: Keyboard;
  /** Its text before the move; null when it cannot be read. */
  old: string | null;
  /** The part of `old` that the new text takes the place of. All else is kept. */
  range: TextRange;
  readonly #turn: Turn;
  /** The range is what is selected now. */
  #inPlace = false;

  private constructor(turn: Turn, item: Item, node: RawNode, keyboard: Keyboard, old: string | null) {
    this.#turn = turn;
    this.item = item;
    this.node = node;
    this.keyboard = keyboard;
    this.old = old;
    this.range = { start: 0, end: old?.length ?? Infinity };
  }

  static async focus(turn: Turn, item: Item, mode: Placing = 'replace'): Promise<Field> {
    const node = await entryOf(turn, item);
    if (isSecretNode(node)) throw secretRefusal();
    const keyboard = await Keyboard.on(turn, { ...item, handle: node.handle });
    const field = new Field(turn, item, node, keyboard, await textOf(turn, node.handle));
    const { end } = field.range;
    const caret = mode === 'caret' ? await field.#caret() : null;
    if (mode === 'prepend') field.range = { start: 0, end: 0 };
    else if (mode !== 'replace') field.range = caret ?? { start: end, end };
    field.#inPlace = caret !== null;
    return field;
  }

  /** Null where nobody has put it: a field that takes the focus selects all of its text, or stands at the start. */
  async #caret(): Promise<TextRange | null> {
    const { item, old } = this;
    const range = await selectionOf(this.#turn, this.node.handle);
    if (!range || is(item, 'focused') || range.start > 0) return range;
    return range.end === 0 || (range.end === old?.length && this.#turn.memory.selected !== old) ? null : range;
  }

  /** Takes in the indent or bullet that an editor has begun the line with, where the text brings its own. */
  overLead(text: string): void {
    const { old, range } = this;
    const start = (old ?? '').slice(0, range.start).lastIndexOf('\n') + 1;
    const lead = old?.slice(start, range.start) ?? '';
    if (lead === '' || LEAD.exec(lead)?.[0] !== lead || !LEAD.exec(text)?.[0]) return;
    this.range = { start, end: range.end };
    this.#inPlace = false;
  }

  readonly read = (): Promise<string | null> => textOf(this.#turn, this.node.handle);

  /** Its whole text once `text` is written. */
  with(text: string): string {
    const { old, range } = this;
    return (old ?? '').slice(0, range.start) + text + (old ?? '').slice(range.end);
  }

  /** What stands in the range now; null if the text around it has not been kept. */
  readonly written = async (): Promise<string | null> => {
    const now = await this.read();
    if (now === null || this.old === null) return null;
    const { start, end } = this.range;
    const text = now.slice(start, Math.max(start, now.length - (this.old.length - end)));
    return this.with(text) === now ? text : null;
  };

  /** Whether typing brings up suggestions, which leaving the field would close. */
  get suggests(): boolean {
    const { attributes = {}, states } = this.node;
    const marked = /autocomplete|typeahead|suggest|\b(list|both)\b/i.test(
      `${attributes.class} ${attributes.autocomplete}`,
    );
    return marked || this.item.role === 'combobox' || states.includes('haspopup');
  }

  /** Selects a range of the text, which is `length` long. Keys reach its ends where the tree does not. */
  async #select({ start, end }: TextRange, length: number): Promise<void> {
    const turn = this.#turn;
    const { node, keyboard } = this;
    const mac = turn.parts.desktop.platform === 'darwin';
    const toEnd = start >= length && (mac ? 'Meta+ArrowDown' : 'Control+End');
    const toStart = end === 0 && (mac ? 'Meta+ArrowUp' : 'Control+Home');
    const key = !isParagraph(node) && (toEnd || toStart || (start === 0 && end >= length && 'Mod+a'));
    if (length === 0 && !isParagraph(node)) return;
    // A page's tree lags, so its word on the selection may be stale.
    if (!key || (!isWeb(node) && key !== 'Mod+a' && this.old !== null)) {
      if (await selectRange(turn, keyboard, node.handle, (await this.read()) ?? '', { start, end })) return;
    }
    if (!key) throw new Refused('failed', `The ${nameOf(this.item)} did not let its caret be placed.`);
    await keyboard.press(key);
  }

  /** Types over what stands in the range, which is `held`, after as much of it as is right already. */
  async #type(text: string, held: string | null, kept = 0): Promise<void> {
    const { start, end } = this.range;
    const over = { start: start + kept, end: held === null ? end : start + held.length };
    const length = held === null ? Infinity : this.with(held).length;
    if (!this.#inPlace || kept > 0) await this.#select(over, length);
    this.#inPlace = false;
    if (text.length === kept && over.end > over.start) await this.keyboard.press('Backspace');
    const echo = length < MAX_ECHOED ? this.written : undefined;
    const isIndented = echo && isProse(this.item) && /^[ \t]/m.test(text);
    let typed = text.slice(0, kept);
    for (const piece of isIndented ? text.slice(kept).split(/(?<=\n)/) : [text.slice(kept)]) {
      await this.keyboard.type(piece, echo);
      typed += piece;
      if (isIndented && piece.endsWith('\n')) await this.#unindent(typed);
    }
  }

  /** An editor begins a line with the indent of the one before, and a text that brings its own would get both. */
  async #unindent(typed: string): Promise<void> {
    const lines = typed.split('\n').length;
    const written = await this.#turn.until(async () => {
      const now = await this.written();
      return now?.split('\n').length === lines && now;
    });
    const indent = /\n([ \t]+)$/.exec(written || '')?.[1];
    if (!written || !indent) return;
    const end = this.range.start + written.length;
    await this.#select({ start: end - indent.length, end }, this.with(written).length);
    await this.keyboard.press('Backspace');
  }

  /** Through the tree no key can go astray, and nothing completes the word. */
  async #setValue(value: string): Promise<boolean> {
    const turn = this.#turn;
    const [node, before] = [this.node.handle, await this.read()];
    const { accepted } = await turn.send('setValue', { node, value });
    // Electron and Catalyst apps accept the value and keep the old one.
    if (!accepted || !(await turn.until(async () => (await this.read()) !== before, WRITE_SHOWS_MS))) return false;
    await turn.send('selectText', { node, start: -1, end: -1 });
    return true;
  }

  /** Writes the text, and goes on from where a pause or an earlier try left it. Any other refusal puts the old text back. */
  async write(text: string, by: 'keys' | 'any means' = 'any means'): Promise<void> {
    const { old, range, item } = this;
    const replaced = old?.slice(range.start, range.end) ?? null;
    const whole = old !== null && replaced === old;
    const hears = !isWeb(this.node) && !isQt(this.node);
    const direct = by !== 'keys' && whole && item.role === 'textfield' && hears && !this.suggests;
    for (let held = await this.written(); ; held = await this.written()) {
      const begun = held !== replaced;
      if (begun && (held === null || !text.startsWith(held)))
        throw await this.#left('stale', `The ${nameOf(item)} changed during the pause, and is left as it is.`);
      try {
        if (direct && (await this.#setValue(text))) return;
        return await this.#type(text, held, begun ? held?.length : 0);
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        // The click that takes the focus away can be noticed before the pause that it causes.
        if (!(error instanceof Interrupted || (await this.#turn.wasPaused())))
          await this.fail(error.message, error.refusal);
        if (old === null || !(await Keyboard.onElement(this.#turn, this.node.handle)))
          throw await this.#left('stale', error.message);
      }
    }
  }

  /** Waits for the text to pass a test, and gives the last text read. Nothing is ever typed again for being late. */
  async shows(test: (text: string) => boolean): Promise<{ ok: boolean; text: string | null }> {
    let text = await this.read();
    for (;;) {
      if (text === null || test(text)) return { ok: text !== null, text };
      const last = text;
      const next = await this.#turn.until(async () => {
        const now = await this.read();
        return now !== last && { now };
      });
      if (!next) return { ok: false, text };
      text = next.now;
      if (text !== null && text.length <= last.length && !test(text) && text.length > 0) return this.#last(test);
    }
  }

  /** Text that changes without growing is not keys still arriving, so it gets one more wait and no further. */
  async #last(test: (text: string) => boolean): Promise<{ ok: boolean; text: string | null }> {
    const ok = await this.#turn.until(async () => test((await this.read()) ?? ''));
    return { ok: ok ?? false, text: await this.read() };
  }

  /** Puts the old text back, in this element and no other. */
  async #restore(old: string): Promise<void> {
    const { node, range } = this;
    const turn = this.#turn;
    const replaced = old.slice(range.start, range.end);
    // Writing all of a document through the tree would lose the styles of what was kept.
    if (!isWeb(node) && (!isProse(this.item) || replaced === old) && (await this.#setValue(old))) return;
    // The user may have gone to another window on purpose, and it is not taken from them.
    if ((await turn.ask('focused', {})).window !== turn.window.id) return;
    if (replaced.length > MAX_VALUE_LENGTH || (isWeb(node) && replaced.includes('\t'))) return;
    if (!(await Keyboard.onElement(turn, node.handle))) return;
    const held = await this.written();
    if (held === null && isProse(this.item)) return;
    // A field that formats its text moves what was to be kept, and is written anew.
    if (held === null) this.range = { start: 0, end: Infinity };
    const [first = '', ...lines] = (held === null ? old : replaced).split('\n');
    await this.#type(first, held);
    for (const line of lines) {
      // Return alone could send a message.
      await this.keyboard.press(isWeb(node) ? 'Shift+Enter' : 'Enter');
      await this.keyboard.type(line);
    }
    await this.shows((text) => saysTheSame(text, old));
  }

  /** A refusal that says what has become of the text. */
  async #left(refusal: Refused['refusal'], problem: string): Promise<Refused> {
    const now = await this.read();
    if (now === null || this.old === null)
      return new Refused(refusal, `${problem} Its text cannot be read back.`, true);
    if (now === this.old) return new Refused(refusal, `${problem} Its text is as it was.`);
    const [has, had] = differing(now, this.old);
    const left = had === '' ? `${quoted(has)} is left in it` : `It has ${quoted(has)} where it had ${quoted(had)}`;
    return new Refused(refusal, `${problem} ${left}.`, true);
  }

  async fail(problem: string, refusal: Refused['refusal'] = 'failed'): Promise<never> {
    if (this.old !== null && (await this.read()) !== this.old) {
      await this.#restore(this.old).catch((error: unknown) => {
        // What stopped the restoring is told by what is left.
        if (!(error instanceof Refused)) throw error;
      });
    }
    throw await this.#left(refusal, problem);
  }

  /** For what follows the writing: a refusal puts the old text back, unless the user has had the desktop. */
  async orRestore<T>(work: () => Promise<T>): Promise<T> {
    return work().catch(async (error: unknown) => {
      if (!(error instanceof Refused)) throw error;
      if (error instanceof Interrupted) throw await this.#left(error.refusal, error.message);
      return this.fail(error.message, error.refusal);
    });
  }

  /** Leaves the field and comes back, which is when most apps take a value. Return could submit the form. */
  async commit(): Promise<void> {
    const turn = this.#turn;
    const { handle } = this.node;
    const caret = await selectionOf(turn, handle);
    const page = isWeb(this.node) ? await pageOf(turn, this.node) : undefined;
    const left = page && (await turn.send('focus', { node: page.handle })).accepted;
    if (!left) await this.keyboard.press('Tab');
    await turn.until(async () => !(await this.keyboard.holds()), WRITE_SHOWS_MS);
    if (!(await turn.node(handle)) || !(await Keyboard.onElement(turn, handle))) return;
    // Coming back can select all of the text, which the next key would replace.
    if (caret) await turn.send('selectText', { node: handle, start: caret.end, end: caret.end });
  }
}
