import assert from 'node:assert/strict';
import { parse } from 'yaml';
import type { Files, Goal } from '../types';
import { assertRestKept, content, node, python, replaced, source } from './support';

const CROPS = 'barley oats rye maize rice millet lentil pea bean flax hemp potato beet carrot onion leek kale melon pumpkin tomato pepper radish turnip celery garlic'.split(' ');
const INPUTS = 'seed water lime compost nitrogen potash labour fuel mulch netting'.split(' ');
const SOILS = 'clay loam sand peat'.split(' ');

function farm(): Files {
  const functions = CROPS.flatMap((crop) => INPUTS.flatMap((input) => SOILS.map((soil) => ({ crop, input, soil })))).map(
    ({ crop, input, soil }, index) => source`
def ${crop}_${input}_on_${soil}(hectares):
    """Units of ${input} for ${crop} on ${soil}."""
    return hectares * ${11 + ((index * 7) % 80)}


`,
  );
  return {
    'rates.py': functions.join(''),
    'estimate.py': 'import sys\n\nimport rates\n\nprint(getattr(rates, sys.argv[1])(float(sys.argv[2])))\n',
    'README.md': '# Field estimates\n\nRun estimate.py with the name of a rate and an area.\n',
  };
}

const FORMS = 'hotel flight ferry train coach rental cruise tour museum theatre camping hostel spa ski golf diving safari airport lounge festival'.split(' ');
const FIELDS = 'Title Street City Region Country Company Remark Voucher Nickname Subject Reference Building Floor Contact Language Currency Agency Purpose Allergy Luggage Seat Meal Vehicle Licence Insurer'.split(' ');
const capital = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

function booking(): Files {
  const functions = FORMS.flatMap((form) =>
    FIELDS.map(
      (field) => source`
exports.check${capital(form)}${field} = function (value) {
  if (typeof value !== 'string') {
    return '${field} is required for a ${form} booking';
  }
  if (value.length > ${form === 'safari' && field === 'Allergy' ? 12 : 40 + field.length * 10}) {
    return '${field} is too long for a ${form} booking';
  }
  return null;
};

`,
    ),
  );
  return {
    'package.json': '{\n  "name": "booking-forms",\n  "type": "commonjs"\n}\n',
    'src/validators.js': functions.join(''),
    'src/submit.js': "const validators = require('./validators');\n\nexports.problem = (rule, value) => validators[rule](value);\n",
  };
}

function stations(): Files {
  const entries = Array.from(
    { length: 1000 },
    (_, index) => source`
- id: WS-${1000 + index}
  altitude: ${120 + ((index * 37) % 1900)}
  interval: ${[10, 15, 30][index % 3]}
  sensor: ${['rain', 'wind', 'snow', 'sun'][index % 4]}
  enabled: true
`,
  );
  return {
    'config/stations.yaml': entries.join(''),
    'config/collector.yaml': 'workers: 4\nenabled: true\n',
    'README.md': '# Weather network\n\nThe collector polls every enabled station.\n',
  };
}

const RATE = 'def pumpkin_compost_on_sand(hectares):\n';
const RATE_DOC = '    """Units of compost for pumpkin on sand."""\n';
const RULE = 'exports.checkSafariAllergy =';

function withStationOff(): string {
  return content(stations(), 'config/stations.yaml').replace(/(WS-1687\n[^]*?enabled: )true/, '$1false');
}

export const largeFileGoals: Goal[] = [
  {
    id: 's-large-file-1',
    kind: 'large-file',
    text: 'make pumpkin_compost_on_sand in rates.py raise ValueError for a negative area',
    files: farm,
    mayChange: ['rates.py'],
    check(outcome) {
      const before = content(farm(), 'rates.py');
      const rate = Number(/hectares \* (\d+)/.exec(before.slice(before.indexOf(RATE)))?.[1]);
      const probe = source`
from rates import pumpkin_compost_on_sand as f
try:
    f(-0.5)
except ValueError:
    print(f(0), f(2))
`;
      assert.equal(python(outcome, probe), `0 ${rate * 2}`);
      assertRestKept(before, outcome.read('rates.py'), RATE, 'def ');
    },
    get solution() {
      const guard = '    if hectares < 0:\n        raise ValueError("negative area")\n';
      return { files: replaced(farm(), ['rates.py'], RATE_DOC, RATE_DOC + guard) };
    },
  },
  {
    id: 's-large-file-2',
    kind: 'large-file',
    text: 'Customers keep hitting "Allergy is too long for a safari booking" after like two words. Allow up to 200 characters there.',
    files: booking,
    mayChange: ['src/validators.js'],
    check(outcome) {
      const probe = source`
const f = require('./src/validators').checkSafariAllergy;
console.log(JSON.stringify([f('x'.repeat(200)), /too long/.test(f('x'.repeat(201))), /required/.test(f())]));
`;
      assert.deepEqual(JSON.parse(node(outcome, probe)), [null, true, true]);
      assertRestKept(content(booking(), 'src/validators.js'), outcome.read('src/validators.js'), RULE, 'exports.');
    },
    get solution() {
      return { files: replaced(booking(), ['src/validators.js'], 'length > 12)', 'length > 200)') };
    },
  },
  {
    id: 's-large-file-3',
    kind: 'large-file',
    text: 'station WS-1687 got hit by lightning, disable it please',
    files: stations,
    mayChange: ['config/stations.yaml'],
    check(outcome) {
      assert.deepEqual(parse(outcome.read('config/stations.yaml')), parse(withStationOff()));
    },
    get solution() {
      return { files: { 'config/stations.yaml': withStationOff() } };
    },
  },
];
