import assert from 'node:assert/strict';
import { parse } from 'yaml';
import type { Goal } from '../types';
import { lines, python, source } from './support';

const TRAILS = [
  { name: 'Heron Loop', km: 4.5, grade: 'easy' },
  { name: 'Quarry Ridge', km: 11, grade: 'hard' },
  { name: 'Old Mill, North', km: 7.2, grade: 'medium' },
  { name: 'Fern Hollow', km: 3, grade: 'easy' },
];

const PLAYER = {
  volume: 65,
  shuffle: false,
  library: { folder: '/media/music', formats: ['flac', 'ogg'] },
  theme: 'dusk',
};

export const dataGoals: Goal[] = [
  {
    id: 's-data-1',
    kind: 'data',
    text: 'I need the trails as a spreadsheet: trails.csv, with columns name, km, grade',
    files: () => ({
      'data/trails.json': `${JSON.stringify(TRAILS, null, 2)}\n`,
      'data/huts.json': '[{ "name": "Summit Hut", "beds": 12 }]\n',
      'README.md': '# Walking guide\n',
    }),
    mayChange: ['trails.csv', 'data/trails.csv'],
    check(outcome) {
      const path = outcome.exists('trails.csv') ? 'trails.csv' : 'data/trails.csv';
      const probe = source`
import csv, json
head, *rows = [row for row in csv.reader(open("${path}"), skipinitialspace=True) if row]
assert [cell.lower() for cell in head] == ["name", "km", "grade"]
print(json.dumps([dict(name=n, km=float(k), grade=g) for n, k, g in sorted(rows)]))
`;
      assert.deepEqual(
        JSON.parse(python(outcome, probe)),
        TRAILS.toSorted((a, b) => a.name.localeCompare(b.name)),
      );
    },
    solution: {
      files: { 'trails.csv': `name,km,grade\n${TRAILS.map((trail) => `"${trail.name}",${trail.km},${trail.grade}\n`).join('')}` },
    },
  },
  {
    id: 's-data-2',
    kind: 'data',
    text: 'pull the ids of the parcels that were returned out of the courier log into returned.txt, one per line',
    files: () => ({
      'logs/courier.log': source`
08:02 PX4410 loaded
08:03 PX4417 loaded
08:40 PX4410 delivered
09:15 PX4417 returned (nobody home)
09:48 PX4423 delivered
10:05 PX4431 returned (wrong address)
10:37 PX4436 delayed (road closed)
11:20 PX4436 delivered
11:52 PX4448 returned (refused)
12:10 PX4452 delivered
`,
      'logs/van.log': '07:45 engine on\n12:30 engine off\n',
      'README.md': '# Depot\n\nLogs are replaced every morning.\n',
    }),
    mayChange: ['returned.txt', 'logs/returned.txt'],
    check(outcome) {
      const path = outcome.exists('returned.txt') ? 'returned.txt' : 'logs/returned.txt';
      assert.deepEqual(lines(outcome.read(path)).sort(), ['PX4417', 'PX4431', 'PX4448']);
    },
    solution: { files: { 'returned.txt': 'PX4417\nPX4431\nPX4448\n' } },
  },
  {
    id: 's-data-3',
    kind: 'data',
    text: 'make a yaml version of player.toml (player.yaml), keep the original',
    files: () => ({
      'player.toml': source`
volume = 65
shuffle = false
theme = "dusk"

[library]
folder = "/media/music"
formats = ["flac", "ogg"]
`,
      'keys.toml': 'pause = "space"\nnext = "n"\n',
    }),
    mayChange: ['player.yaml'],
    check: (outcome) => assert.deepEqual(parse(outcome.read('player.yaml')), PLAYER),
    solution: {
      files: { 'player.yaml': 'volume: 65\nshuffle: false\ntheme: dusk\nlibrary:\n  folder: /media/music\n  formats: [flac, ogg]\n' },
    },
  },
];
