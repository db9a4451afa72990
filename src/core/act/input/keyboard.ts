/** The only sender of keys. Each send checks where the focus is, and that it is not in a secret field. */
import type { Item } from '../../perceive/snapshot.ts';
import { MASK } from '../../secrets/mask.ts';
import { type Chord, parseChord, writes } from '../chord.ts';
import { isSecretNode, secretRefusal, showsSecretField } from '../guard/secret-fields.ts';
import { is, isSecret } from '../items.ts';
import { nameOf, Refused } from '../refused.ts';
import type { Turn } from '../turn.ts';
import { ancestor, isInShape, isWeb } from './elements.ts';
import { click } from './pointer.ts';
import { hasKeyboard, raise } from './windows.ts';

/** Characters between two checks of the focus: the most that can go astray. */
const CHUNK = 8;
/** How long to wait for a chunk to show in its field, or for a field to take the focus, before going on another way. */
const ECHO_MS = 1000;
/** The focus can sit this far inside an item: a combo box's entry, a date's month. */
const INNER_LEVELS = 4;

const graphemes = new Intl.Segmenter();

export class Keyboard {
  readonly #turn: Turn;
  /** The element that keys must reach; undefined when any in the window will do. */
  readonly #handle: string | undefined;
  /** Focused elements found to be ours, and found not to be secret. */
  readonly #inside = new Set<string>();
  readonly #open = new Set<string>();

  private constructor(turn: Turn, handle: string | undefined) {
    this.#turn = turn;
    this.#handle = handle;
  }

  /** Keys for wherever the focus is in the target window. */
  static async inWindow(turn: Turn): Promise<Keyboard> {
    if (!(await hasKeyboard(turn, (await turn.ask('focused', {})).window))) await raise(turn);
    return new Keyboard(turn, undefined);
  }

  /** Focuses an element, by its own action alone; null if it does not take the focus. */
  static async onElement(turn: Turn, handle: string): Promise<Keyboard | null> {
    await Keyboard.inWindow(turn);
    const keyboard = new Keyboard(turn, handle);
    if (await keyboard.holds()) return keyboard;
    const { accepted } = await turn.send('focus', { node: handle });
    return accepted && (await turn.until(() => keyboard.holds(), ECHO_MS)) ? keyboard : null;
  }

  /** Focuses an item, with a click if nothing else does it. */
  static async on(turn: Turn, item: Item): Promise<Keyboard> {
    if (!is(item, 'focused') && (await isInShape(turn, await turn.node(item.handle)))) {
      await click(turn, item);
      await turn.look();
    }
    const direct = item.handle === undefined ? null : await Keyboard.onElement(turn, item.handle);
    if (direct) return direct;
    await click(turn, item);
    const loose = await Keyboard.inWindow(turn);
    if (item.handle === undefined || item.role === 'canvas') return loose;
    const keyboard = new Keyboard(turn, item.handle);
    // A field that is made of parts can keep the focus in one that the tree leaves out.
    const own = await turn.node(item.handle);
    const isRowOfList = own?.states.includes('selectable') && !isWeb(own);
    const isSilent = isRowOfList || own?.states.includes('focusable') === false;
    const nowhere = async () => isSilent && (await turn.ask('focused', {})).node === null;
    const found = await turn.until(async () => ((await keyboard.holds()) && keyboard) || ((await nowhere()) && loose));
    if (found) return found;
    throw new Refused('focus', `The ${nameOf(item)} did not take the focus, so no key was sent.`);
  }

  /** Whether keys would reach their element now. */
  async holds(): Promise<boolean> {
    const { window, node } = await this.#turn.ask('focused', {});
    return (await hasKeyboard(this.#turn, window)) && this.#owns(node);
  }

  async press(chord: Chord | string): Promise<void> {
    const parsed = typeof chord === 'string' ? parseChord(chord, this.#turn.parts.desktop.platform) : chord;
    await this.#turn.send('chord', parsed, () => this.#check(writes(parsed)));
  }

  /** With `read`, each chunk is seen to arrive before the next, so that the checks cannot run ahead of a slow app. */
  async type(text: string, read?: () => Promise<string | null>): Promise<void> {
    if (text.includes(MASK)) throw secretRefusal('That value is a secret from the goal');
    const turn = this.#turn;
    // A full field can pass the focus on by itself, and the next one may be the secret.
    const size = showsSecretField(turn.snapshot) ? 1 : CHUNK;
    const characters = Array.from(graphemes.segment(text), ({ segment }) => segment);
    let shown = characters.length > size ? await read?.() : null;
    for (let at = 0; at < characters.length; at += size) {
      const chunk = characters.slice(at, at + size).join('');
      await turn.send('typeText', { text: chunk }, () => this.#check(true));
      if (read && typeof shown === 'string' && at + size < characters.length)
        shown = await this.#echo(chunk, shown, read);
    }
  }

  /** The text once all of the chunk is in it. Null if it does not change at all, when waiting again is no use. */
  async #echo(chunk: string, before: string, read: () => Promise<string | null>): Promise<string | null> {
    let now: string | null = before;
    await this.#turn.until(async () => {
      now = await read();
      return now === null || (now !== before && (now.endsWith(chunk) || now.length >= before.length + chunk.length));
    }, ECHO_MS);
    return now === before ? null : now;
  }

  async #owns(node: string | null): Promise<boolean> {
    const handle = this.#handle;
    if (handle === undefined || node === handle || (node !== null && this.#inside.has(node))) return true;
    const focused = await this.#turn.node(node);
    if (focused && (await ancestor(this.#turn, focused, INNER_LEVELS, (above) => above.handle === handle))) {
      this.#inside.add(focused.handle);
      return true;
    }
    // A list of suggestions reports its highlighted row as focused, while the keys still go to the field.
    if (focused?.states.includes('editable')) return false;
    return (await this.#turn.node(handle))?.states.includes('focused') ?? false;
  }

  async #check(writing: boolean): Promise<void> {
    const turn = this.#turn;
    const { window, node } = await turn.ask('focused', {});
    if (!(await hasKeyboard(turn, window)))
      throw new Refused('focus', 'Another window took the focus, so the keys were held back.');
    if (writing && node !== null && !this.#open.has(node)) {
      const raw = await turn.node(node);
      const known = turn.snapshot.items.some((item) => item.handle === node && isSecret(item));
      if (known || (raw && isSecretNode(raw))) throw secretRefusal();
      this.#open.add(node);
    }
    if (!(await this.#owns(node)))
      throw new Refused('focus', 'The focus moved to another element, so the keys were held back.');
  }
}
