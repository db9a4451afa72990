/** The words that an element gives for itself. */
import { onlyOnLinux } from '../../../../native/attributes.ts';
import vocabulary from '../../../../resources/perceive/words.json' with { type: 'json' };
import { standardLabel } from '../tree/kinds.ts';
import { attribute, descendants, type Element } from '../tree/outline.ts';
import { shorten, tidy, wordsOfIdentifier } from '../words.ts';

const STYLING = new Set(vocabulary.styling);
/** Past this, a class list is styling and says nothing. */
const MOST_MARKUP_WORDS = 6;
const LONGEST_HINT = 120;
/** Chromium's stand-in name for a picture that has none. */
const NO_NAME = /^(Unlabel+ed image|To get missing image descriptions)/;

/** Chromium adds this to a tab's name, and it changes by itself. */
const MEMORY_USE = / - (High m|M)emory usage - .*$/;
/** Qt's tooltips may be markup, and many end in their keys. */
const ADORNMENT = /<\/?[a-z][^<>]*>| [[(](?:Ctrl|Alt|Shift|F\d)[^\])]*[\])]$/g;
const SHAPE_TAGS = /^(circle|rect|polygon|ellipse)$/;

/** On macOS, web and Electron elements carry their label as the description. */
export function nameOf({ node }: Element): string {
  const name = tidy(node.name) || (node.role.startsWith('AX') ? tidy(node.description) : '') || standardLabel(node);
  return NO_NAME.test(name) ? '' : name.replace(MEMORY_USE, '');
}

/** A static text's characters, with the spaces at its ends, which say how it joins its neighbours. */
export function rawTextOf({ node }: Element): string {
  if (node.role === 'AXGenericElement' && node.value) return `${node.name} ${node.value}`;
  return node.role.startsWith('AX') ? node.value || node.name : node.name || node.value || '';
}

/** The text that is written in an element, its descendants included. */
export function contentOf(element: Element): string {
  // Chromium gives bold words as a nameless text around them.
  const isLeaf =
    element.kind === 'text' ? rawTextOf(element) !== '' || !element.web : element.kind === 'label' && !element.web;
  if (isLeaf) return tidy(rawTextOf(element));
  if (element.kind === 'password' || element.kind === 'decoration') return '';
  if (element.kind === 'image') return tidy(element.node.value) || nameOf(element);
  // A dropdown's list is not what it shows, nor is a hidden part. An icon speaks only where no text does.
  const hidden = ({ seen, node }: Element) =>
    !element.web && (node.bounds?.width === 0 || (element.seen !== null && !seen));
  const parts = element.children.filter((part) => part.kind !== 'menu' && part.kind !== 'popup' && !hidden(part));
  const read = (icons: boolean) =>
    tidy(
      parts
        .filter(({ kind }) => (kind === 'image') === icons)
        .map(contentOf)
        .join(' '),
    );
  const inside = read(false) || read(true);
  if (inside || (element.web && element.children.length > 0)) return inside;
  // What is typed in a field may be a secret, and is the field's own value in any case.
  const typed = element.web && element.node.states.includes('editable');
  return typed ? '' : tidy(element.node.value) || nameOf(element);
}

export function markupWords(element: Element): string[] {
  const { src: source = '', id, class: classes } = element.node.attributes ?? {};
  const tag = onlyOnLinux(element.node, 'tag');
  if (!source && !id && !classes && !SHAPE_TAGS.test(tag)) return [];
  const file = source.startsWith('data:')
    ? ''
    : (source
        .replace(/[?#].*/, '')
        .split('/')
        .at(-1) ?? '');
  const shape = SHAPE_TAGS.exec(tag)?.[0] ?? '';
  const identifiers = [file, shape, id ?? '', classes ?? ''];
  // Utility classes (`px-4`, `hover:bg-red`) and generated ones (`css-1x9f3a`) are not words.
  const worded = identifiers
    .flatMap((text) => text.split(/\s+/))
    .filter((name) => name !== '' && !/[:[]|\d[a-z]+\d|^[a-z]{1,3}-\d/i.test(name));
  return worded.flatMap(wordsOfIdentifier).filter((word) => word.length > 1);
}

/** Placeholder and tooltip; and for what has no words of its own, those in its and its icon's class, id and file name. */
export function hintsOf(element: Element, label: string): string[] {
  const hints = [attribute(element, 'placeholder'), element.node.description?.replace(ADORNMENT, ' ')].map(tidy);
  if (!/\p{L}{2}/u.test(label)) {
    const words = [element, ...descendants(element).slice(0, 3)].flatMap(markupWords);
    hints.push([...new Set(words.filter((word) => !STYLING.has(word)))].slice(0, MOST_MARKUP_WORDS).join(' '));
  }
  return [...new Set(hints)]
    .filter((hint) => hint !== '' && hint !== label && !NO_NAME.test(hint))
    .map((hint) => shorten(hint, LONGEST_HINT));
}
