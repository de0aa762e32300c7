import assert from 'node:assert/strict';
import { parse as parseToml } from 'smol-toml';
import { links, ops, shop, todo, weather } from '../projects';
import { withCrlf } from '../projects/listing';
import { keepsCrlf, lines, node, original, plant, python } from './checks';
import { goalsOf } from './goal';

const STORE_PROBE = `package main

import "testing"

func TestCount(t *testing.T) {
	store := NewStore()
	if store.Count() != 0 {
		t.Fatal("a new store is not empty")
	}
	code := store.Save("http://example.com")
	store.Save("http://example.org")
	if address, _ := store.Lookup(code); store.Count() != 2 || address != "http://example.com" {
		t.Fatal("the store lost a link")
	}
}
`;

export const extend = goalsOf('extend', [
  {
    text: "Cart needs a remove(name) that drops the item completely. If it isn't in the cart, do nothing.",
    files: shop,
    appends: { 'shop/cart.py': '\n    def remove(self, name):\n        self.items.pop(name, None)\n' },
    alsoMayChange: ['tests/test_cart.py'],
    check: (outcome) =>
      python(
        outcome,
        'from shop.cart import Cart',
        'cart = Cart(); cart.add("mug", 8, 2); cart.add("tea", 4); cart.add("tea", 4)',
        'cart.remove("mug"); cart.remove("hat")',
        'assert cart.subtotal() == 8 and list(cart.items) == ["tea"]',
      ),
  },
  {
    text: 'wish i could run `node cli.js done` to see just the finished tasks',
    files: todo,
    edits: [['cli.js', '} else {', "} else if (command === 'done') {\n  for (const task of loadTasks()) if (task.done) console.log(task.title);\n} else {"]],
    alsoMayChange: ['README.md', 'CHANGELOG.md', 'lib/*.js'],
    check(outcome) {
      const titles = (...args: string[]) => outcome.run('node', 'cli.js', ...args).match(/Buy milk|Paint fence|Pay rent|Book dentist/g);
      assert.deepEqual(titles('done')?.sort(), ['Book dentist', 'Pay rent']);
      assert.deepEqual(titles('find', 'milk'), ['Buy milk']);
      assert.equal(titles('list')?.length, 4);
      assert.deepEqual(lines(outcome.run('node', 'cli.js', 'nonsense')), ['Unknown command']);
    },
  },
  {
    text: 'give the store a Count() method, number of saved links',
    files: links,
    appends: { 'store.go': '\nfunc (s *Store) Count() int {\n\treturn len(s.links)\n}\n' },
    check(outcome) {
      plant(outcome, 'probe_test.go', STORE_PROBE);
      outcome.run('go', 'test', '-vet=off', '.');
    },
  },
  {
    text: 'Please add truncate(text, max) to the string helpers: text longer than max is cut to max characters and then gets "..." appended.',
    files: todo,
    edits: [
      [
        'lib/strings.js',
        'module.exports = { capitalize };',
        "const truncate = (text, max) => (text.length > max ? text.slice(0, max) + '...' : text);\n\nmodule.exports = { capitalize, truncate };",
      ],
    ],
    check: (outcome) =>
      node(
        outcome,
        "const { capitalize, truncate } = require('./lib/strings')",
        "assert.deepEqual([truncate('abcdefgh', 5), truncate('abcde', 5), capitalize('tea')], ['abcde...', 'abcde', 'Tea'])",
      ),
  },
  {
    text: 'add rich as a dependancy',
    files: weather,
    edits: [['pyproject.toml', '"httpx"', '"httpx", "rich"']],
    check(outcome) {
      const { dependencies, ...rest } = parseToml(outcome.read('pyproject.toml')).project as Record<string, unknown>;
      assert.deepEqual(rest, { name: 'skycast', version: '2.0.3', 'requires-python': '>=3.9' });
      assert(Array.isArray(dependencies));
      assert.deepEqual(dependencies.map((entry) => String(entry).replace(/^rich\s*[<>=~].*/, 'rich')).sort(), ['httpx', 'rich']);
    },
  },
  {
    text: "the worker's queue section is missing a batch_size, set it to 50",
    files: () => ({ ...ops(), 'config/worker.ini': withCrlf(original(ops, 'config/worker.ini')) }),
    edits: [['config/worker.ini', 'retries = 3\r\n', 'retries = 3\r\nbatch_size = 50\r\n']],
    check(outcome) {
      keepsCrlf(outcome, 'config/worker.ini');
      python(
        outcome,
        'import configparser',
        'ini = configparser.ConfigParser(); ini.read("config/worker.ini")',
        'assert dict(ini["queue"]) == {"name": "emails", "retries": "3", "batch_size": "50"}',
        'assert dict(ini["storage"]) == {"host": "db-old.internal", "timeout": "30"}',
      );
    },
  },
]);
