import type { WindowInfo } from '../../../../native/protocol.ts';
import vocabulary from '../../../../resources/perceive/words.json' with { type: 'json' };
import { area } from '../../geometry.ts';
import type { Reach } from '../snapshot.ts';
import { isTerminal } from '../target/naming.ts';
import { attribute, has, type Outline, outlineOf } from '../tree/outline.ts';
import type { RawTree } from '../tree/raw-tree.ts';
import { collect } from './collect.ts';
import { markCovered } from './cover.ts';
import type { TreeDraft } from './draft.ts';
import { applyLabels } from './labels.ts';
import { attachRows } from './rows.ts';
import { markSecrets } from './secrets.ts';
import { attachSections } from './sections.ts';
import { attachSelections } from './selections.ts';
import { headSheet } from './sheets.ts';
import { promoteHeaders, promoteTiles } from './tables.ts';

const STOP_LOADING = new Set(vocabulary.stopLoading);

/** All that a tree says of a window. */
export interface Described {
  outline: Outline;
  drafts: TreeDraft[];
  url: string | null;
  loading: boolean;
}

export function describeTree(tree: RawTree, window: WindowInfo, reach: Reach): Described {
  const outline = outlineOf(tree);
  promoteHeaders(outline);
  promoteTiles(outline);
  // macOS has no role for a terminal's screen, and calls it a text area that cannot be edited.
  if (window.kind === 'normal' && isTerminal(window))
    for (const element of outline.elements) if (element.node.role === 'AXTextArea') element.kind = 'terminal';
  const drafts = applyLabels(collect(outline, window.bounds, reach), outline);
  attachSections(drafts, markCovered(drafts, outline));
  markSecrets(drafts);
  attachSelections(drafts, outline);
  attachRows(drafts);
  headSheet(drafts);

  const pages = outline.elements.filter(({ kind, seen }) => kind === 'document' && seen);
  const [page] = pages.sort((a, b) => (b.seen ? area(b.seen) : 0) - (a.seen ? area(a.seen) : 0));
  // Until the server answers, the old page stays and is not busy. Only the browser's own button tells. Other programs
  // have a Stop too, which is there all the time.
  const stops = (name = '') => STOP_LOADING.has(name) && (page !== undefined || name !== 'Stop');
  const fetching = outline.elements.some(
    ({ kind, web, seen, node }) =>
      kind === 'button' &&
      !web &&
      seen &&
      !node.states.includes('disabled') &&
      (stops(node.name) || stops(node.description)),
  );
  return {
    outline,
    drafts,
    url: (page && attribute(page, 'url')) || null,
    loading: fetching || (page !== undefined && has(page, 'busy')),
  };
}
