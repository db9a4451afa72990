import type { Step } from '../../../../src/core/plan/schema.ts';
import { defineProgram } from '../../job.ts';
import base from '../../programs/homebank.ts';

const SHOP = '2024-03-04|Checking|Greenbasket|Groceries|-54.20|weekly shop';
const COFFEE = '2024-03-12|Checking|Corner Cafe|Eating out|-3.80|coffee';
const EATING_OUT = ['cat Eating out', COFFEE, `${COFFEE} (again)`];

const press = (name: string): Step => ({ do: 'press', on: name });
const command = (value: string): Step => ({ do: 'command', value });
const SAVE = command('File > Save');

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'new-payee',
      say: 'Add a new payee called Harbour Dental and save',
      plan: {
        steps: [
          command('Manage > Payees'),
          press('Add'),
          { do: 'set', on: 'new payee', value: 'Harbour Dental' },
          { do: 'key', on: { role: 'textfield', pick: 'last' }, value: 'Enter' },
          press('Close'),
          SAVE,
        ],
      },
      check: (household) => household.saved(['pay Harbour Dental']),
    },
    {
      id: 'swapped-digits',
      say: 'the weekly shop on 4 march was actualy 45.20 not 54.20, i swapped the digits. fix + save',
      plan: {
        steps: [
          { do: 'double-press', on: 'Checking' },
          { do: 'select', on: 'weekly shop' },
          command('Transaction > Edit'),
          { do: 'set', on: 'Amount', value: '-45.20' },
          press('OK'),
          command('Account > Close'),
          SAVE,
        ],
      },
      check: (household) => household.saved([SHOP.replace('54.20', '45.20')], [SHOP]),
    },
    {
      id: 'rename-category',
      say: 'Please rename the Eating out category to Restaurants, then save the file.',
      plan: {
        steps: [
          command('Manage > Categories'),
          { do: 'select', on: 'Eating out [-]' },
          press('Edit'),
          { do: 'set', on: 'Name', value: 'Restaurants' },
          press('OK'),
          press('Close'),
          SAVE,
        ],
      },
      check: (household) =>
        household.saved(
          EATING_OUT.map((line) => line.replace('Eating out', 'Restaurants')),
          EATING_OUT,
        ),
    },
    {
      id: 'savings-balance',
      say: 'how much is in my savings account?',
      plan: { steps: [{ do: 'read', on: { column: 'Today', in: 'Savings' }, as: 'sum' }], answer: { from: 'sum' } },
      // With or without a thousands separator. No other balance holds these digits.
      answer: '500',
    },
  ],
});
