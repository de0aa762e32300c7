import assert from 'node:assert/strict';
import { office, ops, sensor, site, todo } from '../projects';
import { gone, lines, moved } from './checks';
import { goalsOf } from './goal';

const NOTES_TO_ARCHIVE = { 'meetings/2024-03-04.md': 'archive/2024-03-04.md', 'meetings/2024-03-11.md': 'archive/2024-03-11.md' };
const SAMPLE_RENAME = { 'samples/greenhouse.csv': 'samples/polytunnel.csv' };

export const moveDelete = goalsOf('move-delete', [
  {
    text: 'get rid of all .tmp files',
    files: ops,
    writes: { 'tmp/upload-1.tmp': null, 'tmp/upload-2.tmp': null },
    check: (outcome) => gone(outcome, 'tmp/upload-1.tmp', 'tmp/upload-2.tmp'),
  },
  {
    text: 'Переименуй greenhouse.csv в polytunnel.csv',
    files: sensor,
    moves: SAMPLE_RENAME,
    check: (outcome) => moved(outcome, sensor, SAMPLE_RENAME),
  },
  {
    text: 'Would you move the meeting notes of 4 and 11 March into a new top-level folder called archive?',
    files: office,
    moves: NOTES_TO_ARCHIVE,
    check: (outcome) => moved(outcome, office, NOTES_TO_ARCHIVE),
  },
  {
    text: 'one of the two stylesheets isnt used by any page, delete that one',
    files: site,
    writes: { 'css/unused.css': null },
    check: (outcome) => gone(outcome, 'css/unused.css'),
  },
  {
    text: 'rename search.js to find.js without breaking the cli',
    files: todo,
    moves: { 'lib/search.js': 'lib/find.js' },
    edits: [['cli.js', './lib/search', './lib/find']],
    check(outcome) {
      gone(outcome, 'lib/search.js');
      assert.match(outcome.read('lib/find.js'), /module\.exports/);
      assert.deepEqual(lines(outcome.run('node', 'cli.js', 'find', 'rent')), ['Pay rent']);
      assert.equal(lines(outcome.run('node', 'cli.js', 'list')).length, 4);
    },
  },
]);
