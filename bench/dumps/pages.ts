/**
 * The controls that Farthing finds in the same HTML on macOS and on Linux, from the trees that Chromium's own tests
 * expect. Those have no frames, so each element is given a line of its own.
 */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTheWeb } from '../../e2e/mac/apps/web.ts';
import { ax, type Spec, window } from '../../e2e/mac/simulator/spec.ts';
import { type RawNode, RawState } from '../../native/protocol.ts';
import { describeTree } from '../../src/core/perceive/items/index.ts';
import { indexNodes, type RawTree } from '../../src/core/perceive/tree/raw-tree.ts';
import { filesIn, withHelper } from './replay.ts';

const [MAC, LINUX] = ['-expected-mac.txt', '-expected-auralinux.txt'];
const [WIDTH, LINE] = [900, 12];
/** Where ATK's name for a role is not AT-SPI's. */
const ATSPI_ROLES = { dateeditor: 'date editor', statusbar: 'status bar' };

interface Line {
  text: string;
  /** Which line it is, and how many it takes with its descendants. */
  at: number;
  span: number;
  children: Line[];
}

function outlineIn(file: string): Line {
  const path: Line[] = [];
  const lines = [...readFileSync(file, 'utf8').matchAll(/^(\+*)((?:AX|\[).*)$/gm)];
  for (const [at, [, pluses, text]] of lines.entries()) {
    const line = { text, at, span: 1, children: [] };
    path.splice(pluses.length / 2);
    path.at(-1)?.children.push(line);
    for (const ancestor of path) ancestor.span++;
    path.push(line);
  }
  return path[0];
}

function specOf({ text, at, span, children }: Line, top = 0): Spec {
  const pairs = [...text.matchAll(/ (AX\w+)=(?:'(.*?)'(?= AX|$)|\{len: (\d+), loc: (\d+)\}|(\S+))/g)];
  const attributes = pairs.map(([, name, quoted, length, location, bare]) => {
    const range = length && { location: Number(location), length: Number(length) };
    return [name, quoted ?? range ?? (Number.isNaN(Number(bare)) ? bare : Number(bare))];
  });
  return ax(text.split(' ')[0], Object.fromEntries(attributes), {
    box: [0, (at - top) * LINE, WIDTH, span * LINE],
    children: children.map((child) => specOf(child, at)),
  });
}

function nodesOf({ text, at, span, children }: Line, parent: string | null = null, closed = false): RawNode[] {
  const [, role, rest] = /^\[(.*?)\](.*)/.exec(text);
  const words = rest.replace(/'.*?'/g, '').split(' ');
  const states = RawState.options.filter((state) => words.includes(state));
  const ariaRole = /xml-roles:(\S+)/.exec(rest)?.[1];
  const node: RawNode = {
    handle: `${at}`,
    parent,
    children: children.map((child) => `${child.at}`),
    childCount: children.length,
    role: ATSPI_ROLES[role] ?? role,
    name: / name='(.*?)'(?= |$)/.exec(rest)?.[1] ?? '',
    states: closed ? states : [...states, 'showing'],
    bounds: closed ? null : { x: 0, y: at * LINE, width: WIDTH, height: span * LINE },
    actions: [],
    attributes: ariaRole ? { 'aria-role': ariaRole } : {},
  };
  const shut = closed || (role === 'combo box' && !states.includes('expanded'));
  return [node, ...children.flatMap((child) => nodesOf(child, node.handle, shut))];
}

/** The roles of a page's items, but for plain text. */
function rolesOf(file: string, twin: string): Promise<string[][]> {
  const page = onTheWeb(specOf(outlineIn(file)));
  const shell = { ...window('Page', [0, 0, WIDTH, page.box[3] + 100], []), children: [page] };
  const app = { name: 'Chromium', appId: 'org.example', render: () => [shell] };
  return withHelper([app], async (helper) => {
    const info = (await helper.call('windows', {})).windows.find(({ kind }) => kind === 'normal');
    const mac = await helper.call('tree', { window: info.id, scope: 'all', maxNodes: 5000, budgetMs: 30_000 });
    const trees: RawTree[] = [
      { ...mac, nodes: indexNodes(mac.nodes) },
      { roots: ['0'], nodes: indexNodes(nodesOf(outlineIn(twin))), truncated: false },
    ];
    const roles = (tree: RawTree) => describeTree(tree, info, 'view').drafts.map(({ item }) => item.role);
    return trees.map((tree) => roles(tree).filter((role) => role !== 'text'));
  });
}

function without(all: string[], taken: string[]): string[] {
  return taken.reduce((left, role) => (left.includes(role) ? left.toSpliced(left.indexOf(role), 1) : left), all);
}

export async function replayPages(folder: string): Promise<void> {
  const names = filesIn(folder, MAC)
    .map((file) => file.replace(MAC, ''))
    .filter((name) => existsSync(join(folder, name + LINUX)));
  let [items, matched, alike] = [0, 0, 0];
  console.log('| Page | Only on Linux | Only on macOS |\n|---|---|---|');
  for (const name of names) {
    const [mac, linux] = await rolesOf(join(folder, name + MAC), join(folder, name + LINUX));
    const [lacking, extra] = [without(linux, mac), without(mac, linux)];
    items += linux.length;
    matched += linux.length - lacking.length;
    if (lacking.length + extra.length === 0) alike++;
    else console.log(`| ${name} | ${lacking.join(', ')} | ${extra.join(', ')} |`);
  }
  console.log(
    `\n${matched} of Linux's ${items} items have the same role on macOS. ${alike} of ${names.length} pages agree.`,
  );
}
