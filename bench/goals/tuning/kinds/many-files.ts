import assert from 'node:assert/strict';
import type { Files } from '../../types';
import { ops, sensor, site, weather } from '../projects';
import { lacks, lines, original, python, shell } from './checks';
import { type GoalRow, goalsOf } from './goal';

const replacing = (from: string, to: string, paths: string[]): GoalRow['edits'] => paths.map((path) => [path, from, to]);

/** A goal whose only right outcome is one piece of text replaced by another. */
function substitution(text: string, files: () => Files, from: string, to: string, paths: string[]): GoalRow {
  return {
    text,
    files,
    edits: replacing(from, to, paths),
    check(outcome) {
      for (const path of paths) assert.equal(outcome.read(path).trimEnd(), original(files, path).replaceAll(from, to).trimEnd());
    },
  };
}

const KELVIN_FILES = ['skycast/units.py', 'skycast/display.py', 'skycast/alerts.py'];
const FAHRENHEIT_FILES = ['src/convert.c', 'src/convert.h', 'src/main.c'];
const FORECASTS_WORK = [
  'from skycast.display import headline',
  'from skycast.alerts import frost_warning',
  'assert headline({"temp": 283.15, "wind": 10}) == "10.0 C, wind 36.0 km/h"',
  'assert frost_warning({"temp": 270}) and not frost_warning({"temp": 280})',
];

export const manyFiles = goalsOf('many-files', [
  {
    text: 'nobody knows what k2c means. rename it to kelvin_to_celsius',
    files: weather,
    edits: replacing('k2c', 'kelvin_to_celsius', KELVIN_FILES),
    check(outcome) {
      lacks(outcome, /\bk2c\b/, ...KELVIN_FILES);
      python(outcome, ...FORECASTS_WORK, 'from skycast.units import kelvin_to_celsius', 'assert kelvin_to_celsius(273.15) == 0');
    },
  },
  substitution('Please update the copyright year to 2026 on all pages.', site, '2023', '2026', ['index.html', 'menu.html', 'contact.html']),
  substitution('database moved from db-old.internal to pg-main.internal, change all the configs', ops, 'db-old', 'pg-main', [
    'config/staging.yaml',
    'config/production.yaml',
    'config/worker.ini',
  ]),
  {
    text: 'to_fahrenheit -> celsius_to_f, everywhere',
    files: sensor,
    edits: replacing('to_fahrenheit', 'celsius_to_f', FAHRENHEIT_FILES),
    check(outcome) {
      lacks(outcome, /\bto_fahrenheit\b/, ...FAHRENHEIT_FILES);
      for (const path of FAHRENHEIT_FILES) assert.match(outcome.read(path), /\bcelsius_to_f\(/);
      assert.equal(shell(outcome, 'gcc -Werror=implicit-function-declaration -o templog src/*.c; ./templog 0'), '0.0 C 32.0 F');
    },
  },
  {
    text: 'I left debug prints all over the place, take them out',
    files: weather,
    edits: [
      ['skycast/display.py', '    print("DEBUG", report)\n', ''],
      ['skycast/alerts.py', '    print("DEBUG checking frost")\n', ''],
    ],
    check: (outcome) => assert.deepEqual(lines(outcome.run('python3', '-c', FORECASTS_WORK.join('\n'))), []),
  },
]);
