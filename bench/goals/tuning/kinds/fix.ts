import assert from 'node:assert/strict';
import { links, ops, sensor, shop, todo, weather, words } from '../projects';
import { lines, node, plant, python, shell } from './checks';
import { goalsOf } from './goal';

export const fix = goalsOf('fix', [
  {
    text: 'customer used WELCOME on a 200 euro order and paid 190. should have been 180',
    files: shop,
    edits: [['shop/coupons.py', 'amount - percent', 'amount * (100 - percent) / 100']],
    alsoMayChange: ['tests/test_coupon*.py'],
    check: (outcome) =>
      python(
        outcome,
        'from shop.coupons import apply_coupon',
        'for amount, code, due in [(200, "WELCOME", 180), (80, "SUMMER", 60), (30, "NOPE", 30)]:',
        '    assert abs(apply_coupon(amount, code) - due) < 0.005',
      ),
  },
  {
    text: 'The list is in the wrong order, a task with priority 10 shows up above one with priority 2. Can you sort that out?',
    files: todo,
    edits: [['lib/sort.js', 'String(a.priority).localeCompare(String(b.priority))', 'a.priority - b.priority']],
    alsoMayChange: ['CHANGELOG.md'],
    check(outcome) {
      assert.deepEqual(lines(outcome.run('node', 'cli.js', 'list')), ['Pay rent', 'Buy milk', 'Book dentist', 'Paint fence']);
      node(outcome, 'const tasks = [{ priority: 9 }, { priority: 1 }]', "require('./lib/sort').byPriority(tasks)", 'assert.equal(tasks[0].priority, 9)');
    },
  },
  {
    text: 'https urls get rejected, only http works',
    files: links,
    edits: [['validate.go', '"http://")', '"http://") || strings.HasPrefix(address, "https://")']],
    check(outcome) {
      const printed = outcome.run('go', 'run', '.', 'https://example.com', 'http://example.org', 'ftp://example.net', 'httpfoo');
      assert.deepEqual(lines(printed), ['000001', '000002', 'rejected', 'rejected']);
    },
  },
  {
    text: 'Der Durchschnitt stimmt nicht: bei 10 20 30 kommt 16.7 statt 20 heraus. Bitte korrigieren.',
    files: sensor,
    edits: [['src/stats.c', 'int i = 1', 'int i = 0']],
    check(outcome) {
      const printed = shell(outcome, 'gcc -o templog src/*.c; ./templog 10 20 30; ./templog 7; ./templog');
      assert.deepEqual(lines(printed).map(parseFloat), [20, 7, 0]);
    },
  },
  {
    text: 'word count is too high when theres several spaces in a row, pls fix',
    files: words,
    edits: [['src/tokens.rs', "split(' ')", 'split_whitespace()']],
    alsoMayChange: ['src/main.rs'],
    check(outcome) {
      const printed = shell(outcome, 'rustc --edition 2021 -o wordstat src/main.rs; ./wordstat "the   quick  fox"');
      assert.equal(printed, '3 words, 2 significant, 1 min');
    },
  },
  {
    text: 'backup.sh "tax return.pdf" dies with cp: cannot stat \'tax\'',
    files: ops,
    edits: [['scripts/backup.sh', 'cp $1', 'cp "$1"']],
    check(outcome) {
      plant(outcome, 'tax return.pdf', 'figures');
      assert.match(outcome.run('bash', 'scripts/backup.sh', 'tax return.pdf'), /saved/);
      assert.equal(outcome.run('cat', 'backups/tax return.pdf', 'tax return.pdf'), 'figuresfigures');
    },
  },
  {
    text: "I keep getting yesterday's forecast. The cache has a TTL but it seems to be ignored; old entries should count as missing.",
    files: weather,
    edits: [['skycast/cache.py', '    return value', '    return value if time.time() - stored_at < TTL_SECONDS else None']],
    check: (outcome) =>
      python(
        outcome,
        'import time',
        'now = 1000',
        'time.time = time.monotonic = lambda: now',
        'from skycast import cache',
        'cache.put("oslo", "rain")',
        'now += 590',
        'assert cache.get("oslo") == "rain" and cache.get("rome") is None',
        'now += 20',
        'assert cache.get("oslo") is None',
      ),
  },
]);
