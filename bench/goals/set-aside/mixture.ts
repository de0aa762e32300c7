import assert from 'node:assert/strict';
import type { Files, Goal } from '../types';
import { lines, node, python, replaced, source } from './support';

const initials: Files = {
  'package.json': '{\n  "name": "avatar-text",\n  "version": "1.4.2",\n  "main": "index.js",\n  "type": "commonjs"\n}\n',
  'README.md': '# avatar-text\n\nLetters and colours for placeholder avatars.\n',
  'index.js': source`
function initials(name) {
  return name
    .split(' ')
    .filter(Boolean)
    .map((word) => word[0])
    .join('');
}

function hue(name) {
  return (name.length * 47) % 360;
}

module.exports = { initials, hue };
`,
};

const postage: Files = {
  'postage.py': source`
def stamp_cost(grams):
    if grams <= 100:
        return 85
    return 155


def is_parcel(grams):
    return grams > 750
`,
  'postage_old.py': 'def stamp_cost(grams):\n    return 76\n',
  'labels.py': 'def label(name, town):\n    return f"{name}\\n{town.upper()}"\n',
  'CHANGELOG.md': '# Changelog\n\n- Towns are printed in capitals.\n- First version.\n',
};

export const mixtureGoals: Goal[] = [
  {
    id: 's-mixture-1',
    kind: 'mixture',
    text: 'initials() should always return capitals. fix that and bump the patch version',
    files: () => ({ ...initials }),
    mayChange: ['index.js', 'package.json'],
    check(outcome) {
      const probe = "const m = require('./index.js'); console.log(m.initials('night  owl'), m.initials('Big red Fox'), String(m.hue('abc')))";
      assert.equal(node(outcome, probe), 'NO BRF 141');
      assert.deepEqual(JSON.parse(outcome.read('package.json')), {
        name: 'avatar-text',
        version: '1.4.3',
        main: 'index.js',
        type: 'commonjs',
      });
    },
    solution: {
      files: {
        ...replaced(initials, ['index.js'], 'word[0]', 'word[0].toUpperCase()'),
        ...replaced(initials, ['package.json'], '1.4.2', '1.4.3'),
      },
    },
  },
  {
    id: 's-mixture-2',
    kind: 'mixture',
    text: 'Stamps for letters up to 100g cost 95 now. Update the code and note it in the changelog. Oh and delete postage_old.py, nobody uses it',
    files: () => ({ ...postage }),
    mayChange: ['postage.py', 'postage_old.py', 'CHANGELOG.md'],
    check(outcome) {
      const probe = 'from postage import *; print(stamp_cost(100), stamp_cost(101), is_parcel(750), is_parcel(751))';
      assert.equal(python(outcome, probe), '95 155 False True');
      assert.ok(!outcome.exists('postage_old.py'), 'postage_old.py is still there');
      const log = outcome.read('CHANGELOG.md');
      assert.match(log, /95|stamp|price|cost/i);
      for (const line of lines(postage['CHANGELOG.md'] ?? '')) assert.ok(log.includes(line), 'the changelog lost a line');
    },
    solution: {
      files: {
        ...replaced(postage, ['postage.py'], '85', '95'),
        ...replaced(postage, ['CHANGELOG.md'], '- Towns', '- Letters up to 100 g cost 95.\n- Towns'),
        'postage_old.py': null,
      },
    },
  },
];
