import assert from 'node:assert/strict';
import { parse } from 'smol-toml';
import type { Files, Goal } from '../types';
import { lines, node, replaced, source } from './support';

const cycling: Files = {
  'package.json': '{\n  "name": "ride-log",\n  "type": "commonjs"\n}\n',
  'src/units.js': source`
function conv(km) {
  return Math.round(km * 0.621371);
}

function convertClimb(metres) {
  return Math.round(metres * 3.28084);
}

module.exports = { conv, convertClimb };
`,
  'src/ride.js': source`
const { conv, convertClimb } = require('./units');

exports.describe = (ride) => conv(ride.km) + ' mi, ' + convertClimb(ride.climb) + ' ft';
`,
  'src/season.js': source`
const units = require('./units');

exports.total = (rides) => units.conv(rides.reduce((sum, ride) => sum + ride.km, 0));
`,
  'src/service.js': "const { conv } = require('./units');\n\nexports.chainDue = (km) => conv(km) >= 2000;\n",
  'src/riders.js': "exports.greet = (name) => 'Welcome back, ' + name;\n",
};

const page = (title: string, body: string) => source`
<!doctype html>
<html lang="en">
  <head>
    <title>${title}</title>
    <link rel="stylesheet" href="style.css">
  </head>
  <body>
    <h1>${title}</h1>
    ${body}
    <footer>Find us at 14 Mill Lane</footer>
  </body>
</html>
`;

const pottery: Files = {
  'index.html': page('The Pottery', '<p>Hand-thrown stoneware, fired on site.</p>'),
  'classes.html': page('Classes', '<p>Wheel classes for ages 14 and up.</p>'),
  'shop.html': page('Shop', '<p>Mugs, bowls and vases.</p>'),
  'visit.html': page('Visit', '<p>The studio is at 14 Mill Lane, open daily.</p>'),
  'style.css': 'footer {\n  font-size: 14px;\n}\n',
  'robots.txt': 'User-agent: *\nAllow: /\n',
};
const PAGES = ['index.html', 'classes.html', 'shop.html', 'visit.html'];

const project = (name: string, dependency: string) => source`
[project]
name = "tide-${name}"
version = "0.3.9"
requires-python = ">=3.9"
dependencies = ["${dependency}"]
`;

const tides: Files = {
  'README.md': '# Tide\n\nThree packages that predict, plot and serve tide tables.\n',
  'packages/core/pyproject.toml': project('core', 'numpy>=1.24'),
  'packages/plot/pyproject.toml': project('plot', 'matplotlib>=3.9'),
  'packages/api/pyproject.toml': project('api', 'flask>=3.0'),
  'packages/core/tide_core.py': 'def tidal_range(high, low):\n    return high - low\n',
};
const MANIFESTS = ['core', 'plot', 'api'].map((name) => `packages/${name}/pyproject.toml`);
const USERS = ['src/units.js', 'src/ride.js', 'src/season.js', 'src/service.js'];

const moved = replaced(pottery, PAGES, '14 Mill Lane', '3 Quay Street');
const raised = replaced(tides, MANIFESTS, '">=3.9"', '">=3.11"');

export const manyFilesGoals: Goal[] = [
  {
    id: 's-many-files-1',
    kind: 'many-files',
    text: 'conv is a terrible name. call it kmToMiles everywhere',
    files: () => ({ ...cycling }),
    mayChange: USERS,
    check(outcome) {
      const probe = source`
console.log([
  require('./src/units').kmToMiles(10),
  require('./src/units').convertClimb(10),
  require('./src/ride').describe({ km: 100, climb: 100 }),
  require('./src/season').total([{ km: 20 }, { km: 30 }]),
  require('./src/service').chainDue(3000),
  require('./src/service').chainDue(4000),
].join('|'));
`;
      assert.equal(node(outcome, probe), '6|33|62 mi, 328 ft|31|false|true');
      for (const path of USERS) assert.doesNotMatch(outcome.read(path).replace(/\/\/.*/g, ''), /\bconv\b/);
    },
    solution: {
      files: Object.fromEntries(USERS.map((path) => [path, (cycling[path] ?? '').replace(/\bconv\b/g, 'kmToMiles')])),
    },
  },
  {
    id: 's-many-files-2',
    kind: 'many-files',
    text: "We've moved from Mill Lane to 3 Quay Street. Would you update the address on all the pages?",
    files: () => ({ ...pottery }),
    mayChange: PAGES,
    check(outcome) {
      for (const [path, text] of Object.entries(moved)) assert.deepEqual(lines(outcome.read(path)), lines(text));
    },
    solution: { files: moved },
  },
  {
    id: 's-many-files-3',
    kind: 'many-files',
    text: 'all the packages shoud require python 3.11 or newer from now on',
    files: () => ({ ...tides }),
    mayChange: MANIFESTS,
    check(outcome) {
      for (const [path, text] of Object.entries(raised)) {
        assert.deepEqual(parse(outcome.read(path).replace(/>=\s*3\.11(\.0)?/, '>=3.11')), parse(text));
      }
    },
    solution: { files: raised },
  },
];
