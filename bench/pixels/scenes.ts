/** Pages made from a seed, in varied fonts, sizes and themes. A label that does not fit the screen is hidden. */

const FONTS = ['Inter', 'DejaVu Sans', 'Liberation Sans', 'Nimbus Sans', 'Noto Sans CJK SC', 'DejaVu Serif', 'P052'];
const SIZES = [11, 12, 13, 14, 15, 16, 18];
const THEMES = [
  { page: '#fff', text: '#111', dim: '#70757a', line: '#c4c7c5', panel: '#f1f3f4', link: '#1a0dab' },
  { page: '#1e1e1e', text: '#ddd', dim: '#8b8b8b', line: '#4a4a4a', panel: '#2d2d30', link: '#6cb6ff' },
  { page: '#fdf6e3', text: '#586e75', dim: '#839496', line: '#d3cbb7', panel: '#eee8d5', link: '#268bd2' },
  { page: '#0f172a', text: '#f1f5f9', dim: '#94a3b8', line: '#334155', panel: '#1e293b', link: '#38bdf8' },
  { page: '#f6f5f4', text: '#2e3436', dim: '#777', line: '#cdc7c2', panel: '#fff', link: '#1b6acb' },
];
const ACCENTS = ['#1a73e8', '#d93025', '#188038', '#7c3aed', '#c2410c', '#444'];
const list = (text: string) => text.split('|');
const COMMANDS = list(
  'Save|Cancel|OK|Apply|Delete|Sign in|Add to cart|Next|Back|Export as PDF|Share|Rename|Open recent|Print|Undo|Help|File|Edit|View|Tools|Window|Go|No|Yes|Retry|Upload photo|Log out|Join|Copy link|Archive|Filter|Quit|Play all|New folder|Skip|Buy now',
);
const NOUNS = list(
  'Inbox|Drafts|Settings|Billing address|Full name|Email|Postal code|Quantity|Privacy|Notifications|Downloads|Keyboard layout|Time zone|Dark mode|Wi-Fi|Storage|Projects|Library|Company|Phone number|Remember me|Weekly digest|Language|Zoom level|Accounts|Backups',
);
const WORDS = list(
  'the|a|of|your|and|to|in|is|was|order|parcel|will|arrive|before|Friday|meeting|quarterly|report|shows|growth|we|received|payment|thanks|for|joining|please|review|changes|every|member|may|export|London|42|2026|garden|yellow|bridge|quickly|under|it|I|invoice,|today.|(optional)',
);
const NAMES = list('Ada Moreno|Liam Okafor|Priya Nair|Tom Becker|Yuki Sato|Jo Quinn|Ines Silva|Will Zhang');
const SHELL = list(
  '$ ls -la /var/log|$ git status --short|total 148|make: Nothing to be done|$ cat notes.txt|Connection closed by peer|error: file not found|$ npm run build|12 passed, 0 failed|$ cd projects/site|Reading package lists... Done',
);
const CHINESE = list('保存|取消|打开文件|设置|搜索|新建文件夹|删除|确定|用户名|下一步|帮助|发送邮件|我的订单|退出登录');
const KOREAN = list('저장|취소|파일 열기|설정|검색|새 폴더|삭제|확인|사용자 이름|다음 단계|도움말|메일 보내기|로그인');
const ICONS = list(
  'M3 11l9-8 9 8v10h-6v-6H9v6H3z|M4 10a6 6 0 1012 0 6 6 0 10-12 0M15 15l6 6|M3 6h18M3 12h18M3 18h18|M3 5h18v14H3zM3 6l9 7 9-7|M12 3l3 6 6 1-4 5 1 6-6-3-6 3 1-6-4-5 6-1z|M4 7h16M9 7V3h6v4M6 7l1 14h10l1-14|M12 3v12M7 10l5 5 5-5M4 20h16|M3 12a9 9 0 1018 0 9 9 0 10-18 0M12 7v5l4 2|M3 5h7l2 3h9v12H3z|M5 17h14l-2-3V9a5 5 0 00-10 0v5zM10 21h4|M4 20l1-5L17 3l4 4L9 19z|M8 7a4 4 0 108 0 4 4 0 10-8 0M4 21c0-8 16-8 16 0',
);

export type Script = 'latin' | 'zh-Hans' | 'ko';

/** Mulberry32. */
function randomFrom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

export function scene(seed: number, script: Script = 'latin'): string {
  const random = randomFrom(seed);
  const between = (low: number, high: number) => low + Math.floor(random() * (high - low + 1));
  const pick = <T>(from: T[]) => from[between(0, from.length - 1)] as T;
  const times = (count: number, make: () => string) => Array.from({ length: count }, make).join('');
  const foreign = { latin: null, 'zh-Hans': CHINESE, ko: KOREAN }[script];
  const label = (from: string[]) => `<t>${pick(foreign && random() < 0.6 ? foreign : from)}</t>`;
  const sentence = () => `<t>${Array.from({ length: between(3, 7) }, () => pick(WORDS)).join(' ')}</t>`;
  const theme = pick(THEMES);
  const size = Math.max(pick(SIZES), foreign ? 13 : 0);
  const side = size + between(2, 6);
  const icon = () => `<svg width=${side} height=${side} viewBox="0 0 24 24"><path d="${pick(ICONS)}"/></svg>`;
  const button = () => {
    const look =
      random() < 0.5 ? `background:${pick(ACCENTS)};color:#fff;border:0;font-weight:${pick([400, 600])}` : '';
    return `<button style="${look}">${label(COMMANDS)}</button>`;
  };
  const date = () => `2026-${String(between(1, 12)).padStart(2, '0')}-${between(10, 28)}`;
  const cells = () => [pick(NAMES), date(), `$${between(1, 999)}.${between(10, 99)}`, between(0, 120)];
  const keys = list('7|8|9|÷|4|5|6|×|1|2|3|−|0|.|=|+|C|%|(|)');
  const blocks = [
    `<div class=row style="gap:${size + between(2, 10)}px">${times(5, () => label(COMMANDS))}</div>`,
    `<div class=row style="gap:${between(2, 10)}px">${times(3, button)}</div>`,
    `<div class=row style="gap:14px">${times(7, icon)}</div>`,
    `<div>${times(4, () => `<div class=row style="margin:5px 0">${icon()}${label(NOUNS)}</div>`)}</div>`,
    `<div><div style="font:700 ${between(20, 34)}px var(--font)">${label(NOUNS)}</div>${times(5, () => `<div>${sentence()}</div>`)}</div>`,
    `<table>${times(
      5,
      () =>
        `<tr>${cells()
          .map((cell) => `<td><t>${cell}</t>`)
          .join('')}`,
    )}</table>`,
    `<div class=keys>${keys.map((key) => `<button><t>${key}</t></button>`).join('')}</div>`,
    `<div>${times(2, () => `<div>${label(NOUNS)}</div><div class=field>${random() < 0.5 ? label(NAMES) : ''}</div>`)}</div>`,
    `<div>${times(3, () => `<div class=row><input type=${pick(['checkbox', 'radio'])} ${pick(['', 'checked'])}>${label(NOUNS)}</div>`)}</div>`,
    `<div class=row style="gap:${between(8, 16)}px">${times(3, () => `<a href=#>${label(NOUNS)}</a>`)}</div>`,
    `<pre>${times(5, () => `<t>${pick(SHELL)}</t>\n`)}</pre>`,
    `<div>${times(2, () => `<div><b>${label(NAMES)}</b></div><div style="color:${theme.dim}">${sentence()}</div>`)}</div>`,
  ];
  const shuffled = blocks.map((html) => ({ html, order: random() })).sort((a, b) => a.order - b.order);
  const font = `'${pick(FONTS)}', 'Noto Sans CJK ${script === 'ko' ? 'KR' : 'SC'}'`;
  return `<style>
:root { --font: ${font} }
body { margin: 16px; display: flex; flex-wrap: wrap; gap: 22px 44px; align-items: start; white-space: nowrap;
  font: ${size}px/${pick([1.2, 1.35, 1.5])} var(--font); background: ${theme.page}; color: ${theme.text} }
.row { display: flex; align-items: center; gap: ${between(5, 9)}px }
svg { fill: none; stroke: currentColor; stroke-width: 2; stroke-linejoin: round }
a { color: ${theme.link} }
button, .field { font: inherit; color: inherit; background: ${theme.panel}; border: 1px solid ${theme.line};
  border-radius: ${pick([0, 4, 6, 16])}px; padding: ${between(3, 8)}px ${between(8, 16)}px }
.field { width: 180px; height: 1.4em; margin: 3px 0 8px }
.keys { display: grid; grid-template-columns: repeat(4, ${size * 3}px); gap: ${between(1, 6)}px }
.keys button { padding: ${between(4, 10)}px 0 }
table { border-collapse: collapse }
td { border: 1px solid ${theme.line}; padding: ${between(1, 5)}px ${between(3, 10)}px }
pre { margin: 0; padding: 6px; background: #000; color: ${pick(['#ccc', '#3f3'])};
  font: ${size}px/1.2 '${pick(['DejaVu Sans Mono', 'Noto Sans Mono CJK SC'])}' }
</style>${shuffled.map(({ html }) => html).join('')}`;
}
