import assert from 'node:assert/strict';
import type { Goal } from '../types';
import { lines, node, shell, source } from './support';

export const createGoals: Goal[] = [
  {
    id: 's-create-1',
    kind: 'create',
    text: 'need a script dupes.py that takes a filename as argument and prints the lines that occur more than once in that file. each one just once, nothing else',
    files: () => ({
      'README.md': '# Raffle\n\nTicket codes are scanned into tickets.txt, one per line.\n',
      'tickets.txt': 'K-104\nK-377\nK-104\nK-902\nK-518\nK-377\nK-104\n',
      'draw.py': 'import random\n\nwith open("tickets.txt") as f:\n    print(random.choice(f.read().split()))\n',
    }),
    mayChange: ['dupes.py'],
    check(outcome) {
      assert.deepEqual(lines(outcome.run('python3', 'dupes.py', 'tickets.txt')).sort(), ['K-104', 'K-377']);
      const other = shell(outcome, "printf 'a b\\nc\\na\\na b\\n' > probe.txt; python3 dupes.py probe.txt");
      assert.deepEqual(lines(other), ['a b']);
    },
    solution: {
      files: {
        'dupes.py': source`
import sys
from collections import Counter

with open(sys.argv[1]) as f:
    for line, count in Counter(f.read().splitlines()).items():
        if count > 1:
            print(line)
`,
      },
    },
  },
  {
    id: 's-create-2',
    kind: 'create',
    text: 'Could you add lib/clock.js, exporting a function toClock(seconds) that formats a track length? So 65 gives "1:05" and 600 gives "10:00". Thanks!',
    files: () => ({
      'package.json': '{\n  "name": "mixtape",\n  "version": "1.0.0",\n  "type": "commonjs"\n}\n',
      'lib/total.js': source`
function totalSeconds(tracks) {
  return tracks.reduce((sum, track) => sum + track.seconds, 0);
}

module.exports = { totalSeconds };
`,
      'index.js': "const { totalSeconds } = require('./lib/total');\n\nconsole.log(totalSeconds(require('./tracks.json')));\n",
      'tracks.json': '[{ "title": "Intro", "seconds": 65 }, { "title": "Long Way", "seconds": 412 }]\n',
    }),
    mayChange: ['lib/clock.js'],
    check(outcome) {
      const probe = "const m = require('./lib/clock.js'); console.log([65, 600, 9, 0, 412].map((s) => (m.toClock ?? m)(s)).join())";
      assert.equal(lines(node(outcome, probe)).at(-1), '1:05,10:00,0:09,0:00,6:52');
    },
    solution: {
      files: {
        'lib/clock.js': source`
function toClock(seconds) {
  return Math.floor(seconds / 60) + ':' + String(seconds % 60).padStart(2, '0');
}

module.exports = { toClock };
`,
      },
    },
  },
  {
    id: 's-create-3',
    kind: 'create',
    text: 'crea un script de bash, mayor.sh, que reciba varios números enteros como argumentos e imprima el más grande',
    files: () => ({
      'LEEME.md': '# Utilidades\n\nScripts pequeños para la terminal.\n',
      'fecha.sh': '#!/bin/bash\ndate +%d/%m/%Y\n',
    }),
    mayChange: ['mayor.sh'],
    check(outcome) {
      const numbers = (...args: string[]) => outcome.run('bash', 'mayor.sh', ...args).match(/-?\d+/g);
      assert.deepEqual(numbers('9', '120', '33'), ['120']);
      assert.deepEqual(numbers('7', '2'), ['7']);
      assert.deepEqual(numbers('1', '2', '3', '4', '15'), ['15']);
    },
    solution: { files: { 'mayor.sh': '#!/bin/bash\nprintf "%s\\n" "$@" | sort -n | tail -n 1\n' } },
  },
];
