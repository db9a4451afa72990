/** A field that the tree knows, while it has the focus. */
import type { RawNode } from '../../../../native/protocol.ts';
import type { Item } from '../../perceive/snapshot.ts';
import { isSecretNode, secretRefusal } from '../guard/secret-fields.ts';
import { ancestor, isWeb } from '../input/elements.ts';
import { Keyboard } from '../input/keyboard.ts';
import { Interrupted, nameOf, Refused } from '../refused.ts';
import type { Turn } from '../turn.ts';
import { loosely, textOf } from './read-back.ts';

/** Deeper than any page nests a field. */
const PAGE_DEPTH = 40;
/** A value written through the tree shows at once or never. */
const WRITE_SHOWS_MS = 300;

export class Field {
  readonly item: Item;
  readonly node: RawNode;
  readonly keyboard: Keyboard;
  /** Its text before the move; null when it cannot be read. */
  readonly old: string | null;
  readonly #turn: Turn;

  private constructor(turn: Turn, item: Item, node: RawNode, keyboard: Keyboard, old: string | null) {
    this.#turn = turn;
    this.item = item;
    this.node = node;
    this.keyboard = keyboard;
    this.old = old;
  }

  static async focus(turn: Turn, item: Item): Promise<Field> {
    const nodes = await turn.nodes(item.handle, item.role === 'combobox');
    // A toolkit's combo box keeps its text in an entry inside it.
    const node = nodes.find(({ states }) => states.includes('editable')) ?? nodes[0];
    if (!node) throw new Refused('stale', `The ${nameOf(item)} is no longer on the screen: observe again.`);
    if (isSecretNode(node)) throw secretRefusal();
    const keyboard = await Keyboard.on(turn, { ...item, handle: node.handle });
    return new Field(turn, item, node, keyboard, await textOf(turn, node.handle));
  }

  readonly read = (): Promise<string | null> => textOf(this.#turn, this.node.handle);

  /** Whether typing brings up suggestions, which leaving the field would close. */
  get suggests(): boolean {
    const { attributes = {}, states } = this.node;
    const marked = /autocomplete|typeahead|suggest|\b(list|both)\b/i.test(
      `${attributes.class} ${attributes.autocomplete}`,
    );
    return marked || this.item.role === 'combobox' || states.includes('haspopup');
  }

  /** Replaces the text with real keys. */
  async retype(text: string): Promise<void> {
    if ((await this.read()) !== '') {
      await this.keyboard.press('Mod+a');
      if (text === '') await this.keyboard.press('Backspace');
    }
    await this.keyboard.type(text, this.read);
  }

  /** Replaces the text, through the tree where that works: no key can go astray, and nothing completes the word. */
  async replace(text: string): Promise<void> {
    const turn = this.#turn;
    if (!isWeb(this.node) && this.item.role === 'textfield' && this.old !== null && !this.suggests) {
      const { accepted } = await turn.send('setValue', { node: this.node.handle, value: text });
      // Electron and Catalyst apps accept the value and keep the old one.
      if (accepted && (await turn.until(async () => (await this.read()) !== this.old, WRITE_SHOWS_MS))) {
        await turn.send('selectText', { node: this.node.handle, start: -1, end: -1 });
        return;
      }
    }
    await this.retype(text);
  }

  async append(text: string): Promise<void> {
    const { accepted } = await this.#turn.send('selectText', { node: this.node.handle, start: -1, end: -1 });
    const end = this.#turn.parts.desktop.platform === 'darwin' ? 'Meta+ArrowDown' : 'Control+End';
    if (!accepted || isWeb(this.node)) await this.keyboard.press(end);
    await this.keyboard.type(text, this.read);
  }

  /** Writes the text, and after a pause goes on from where it had got to. Any other refusal puts the old text back. */
  async write(text: string, mode: 'replace' | 'append'): Promise<void> {
    const begin = () => (mode === 'append' ? this.append(text) : this.replace(text));
    for (let next = begin; ; ) {
      try {
        return await next();
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        // The click that takes the focus away can be noticed before the pause that it causes.
        if (!(error instanceof Interrupted || (await this.#turn.wasPaused())))
          await this.fail(error.message, error.refusal);
      }
      const now = (await Keyboard.onElement(this.#turn, this.node.handle)) ? await this.read() : null;
      const kept = mode === 'append' ? (this.old ?? '') : '';
      if (now !== null && now === this.old) next = begin;
      else if (now?.startsWith(kept) && (kept + text).startsWith(now)) {
        next = () => this.append((kept + text).slice(now.length));
      } else throw new Refused('stale', `The ${nameOf(this.item)} changed during the pause, and is left as it is.`);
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

  /** Puts the old text back, in this element and no other. False if that could not be done. */
  async restore(): Promise<boolean> {
    const { old, node } = this;
    const turn = this.#turn;
    const now = await this.read();
    if (old === null || now === null || now === old) return now === old;
    const document = this.item.role === 'textarea';
    if (!document && !isWeb(node) && (await turn.send('setValue', { node: node.handle, value: old })).accepted) {
      return (await this.shows((text) => text === old)).ok;
    }
    // The user may have gone to another window on purpose, and it is not taken from them.
    if ((await turn.ask('focused', {})).window !== turn.window.id) return false;
    const keyboard = await Keyboard.onElement(turn, node.handle);
    if (!keyboard) return false;
    if (document && old !== '' && now.startsWith(old)) {
      const start = turn.parts.desktop.platform === 'darwin' ? old.length : [...old].length;
      if (!(await turn.send('selectText', { node: node.handle, start, end: -1 })).accepted) return false;
      await keyboard.press('Backspace');
    } else if (/[\n\t]/.test(old)) return false;
    else await this.retype(old);
    return (await this.shows((text) => loosely(text) === loosely(old))).ok;
  }

  async fail(problem: string, refusal: Refused['refusal'] = 'failed'): Promise<never> {
    const restored = await this.restore();
    throw new Refused(refusal, `${problem} ${restored ? 'Its text is as it was.' : 'Its text could not be put back.'}`);
  }

  /** Leaves the field and comes back, which is when most apps take a value. Return could submit the form. */
  async commit(): Promise<void> {
    const turn = this.#turn;
    const page = isWeb(this.node)
      ? await ancestor(turn, this.node, PAGE_DEPTH, ({ role }) => /^document|^AXWebArea$/.test(role))
      : undefined;
    const left = page && (await turn.send('focus', { node: page.handle })).accepted;
    if (!left) await this.keyboard.press('Tab');
    await turn.until(async () => !(await this.keyboard.holds()), WRITE_SHOWS_MS);
    if (await turn.node(this.node.handle)) await Keyboard.onElement(turn, this.node.handle);
  }
}
