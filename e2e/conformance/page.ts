/** A page that has every attribute that both helpers give, but for a cell's place. */
import type { SharedAttribute } from '../../native/attributes.ts';

export const PAGE_TITLE = /Every attribute/;

export const SENTENCE = 'Fresh 🥖 every morning';

const PICTURE = 'data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==';

export const PAGE = `<title>Every attribute</title>
<h2>Loaves</h2>
<a href="https://bakery.example/hours">Hours</a>
<img alt="Crust" src="${PICTURE}" width="40" height="40">
<input aria-label="Town" id="town" class="wide" placeholder="Leeds" aria-autocomplete="list">
<button aria-keyshortcuts="Alt+O">Order</button>
<input type="range" aria-label="Size" aria-valuetext="Medium">
<div role="listbox" aria-label="Flour"><div role="option">Rye</div></div>
<p><span>${SENTENCE}</span></p>`;

/** For each attribute, the name of a node that has it, and its value there. */
export const ON_THE_PAGE: Record<Exclude<SharedAttribute, 'row' | 'column'>, [name: string, value: string]> = {
  placeholder: ['Town', 'Leeds'],
  url: ['Hours', 'https://bakery.example/hours'],
  src: ['Crust', PICTURE],
  id: ['Town', 'town'],
  class: ['Town', 'wide'],
  autocomplete: ['Town', 'list'],
  'aria-role': ['Rye', 'option'],
  shortcut: ['Order', 'Alt+O'],
  level: ['Loaves', '2'],
  'value-text': ['Size', 'Medium'],
};
