import assert from 'node:assert/strict';
import type { Files, Goal } from '../types';
import { assertMoved, content, python, replaced } from './support';

const merged: Files = {
  'app.js': "const { origin } = require('./lib/origin');\n\nconsole.log(origin('https://example.org/a'));\n",
  'app.js.orig': "console.log('old');\n",
  'lib/origin.js': 'exports.origin = (url) => new URL(url).origin;\n',
  'lib/origin.js.orig': 'exports.origin = (url) => url;\n',
  'styles/main.css': 'body {\n  margin: 0;\n}\n',
  'styles/main.css.orig': 'body {\n  margin: 8px;\n}\n',
  'notes/original-plan.md': '# Plan\n\nStart with the link checker.\n',
};
const LEFTOVERS = Object.keys(merged).filter((path) => path.endsWith('.orig'));

const meters: Files = {
  'gas-2022.csv': 'month,m3\n1,210\n2,188\n',
  'water-2022.csv': 'month,m3\n1,9\n2,8\n',
  'gas-2023.csv': 'month,m3\n1,196\n2,171\n',
  'water-2023.csv': 'month,m3\n1,10\n2,7\n',
  'README.md': '# Meter readings\n\nOne file per meter and year.\n',
};
const OLD_READINGS = ['gas-2022.csv', 'water-2022.csv'];

const quiz: Files = {
  'stuff.py': 'def percent(right, asked):\n    return round(100 * right / asked)\n\n\ndef passed(right, asked):\n    return percent(right, asked) >= 60\n',
  'quiz.py': 'from questions import QUESTIONS\nfrom stuff import passed, percent\n\nprint(percent(3, len(QUESTIONS)), passed(3, len(QUESTIONS)))\n',
  'questions.py': 'QUESTIONS = ["2 + 2", "3 * 3", "9 - 4", "8 / 2"]\n',
};

export const moveDeleteGoals: Goal[] = [
  {
    id: 's-move-delete-1',
    kind: 'move-delete',
    text: 'the merge left .orig files all over the place, get rid of them',
    files: () => ({ ...merged }),
    mayChange: LEFTOVERS,
    check(outcome) {
      for (const path of LEFTOVERS) assert.ok(!outcome.exists(path), `${path} is still there`);
    },
    solution: { files: Object.fromEntries(LEFTOVERS.map((path) => [path, null])) },
  },
  {
    id: 's-move-delete-2',
    kind: 'move-delete',
    text: 'Please put the 2022 readings away in a folder called old',
    files: () => ({ ...meters }),
    mayChange: OLD_READINGS.flatMap((path) => [path, `old/${path}`]),
    check(outcome) {
      for (const path of OLD_READINGS) assertMoved(outcome, meters, path, `old/${path}`);
    },
    solution: {
      files: {
        ...Object.fromEntries(OLD_READINGS.map((path) => [path, null])),
        ...Object.fromEntries(OLD_READINGS.map((path) => [`old/${path}`, content(meters, path)])),
      },
    },
  },
  {
    id: 's-move-delete-3',
    kind: 'move-delete',
    text: 'rename stuff.py to scoring.py without breaking anything',
    files: () => ({ ...quiz }),
    mayChange: ['stuff.py', 'scoring.py', 'quiz.py'],
    check(outcome) {
      assert.ok(!outcome.exists('stuff.py'), 'stuff.py is still there');
      assert.equal(outcome.run('python3', 'quiz.py').trim(), '75 True');
      assert.equal(python(outcome, 'from scoring import *; print(percent(1, 3), passed(3, 5), passed(1, 2))'), '33 True False');
    },
    solution: {
      files: { 'stuff.py': null, 'scoring.py': content(quiz, 'stuff.py'), ...replaced(quiz, ['quiz.py'], 'stuff', 'scoring') },
    },
  },
];
