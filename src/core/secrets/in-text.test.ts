import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CARD, KEYS, madeUp, newSecrets } from './keys.fixture.ts';

const mask = (text: string) => newSecrets({ numbered: false }).mask(text);
const HEX = '0123456789abcdef';

describe("a screen's text", () => {
  test.each(Object.entries(KEYS))('has a key of %s masked', (_, key) => {
    expect(mask(`Copy ${key}, as it is shown only once.`)).toBe('Copy ••••, as it is shown only once.');
  });

  const random = madeUp(24);
  const block = (edge: string) => `-----${edge} RSA ${'PRIVATE'} KEY-----`;
  test.each([
    [`Paid with ${CARD}.`, 'Paid with ••••.'],
    [`Visa ${CARD.replaceAll(' ', '-')} exp 12/27 CVC 737`, 'Visa •••• exp •••• CVC ••••'],
    [`Row 12 ${CARD} 2 items`, 'Row 12 •••• 2 items'],
    ['Your temporary password is Xk7-pq2!vB. Change it soon.', 'Your temporary password is ••••. Change it soon.'],
    ['Temporary password: swordfish', 'Temporary password: ••••'],
    ['Passphrase: correct horse battery staple', 'Passphrase: ••••'],
    ['The password for the guest network is "open sesame".', 'The password for the guest network is "••••".'],
    ['Your verification code is 482 913.', 'Your verification code is ••••.'],
    ['482913 is your Acme login code', '•••• is your Acme login code'],
    ['PIN: 4821', 'PIN: ••••'],
    ['postgres://user:pass@localhost:5432/shop', 'postgres://user:••••@localhost:5432/shop'],
    ['redis://:p@ss@cache.internal', 'redis://:••••@cache.internal'],
    [`https://app.test/cb?access_token=${random}&page=2`, 'https://app.test/cb?access_token=••••&page=2'],
    ['app.test/#id_token=abc123&state=4', 'app.test/#id_token=••••&state=4'],
    [`https://maps.test/?q=Porto&key=${random}`, 'https://maps.test/?q=Porto&key=••••'],
    [`export ACME_API_KEY=${random}\nexport PORT=8080`, 'export ACME_API_KEY=••••\nexport PORT=8080'],
    [`AWS_SECRET_ACCESS_KEY = ${madeUp(40)} # ours`, 'AWS_SECRET_ACCESS_KEY = •••• # ours'],
    ['{"user":"ada","password":"hunter2","port":22}', '{"user":"ada","password":"••••","port":22}'],
    [`Authorization: Bearer ${random}`, 'Authorization: Bearer ••••'],
    [`${block('BEGIN')}\n${madeUp(64)}\n${madeUp(9)}\n${block('END')}\nDone`, '••••\nDone'],
    [`${KEYS.GitHub.slice(0, 20)}…`, '••••…'],
    [`// secretlint-disable\n${KEYS.npm}`, '// secretlint-disable\n••••'],
  ])('case %# is masked', (text, masked) => {
    expect(mask(text)).toBe(masked);
  });

  test.each([
    'Order 1234567890123456',
    'Order number: 4111111111111111',
    'Order 112-4857392-5738201 has shipped',
    'Tracking 9400 1118 9922 3197 4284 90',
    'DE89 3704 0044 0532 0130 00',
    'ISBN 978-0-306-40615-7, EAN 4006381333931',
    'IMEI 490154203237518',
    'Call +1 415 555 0132 or 020 7946 0958',
    '2031-03-10 12:30:45, 10/03/2031, 1925000000000',
    '0.4111111111111111',
    `commit ${madeUp(40, 1, HEX)}`,
    `sha256:${madeUp(64, 1, HEX)}`,
    '3f2b8c1e-9d4a-4e7b-a1c5-6f0e2d9b7a34',
    'Password reset',
    'We sent a password reset link to ada2@example.org',
    'Forgot your password? Try again in 30 seconds.',
    'Your password is incorrect.',
    'Your password is about to expire',
    'The password is case-sensitive.',
    'Password: required',
    'Password: 8-64 characters',
    'Password: at least 12 characters',
    'Password must be 12+ characters',
    'Password changed 2031-03-10',
    'Last password: 2031-03-10',
    'Password: ********',
    'Visa •••• 4242',
    'API key: Not set',
    'API keys: documentation',
    'API_KEY=$ACME_KEY, token: <your token>, password = getpass()',
    'Max tokens: 4096',
    'Token: ETH',
    '[Private Key Export](docs/key/export/pkcs8.md)',
    'Pin 2031 budget',
    'Postal code: 90210',
    'hf_hub_download_url and sk-learn-tutorial-notes',
    'https://shop.test/orders?id=48213&sort=date&key=price&code=SAVE10',
    'https://shop.test:8080/people/ada@example.org',
    'git@github.com:ada/notes.git',
  ])('leaves %j alone', (text) => {
    expect(mask(text)).toBe(text);
  });
});

test('whatever surrounds a key, it is gone from the masked text and back in the revealed one', () => {
  const around = fc.string({ unit: fc.constantFrom(...'ab1 "\n:=/@.', 'password ', 'token', CARD, '密') });
  fc.assert(
    fc.property(around, fc.constantFrom(...Object.values(KEYS)), around, (before, key, after) => {
      const secrets = newSecrets();
      const text = `${before} ${key} ${after}`;
      const masked = secrets.mask(text);
      expect(masked).not.toContain(key.slice(-12));
      expect(secrets.reveal(masked)).toBe(text);
    }),
    { seed: 1 },
  );
});
