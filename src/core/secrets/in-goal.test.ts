import { describe, expect, it } from 'vitest';
import { CARD, KEYS, madeUp, newSecrets } from './keys.fixture.ts';

const maskSecrets = (goal: string) => newSecrets().maskWords(goal);

describe('a goal', () => {
  it.each([
    ['log in as ada with password hunter2', 'log in as ada with password ••••'],
    ['My password is Tr0ub4dor&3, then open the inbox.', 'My password is ••••, then open the inbox.'],
    ['the password for the router is swordfish', 'the password for the router is ••••'],
    ['password: "correct horse battery"', 'password: "••••"'],
    ['type hunter2 into the password field', 'type •••• into the password field'],
    [
      'Enter "ada" as the name and "x9 y" as the new password',
      'Enter "ada" as the name and "••••" as the new password',
    ],
    ['change my password from old1 to new2!', 'change my password from •••• to ••••'],
    ['set the password to s3cret and put s3cret under Confirm', 'set the password to •••• and put •••• under Confirm'],
    ['fill the password field with letmein', 'fill the password field with ••••'],
    ['hunter2 is my password', '•••• is my password'],
    ['sign in with ada@example.com / hunter2', 'sign in with ada@example.com / ••••'],
    ['my PIN is 4821', 'my PIN is ••••'],
    ['enter the verification code 123 456 and go on', 'enter the verification code •••• and go on'],
    ['pay with 4111 1111 1111 1111, cvv 737', 'pay with ••••, cvv ••••'],
    ['log in with user ada, pass hunter2', 'log in with user ada, pass ••••'],
    ['login as ada/hunter2', 'login as ada/••••'],
    ['sign in as ada using hunter2', 'sign in as ada using ••••'],
    ['my password is correct horse battery staple, log in', 'my password is ••••, log in'],
    ["the wifi password's swordfish9", "the wifi password's ••••"],
    ['password - abc123', 'password - ••••'],
    ['the password I use is abc123', 'the password I use is ••••'],
    ['enter the code 482913 from my authenticator', 'enter the code •••• from my authenticator'],
    ['unlock it with 4821', 'unlock it with ••••'],
    ['the passcode is open-sesame', 'the passcode is ••••'],
    ['type swordfish in Password and swordfish in Confirm', 'type •••• in Password and •••• in Confirm'],
    ['Passwort ist geheim', 'Passwort ist ••••'],
    ['密码是abc123', '密码是••••'],
    [`pay with ${CARD} 12/27 737`, 'pay with •••• •••• ••••'],
    [`pay with ${CARD.replaceAll(' ', '')} 1227 737 and save`, 'pay with •••• •••• •••• and save'],
    [`use card ${CARD}, expires 03/2029, code 737`, 'use card ••••, expires ••••, code ••••'],
    [`pay with ${CARD} 737 12/27`, 'pay with •••• •••• ••••'],
    ['pay with 3782 822463 10005 04/28 1234', 'pay with •••• •••• ••••'],
    ['log in with password correct horse battery staple', 'log in with password ••••'],
    ['log in with password my dog has fleas and open the inbox', 'log in with password •••• and open the inbox'],
    ['log in with password fly me to the moon, then wait', 'log in with password ••••, then wait'],
    ['log in with the password Blue Horse 42 Staple in Firefox', 'log in with the password •••• in Firefox'],
    ['log in with password blue42 horse battery staple', 'log in with password ••••'],
    ['log in with password swordfish on the router page', 'log in with password •••• on the router page'],
    ['log in with password hunter2 open the inbox', 'log in with password •••• open the inbox'],
    ['log in with password hunter2, then archive everything', 'log in with password ••••, then archive everything'],
    ['log in with password swordfish and archive everything', 'log in with password •••• and archive everything'],
    ['sign in with ada@example.org Tr0ub4dor&3', 'sign in with ada@example.org ••••'],
    ['sign in with ada@example.org and hunter2', 'sign in with ada@example.org and ••••'],
    ['sign in with ada@example.org and then hunter2', 'sign in with ada@example.org and then ••••'],
    ['sign in with ada@example.org, swordfish, and open Mail', 'sign in with ada@example.org, ••••, and open Mail'],
    ['sign in with ada@example.org and "open sesame"', 'sign in with ada@example.org and "••••"'],
    ['log in to the shop as ada@example.org:hunter2', 'log in to the shop as ada@example.org:••••'],
    ['log in as ada hunter2', 'log in as ada ••••'],
  ])('masks %j', (goal, masked) => {
    expect(maskSecrets(goal)).toBe(masked);
    expect(maskSecrets(masked)).toBe(masked);
  });

  it.each([
    'click "Forgot password" and wait',
    'open the password settings',
    'reset the password for Ada',
    'turn on password protection',
    'pin the message from Ada',
    'enter the postal code 90210',
    'find order 1234567890123456',
    'what is the minimum password length?',
    'click the password toggle',
    'search for "password tips"',
    'enter the code 123456 to get the discount',
    'sign in as ada and open report2',
    'log in with Google and open Settings',
    'type 12 in the spinner',
    'sign in with ada@example.org and continue',
    'sign in with ada@example.org and open the inbox',
    'log in with user ada99',
    'set the password to expire after 90 days',
    'sign in with Google as ada2@example.org',
    'send a password reset link to Bo',
    'zip it with password protection turned on',
    'sign in with the password from the email',
    'copy the password from Notes to the clipboard',
    'create an API key named deploy',
    'copy the API key shown on the page',
    'type deploy-2031 into the API token name field',
    'call +44 20 7946 0958 on 2031-03-10',
    `check out commit ${madeUp(40, 1, '0123456789abcdef')}`,
  ])('leaves %j alone', (goal) => {
    expect(maskSecrets(goal)).toBe(goal);
  });
});

it('tells the verb `pin` from a PIN', () => {
  expect(maskSecrets('pin 2025 budget to the top')).toBe('pin 2025 budget to the top');
  expect(maskSecrets('enter pin 2025 please')).toBe('enter pin •••• please');
});

describe('a key in a goal is masked, and can be had back to be typed', () => {
  const plain = madeUp(20);
  it.each([
    [`paste ${KEYS.Stripe} into Notes and save`, KEYS.Stripe],
    [`type "${KEYS.GitHub}" in the first box`, KEYS.GitHub],
    [`set the API token to ${plain}, then save`, plain],
    [`type ${plain} into the client secret field`, plain],
    ['the secret is abc123xyz', 'abc123xyz'],
    ['open https://ada:hunter2@example.com/', 'hunter2'],
    ['set Database to postgres://user:pass@db.internal/shop', 'pass'],
  ])('case %#', (goal, key) => {
    const secrets = newSecrets();
    const masked = secrets.maskWords(goal);
    expect(masked).toBe(goal.replace(key, '••••secret1'));
    expect(secrets.reveal(masked)).toBe(goal);
  });

  it('but a password cannot be had back', () => {
    const secrets = newSecrets();
    expect(secrets.reveal(secrets.maskWords('log in with password hunter2'))).toBe('log in with password ••••');
  });

  it("nor can an earlier run's stand-in call up a key of this one", () => {
    expect(maskSecrets(`type ••••secret1 after ${KEYS.npm}`)).toBe('type •••• after ••••secret1');
  });

  it('as is the whole reply to a question that asks for one', () => {
    expect(newSecrets().maskWords(plain, 'What should go in “API token”?')).toBe('••••secret1');
    expect(newSecrets().maskWords(plain, 'What should go in “Order”?')).toBe(plain);
  });
});
