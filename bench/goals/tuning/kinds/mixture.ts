import assert from 'node:assert/strict';
import { parse as parseYaml } from 'yaml';
import { ops, shop, site, todo, weather } from '../projects';
import { gone, json, keepsLines, lines, mentions, original, ownWords, python } from './checks';
import { goalsOf } from './goal';

/** A stylesheet's declarations as `selector property` to value, later ones winning. */
function declarations(css: string): Record<string, string> {
  const rules = [...css.replace(/\/\*.*?\*\//gs, '').toLowerCase().matchAll(/([^{}]+)\{([^{}]*)\}/g)];
  return Object.fromEntries(
    rules.flatMap(([, selector = '', body = '']) =>
      [...body.matchAll(/([\w-]+)\s*:([^;]+)/g)].map(([, property, value = '']) => [`${selector.trim()} ${property}`, value.trim()]),
    ),
  );
}

export const mixture = goalsOf('mixture', [
  {
    text: 'release 1.4.3: bump the version and add a changelog entry saying "Faster search"',
    files: todo,
    edits: [
      ['package.json', '1.4.2', '1.4.3'],
      ['CHANGELOG.md', '## 1.4.2', '## 1.4.3\n- Faster search\n\n## 1.4.2'],
    ],
    check(outcome) {
      assert.deepEqual(json(outcome, 'package.json'), { ...(JSON.parse(original(todo, 'package.json')) as object), version: '1.4.3' });
      assert.match(outcome.read('CHANGELOG.md'), /1\.4\.3[^#]*(###[^#]*)?Faster search/i);
      keepsLines(outcome, todo, 'CHANGELOG.md');
    },
  },
  {
    text: 'Flat rate shipping is 5.50 from now on. Oh and old_checkout.py can go.',
    files: shop,
    edits: [['shop/shipping.py', '4.95', '5.50']],
    writes: { 'shop/old_checkout.py': null },
    check(outcome) {
      gone(outcome, 'shop/old_checkout.py');
      python(outcome, 'from shop.shipping import shipping_cost', 'assert shipping_cost(49) == 5.5 and shipping_cost(51) == 0');
    },
  },
  {
    text: 'switch on storm alerts in the settings, and tell me which city is set there',
    files: weather,
    edits: [['settings.json', '"storm": false', '"storm": true']],
    answer: 'Storm alerts are on. The city is Oslo.',
    check(outcome) {
      assert.deepEqual(json(outcome, 'settings.json'), { city: 'Oslo', units: 'metric', alerts: { frost: true, storm: true } });
      mentions(ownWords(outcome.answer, weather, 'settings.json'), /Oslo/);
    },
  },
  {
    text: 'two things: the contact link on the homepage 404s, and I want the h1 in #224466 instead of brown',
    files: site,
    edits: [
      ['index.html', 'contacts.html', 'contact.html'],
      ['css/style.css', 'brown', '#224466'],
    ],
    check(outcome) {
      const page = outcome.read('index.html').replace(/"\.?\/contact\.html"/, '"contact.html"');
      assert.deepEqual(lines(page), lines(original(site, 'index.html').replace('contacts.html', 'contact.html')));
      assert.deepEqual(declarations(outcome.read('css/style.css')), { ...declarations(original(site, 'css/style.css')), 'h1 color': '#224466' });
    },
  },
  {
    text: 'Make a config/dev.yaml like the staging one but with host localhost, then raise the production pool to 40',
    files: ops,
    writes: { 'config/dev.yaml': 'database:\n  host: localhost\n  pool: 5\ndebug: true\n' },
    edits: [['config/production.yaml', '20', '40']],
    check(outcome) {
      assert.deepEqual(parseYaml(outcome.read('config/dev.yaml')), { database: { host: 'localhost', pool: 5 }, debug: true });
      assert.deepEqual(parseYaml(outcome.read('config/production.yaml')), { database: { host: 'db-old.internal', pool: 40 }, debug: false });
    },
  },
]);
