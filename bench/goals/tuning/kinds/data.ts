import assert from 'node:assert/strict';
import { office, ops, site } from '../projects';
import { withCrlf } from '../projects/listing';
import { csvRows, json, keepsCrlf, lines, original } from './checks';
import { goalsOf } from './goal';

const CONTACTS = csvRows(original(office, 'contacts.csv'))
  .slice(1)
  .map(([name, email, city]) => ({ name, email, city }));
const ERRORS = lines(original(ops, 'logs/app.log')).filter((line) => line.includes('ERROR'));

/** The name and the number of each row, whether or not the file has a header. */
function amounts(csv: string): [string, number][] {
  return csvRows(csv)
    .filter(([, amount = '']) => /\d/.test(amount))
    .map(([name = '', amount]): [string, number] => [name.toLowerCase(), Number(amount)])
    .sort();
}

export const data = goalsOf('data', [
  {
    text: 'save my contacts as contacts.json too, an array of objects',
    files: office,
    writes: { 'contacts.json': JSON.stringify(CONTACTS) },
    check: (outcome) => assert.deepEqual(json(outcome, 'contacts.json'), CONTACTS),
  },
  {
    text: 'Can you add up the expenses by category? Put it in totals.csv with the columns category,total.',
    files: office,
    writes: { 'totals.csv': 'category,total\ntravel,200\nfood,30\nsoftware,45\n' },
    check(outcome) {
      assert.match(outcome.read('totals.csv'), /^"?category"?, ?"?total/i);
      assert.deepEqual(amounts(outcome.read('totals.csv')), [['food', 30], ['software', 45], ['travel', 200]]);
    },
  },
  {
    text: 'only the error lines from app.log -> logs/errors.log',
    files: ops,
    writes: { 'logs/errors.log': ERRORS.join('\n') },
    check: (outcome) => assert.deepEqual(lines(outcome.read('logs/errors.log')), ERRORS),
  },
  {
    text: 'I need whats on the menu as a spreadsheet, menu.csv with item and price',
    files: site,
    writes: { 'menu.csv': 'item,price\nSourdough,5.20\nCroissant,2.10\nCinnamon bun,3.40\n' },
    check: (outcome) => assert.deepEqual(amounts(outcome.read('menu.csv')), [['cinnamon bun', 3.4], ['croissant', 2.1], ['sourdough', 5.2]]),
  },
  {
    text: 'dedupe the shopping list and sort it a-z',
    files: () => ({ ...office(), 'shopping.txt': withCrlf(original(office, 'shopping.txt')) }),
    writes: { 'shopping.txt': withCrlf('batteries\ncoffee\npens\ntape\n') },
    check(outcome) {
      assert.deepEqual(lines(outcome.read('shopping.txt')), ['batteries', 'coffee', 'pens', 'tape']);
      keepsCrlf(outcome, 'shopping.txt');
    },
  },
]);
