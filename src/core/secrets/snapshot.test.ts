import { describe, expect, test } from 'vitest';
import { itemOf, screenOf } from '../act/screen.fixture.ts';
import type { Item, Snapshot } from '../perceive/snapshot.ts';
import { page } from '../run/play.fixture.ts';
import { CARD, cellsOf, KEYS, madeUp, newSecrets } from './keys.fixture.ts';
import { paintOverSecrets } from './picture.ts';
import { maskSnapshot } from './snapshot.ts';

const masked = (snapshot: Snapshot) => maskSnapshot(snapshot, newSecrets({ numbered: false }));
const texts = (snapshot: Snapshot) => masked(snapshot).items.map(({ value, label }) => value ?? label);
const TOKEN = madeUp(24);

/** Lines of texts, each in columns, with nothing to say that they are a table. */
function laidOut(...lines: string[][]): Snapshot {
  const items = lines.flatMap((line, y) =>
    line.map((text, x): Item => {
      const bounds = { x: 20 + 200 * x, y: 20 + 30 * y, width: 120, height: 20 };
      return { ...itemOf('text:'), id: `${x} ${y}`, label: text, bounds };
    }),
  );
  return { ...screenOf([]), items };
}

describe('what stands beside a value', () => {
  test('masks the cells under Password, in their rows too, and leaves remarks and buttons', () => {
    const rows = [
      ['Router', 'swordfish', 'Hall'],
      ['Printer', 'the quick brown fox', 'Office'],
      ['Camera', 'Not set', 'Door'],
    ];
    const { items } = masked(page([cellsOf(['Device', 'Password', 'Place'], rows, ['button:Show'])]));
    expect(items.filter(({ column }) => column === 'Password').map(({ label }) => label)).toEqual([
      '••••',
      '••••',
      'Not set',
    ]);
    expect(items.filter(({ label }) => label === 'Show').map(({ row }) => row.text)).toEqual([
      'Router | •••• | Hall',
      'Printer | •••• | Office',
      'Camera | Not set | Door',
    ]);
    expect(JSON.stringify(items)).not.toMatch(/swordfish|brown fox/);
  });

  test.each([
    ['API token', TOKEN, true],
    ['Your OpenAI API key (required)', TOKEN, true],
    ['Client secret', TOKEN, true],
    ['Token', TOKEN, true],
    ['Token', 'ETH', false],
    ['API token name', 'deploy-2031', false],
    ['Max tokens', '40960000', false],
    ['Order number', TOKEN, false],
  ])('the field %s: case %#', (label, value, secret) => {
    expect(texts(screenOf([`textfield:${label}=${value}`]))).toEqual([secret ? '••••' : value]);
  });

  test.each([
    [[['Temporary password', 'Xk7-pq2!vB']], ['Xk7-pq2!vB']],
    [[['Wi-Fi password', 'swordfish']], ['swordfish']],
    [[['Your API key'], [TOKEN], ['Keep it safe']], [TOKEN]],
    [
      [['Recovery codes'], ['a1b2-c3d4'], ['e5f6-a7b8'], ['Download']],
      ['a1b2-c3d4', 'e5f6-a7b8'],
    ],
    [
      [
        ['Site', 'Password'],
        ['Bank', 'hunter2'],
        ['Shop2', 's3cret!'],
      ],
      ['hunter2', 's3cret!'],
    ],
    [
      [
        ['Password', 'Last changed 3 months ago'],
        ['Phone', '020 7946 0958'],
      ],
      [],
    ],
    [[['Profile'], ['Password'], ['Notifications'], ['2FA']], []],
    [[['user', 'password', 'notes']], []],
    [[['Password reset', 'INC-48213']], []],
    [[['Forgot password'], ['ada2@example.org']], []],
  ])('captions %j', (lines, secrets) => {
    expect(texts(laidOut(...lines))).toEqual(lines.flat().map((text) => (secrets.includes(text) ? '••••' : text)));
  });
});

test('a secret is masked in every text of a snapshot, even cut short, and in no other item', () => {
  const base = screenOf([`textfield:API token=${TOKEN}`, 'link:Open', 'combobox:Use', 'button:Save']);
  const [field, link, choice, save] = base.items;
  const title = `${TOKEN} - Settings`;
  const snapshot = {
    ...base,
    window: title,
    url: `https://app.test/?access_token=${madeUp(20, 2)}`,
    target: { ...base.target, title },
    others: [{ ...base.target, id: 3, title: KEYS.GitLab }],
    items: [
      { ...field, selection: TOKEN.slice(3, 9) },
      { ...link, url: `https://app.test/k/${TOKEN}`, groups: [`Key ${TOKEN.slice(0, 7)}…`] },
      { ...choice, options: ['None', KEYS.npm] },
      save,
    ],
  };
  const result = masked(snapshot);
  expect(result).toMatchObject({
    window: '•••• - Settings',
    url: 'https://app.test/?access_token=••••',
    target: { title: '•••• - Settings' },
    others: [{ title: '••••' }],
    items: [
      { value: '••••', selection: '••••', masked: true },
      { url: 'https://app.test/k/••••', groups: ['Key ••••…'] },
      { options: ['None', '••••'] },
      {},
    ],
  });
  expect(result.items[3]).toBe(save);
  expect(snapshot.items[0].value).toBe(TOKEN);
});

test("neither an item's id nor its facts give a short secret away, and its id is the same in a run", () => {
  const [one, other] = ['4821', '7305'].map((pin) => page([cellsOf(['PIN'], [[pin]])]));
  expect(one.items[2].facts).toBeDefined();
  expect(masked(one)).toEqual(masked(other));
  expect(maskSnapshot(one, newSecrets()).items[2].id).toBe(masked(one).items[2].id);
});

test("a page cannot call up the run's secrets by writing a stand-in", () => {
  const secrets = newSecrets();
  secrets.maskWords(`type ${KEYS.Stripe}`);
  expect(maskSnapshot(screenOf(['text:••••secret1']), secrets).items[0].label).toBe('••••');
});

test('a picture loses secret fields and the items that hold a secret, and nothing else', () => {
  const snapshot = masked(screenOf(['text:Hello', `text:Paid with ${CARD}`, 'password:PIN [secret]', 'button:OK']));
  const [width, height] = [1600, 1200];
  const blank = { bounds: snapshot.target.bounds, width, height, pixels: new Uint8Array(width * height * 4) };
  const { pixels } = paintOverSecrets(blank, snapshot);
  const painted = snapshot.items.map(({ bounds }) => pixels[((bounds.y + 12) * width + bounds.x + 100) * 8] > 0);
  expect(painted).toEqual([false, true, true, false]);
});
