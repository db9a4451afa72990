import type { Item } from '../../perceive/snapshot.ts';
import { Keyboard } from '../input/keyboard.ts';
import { isParagraph, selectionOf, textOf } from '../input/text.ts';
import { is, isProse } from '../items.ts';
import { quoted, Refused } from '../refused.ts';
import type { Outcome, Turn } from '../turn.ts';
import type { Placing } from './field.ts';
import { fill } from './fill.ts';
import { joined } from './joining.ts';

/** In a word processor each line is an element of its own, and is read back as one. */
export async function typeParagraphs(turn: Turn, first: Item, text: string, mode: Placing): Promise<Outcome> {
  const keyboard = await Keyboard.inWindow(turn);
  const current = async () => {
    const node = await turn.node((await turn.ask('focused', {})).node);
    return node && { node, caret: await selectionOf(turn, node.handle) };
  };
  let item = first;
  /** Presses a key that joins or splits paragraphs, and goes on in the one that then has the caret. */
  const press = async (key: string) => {
    const was = JSON.stringify(await current());
    await keyboard.press(key);
    const now = await turn.until(async () => {
      const now = await current();
      const landed = now?.caret && now.caret.end === (key === 'Enter' ? 0 : now.caret.start);
      return landed && isParagraph(now.node) && JSON.stringify(now) !== was && now;
    });
    if (!now) throw new Refused('failed', `The document did not take ${key}.`);
    item = { ...item, handle: now.node.handle, states: ['focused', 'editable'] };
  };
  const spans = turn.snapshot.items.some((other) => other.selection && isProse(other) && other.id !== item.id);
  if (mode === 'caret' && spans && is(item, 'focused')) await press('Backspace');
  const old = text.includes('\n') && item.handle ? await textOf(turn, item.handle) : null;
  const lines = joined(old ?? '', text, mode, item).split('\n');
  for (const [at, line] of lines.entries()) {
    try {
      // Return would accept a word that the editor offers to complete. A space turns the offer down.
      if (/\p{L}$/u.test(lines[at - 1] ?? '')) for (const key of [' ', 'Backspace']) await keyboard.press(key);
      if (at > 0) await press('Enter');
      const outcome = await fill(turn, item, line, {
        mode: at > 0 ? 'caret' : mode,
        commit: false,
        exact: old !== null,
      });
      if (!outcome.verified)
        return at === lines.length - 1
          ? outcome
          : { ...outcome, reason: `${outcome.reason ?? ''} ${typedOf(at + 1, lines)}` };
    } catch (error) {
      if (at === 0 || !(error instanceof Refused)) throw error;
      throw new Refused(error.refusal, `${error.message} ${typedOf(at, lines)}`, true);
    }
  }
  return { verified: true, changes: [`typed ${quoted(text)} into the document`] };
}

const typedOf = (count: number, lines: string[]) => `${count} of the ${lines.length} lines were typed.`;
