import assert from 'node:assert/strict';
import { parse as parseYaml } from 'yaml';
import type { Outcome } from '../../types';
import { fleet, registers, tariffs, validators } from '../projects/large-files';
import { node, original, plant, python, shell } from './checks';
import { goalsOf } from './goal';

function zonesStillPriced(outcome: Outcome, changedBases = '{}'): void {
  python(
    outcome,
    'import tariffs',
    'for zone in range(1, 1001):',
    `    base = ${changedBases}.get(zone, zone % 17 + 3)`,
    '    for weight in (0, 3):',
    '        assert getattr(tariffs, f"zone_{zone}_price")(weight) == base + weight * (zone % 5 + 1), zone',
    'assert tariffs.insurance_premium(150) == 3 and tariffs.late_fee(4) == 8',
  );
}

function channelProbe(): string {
  const checks = Array.from({ length: 1000 }, (_, index) => `assert(scale_channel_${index + 1}(5) == ${10 + ((index + 1) % 13)});`);
  return `#include <assert.h>
#include "channels.c"
int main(void) {
${checks.join('\n')}
assert(clamp_percent(-1) == 0 && clamp_percent(0) == 0 && clamp_percent(42) == 42 && clamp_percent(101) == 100);
}
`;
}

export const largeFile = goalsOf('large-file', [
  {
    text: 'cap the late fee at 30',
    files: tariffs,
    edits: [['tariffs.py', 'return days * 2', 'return min(days * 2, 30)']],
    check(outcome) {
      python(outcome, 'from tariffs import late_fee', 'assert [late_fee(days) for days in (14, 15, 16, 90)] == [28, 30, 30, 30]');
      zonesStillPriced(outcome);
    },
  },
  {
    text: 'In tariffs.py, please change the base price of zone 614 to 25.',
    files: tariffs,
    edits: [['tariffs.py', 'zone_614_price(weight):\n    base = 5', 'zone_614_price(weight):\n    base = 25']],
    check: (outcome) => zonesStillPriced(outcome, '{614: 25}'),
  },
  {
    text: 'isLeapYear(2000) gives false?? thats a leap year',
    files: validators,
    edits: [['validators.js', 'year % 100 !== 0', '(year % 100 !== 0 || year % 400 === 0)']],
    check: (outcome) =>
      node(
        outcome,
        "const all = require('./validators')",
        'assert.deepEqual([2000, 2400, 2024, 1900, 2023].map((year) => all.isLeapYear(year)), [true, true, true, false, false])',
        "const allows = (field, length) => all['checkField' + field]('x'.repeat(length))",
        'for (let n = 1; n <= 1000; n++) assert(allows(n, (n % 40) + 10) && !allows(n, (n % 40) + 11))',
      ),
  },
  {
    text: 'node-737 is out for repair, disable it',
    files: fleet,
    edits: [['hosts.yaml', 'enabled: true\nnode-738:', 'enabled: false\nnode-738:']],
    check(outcome) {
      const hosts = parseYaml(original(fleet, 'hosts.yaml')) as Record<string, object>;
      assert.deepEqual(parseYaml(outcome.read('hosts.yaml')), { ...hosts, 'node-737': { ...hosts['node-737'], enabled: false } });
    },
  },
  {
    text: 'clamp_percent lets negative values through, they should become 0',
    files: registers,
    edits: [['channels.c', '    return value;', '    return value < 0 ? 0 : value;']],
    check(outcome) {
      plant(outcome, 'probe.c', channelProbe());
      shell(outcome, 'gcc -o probe probe.c; ./probe');
    },
  },
]);
