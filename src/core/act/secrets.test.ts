import { describe, expect, it } from 'vitest';
import { maskSecrets } from './secrets.ts';

describe('maskSecrets', () => {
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
    ['open https://ada:hunter2@example.com/', 'open https://ada:••••@example.com/'],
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
    ['the secret is abc123xyz', 'the secret is ••••'],
    ['type swordfish in Password and swordfish in Confirm', 'type •••• in Password and •••• in Confirm'],
    ['Passwort ist geheim', 'Passwort ist ••••'],
    ['密码是abc123', '密码是••••'],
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
  ])('leaves %j alone', (goal) => {
    expect(maskSecrets(goal)).toBe(goal);
  });
});

it('tells the verb `pin` from a PIN', () => {
  expect(maskSecrets('pin 2025 budget to the top')).toBe('pin 2025 budget to the top');
  expect(maskSecrets('enter pin 2025 please')).toBe('enter pin •••• please');
});
