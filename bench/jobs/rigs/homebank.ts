import { ok } from 'node:assert';
import type { Stage } from '../../eval/stage/stage.ts';
import { watchFacts } from './facts.ts';
import { quit } from './mozilla.ts';
import { rest } from './real-input.ts';

const FILE = 'Documents/household.xhb';
const PREFERENCES = '.config/homebank/preferences';
const PAYEES = ['Greenbasket', 'Voltway Energy', 'Corner Cafe', 'Brindle Works'];
const CATEGORIES = ['Groceries', 'Utilities', 'Eating out', 'Household', 'Salary'];
const MARCH: [day: number, payee: string, category: string, amount: number, memo: string][] = [
  [1, 'Brindle Works', 'Salary', 1800, 'March pay'],
  [4, 'Greenbasket', 'Groceries', -54.2, 'weekly shop'],
  [6, 'Voltway Energy', 'Utilities', -88, 'electricity'],
  [9, 'Corner Cafe', '', -12.5, 'lunch'],
  [11, 'Greenbasket', 'Groceries', -60, 'big shop'],
  [12, 'Corner Cafe', 'Eating out', -3.8, 'coffee'],
  [12, 'Corner Cafe', 'Eating out', -3.8, 'coffee'],
];
/** HomeBank counts days from the year 1, and this is 1 January 1970. */
const EPOCH = 719_163;
const DAY_MS = 86_400_000;
/** The flag of an income, and of a budget that differs from month to month. */
const [INCOME, BY_MONTH] = [2, 4];
const ALL_DATES = 2;

const SETTINGS = `[General]
Version=562
ShowSplash=false
ShowWelcome=false

[Windows]
Wal=20;30;1200;720;0;
Acc=20;30;1200;720;0;

[Filter]
DateRangeTxn=${ALL_DATES}
`;

function household(): string {
  const transactions = MARCH.map(
    ([day, payee, category, amount, memo]) =>
      `<ope date="${EPOCH + Date.UTC(2024, 2, day) / DAY_MS}" amount="${amount}" account="1" flags="${amount > 0 ? INCOME : 0}" payee="${PAYEES.indexOf(payee) + 1}" category="${CATEGORIES.indexOf(category) + 1}" wording="${memo}"/>`,
  );
  return `<?xml version="1.0"?>
<homebank v="1.4" d="050602">
<properties title="Household" curr="1" auto_smode="1" auto_weekday="1"/>
<cur key="1" flags="0" iso="EUR" name="Euro" symb="€" syprf="0" dchar="." gchar="," frac="2" rate="0" mdate="0"/>
<account key="1" pos="1" type="1" curr="1" name="Checking" initial="1000"/>
<account key="2" pos="2" type="1" curr="1" name="Savings" initial="2500"/>
${PAYEES.map((name, at) => `<pay key="${at + 1}" name="${name}"/>`).join('\n')}
${CATEGORIES.map((name, at) => `<cat key="${at + 1}" flags="${name === 'Salary' ? INCOME : 0}" name="${name}"/>`).join('\n')}
${transactions.join('\n')}
</homebank>
`;
}

const money = (amount = '0') => Number(amount).toFixed(2);

/** A transaction reads `2024-03-04|Checking|Greenbasket|Groceries|-54.20|weekly shop`, and then any status. */
function factsOf(xml: string): string[] {
  const all = (tag: string): Record<string, string | undefined>[] =>
    [...xml.matchAll(new RegExp(`<${tag} .*`, 'g'))].map(([line]) =>
      Object.fromEntries([...line.matchAll(/(\w+)="([^"]*)"/g)].map(([, name, value]) => [name, value])),
    );
  const named = (tag: string, key?: string) => all(tag).find((one) => one.key === key)?.name ?? '';
  const transactions = all('ope').map((one) => {
    const amounts = one.samt?.split('||') ?? [];
    const split = one.scat?.split('||').map((key, at) => `${named('cat', key)} ${money(amounts[at])}`);
    const transfer = one.kxfer && `transfer ${one.kxfer} with ${named('account', one.dst_account)}`;
    return [
      new Date((Number(one.date) - EPOCH) * DAY_MS).toISOString().slice(0, 10),
      named('account', one.account),
      transfer ?? named('pay', one.payee),
      split?.sort().join(', ') ?? named('cat', one.category),
      money(one.amount),
      one.wording ?? '',
      ...(one.st ? [one.st === '2' ? 'reconciled' : `status ${one.st}`] : []),
    ].join('|');
  });
  const budgets = all('cat').flatMap((one) => {
    const months = Array.from({ length: 12 }, (_, at) =>
      money(one[Number(one.flags) & BY_MONTH ? `b${at + 1}` : 'b0']),
    );
    const amounts = [...new Set(months)].join();
    return amounts === money() ? [] : [`budget ${one.name} ${amounts}`];
  });
  return [
    ...transactions.map((line, at) => (transactions.indexOf(line) < at ? `${line} (again)` : line)),
    ...budgets,
    ...all('account').map(({ name, initial }) => `account ${name} ${money(initial)}`),
    ...['pay', 'cat', 'fav'].flatMap((tag) => all(tag).map(({ name }) => `${tag} ${name}`)),
  ];
}

export async function openHousehold(stage: Stage) {
  stage.write(PREFERENCES, SETTINGS);
  const opened = await stage.program(['homebank', stage.write(FILE, household())], /household.* - HomeBank$/);
  await rest();
  const nothingUnsaved = async () => {
    const title = (await stage.windows()).find((one) => /^\*.* - HomeBank$/.test(one.title))?.title;
    ok(!title, `There are unsaved changes in ${title}.`);
  };
  return {
    saved: watchFacts(() => factsOf(stage.read(FILE))).changed,
    nothingUnsaved,
    /** Closes HomeBank, which only then writes its preferences. */
    async leavesSettings(...lines: string[]) {
      await nothingUnsaved();
      if (opened.child.exitCode === null) await quit(stage, opened);
      for (const line of lines)
        ok(stage.read(PREFERENCES).split('\n').includes(line), `HomeBank's preferences lack ${line}.`);
    },
  };
}
