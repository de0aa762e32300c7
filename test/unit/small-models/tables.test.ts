import assert from 'node:assert/strict';
import { promptOf, runToEnd, teamOf } from '../support/runs';

const LOANS = `book,days\n${Array.from({ length: 3000 }, (_, index) => `Book ${index},${index % 10}\n`).join('')}`;

async function work(files, task, ...replies: string[]) {
  const team = teamOf(task);
  team.agents[0].assigned_tools = task.output_files ? ['write_file', 'edit_file', 'save_table'] : ['query_table'];
  const ended = await runToEnd({ settings: { toolMode: 'constrained' }, files, team, script: replies.map((text) => ({ text })) });
  return { ...ended, text: ended.run.review.texts(task.output_files?.[0])?.after };
}

describe('a constrained worker with a table', () => {
  const exporting = { input_files: ['loans.csv'], output_files: ['loans.json'] };

  it('converts every row of a table that is too long to show, after mending its query', async () => {
    const { text, requests } = await work({ 'loans.csv': LOANS }, exporting, ' title FROM loans', ' book FROM loans');
    assert.equal(JSON.parse(text!).length, 3000);
    assert.match(promptOf(requests[1]), /no such column: title/);
  });

  it('fails rather than copy a part of it', async () => {
    const { state } = await work({ 'loans.csv': LOANS }, exporting, ' nonsense', ' nonsense');
    assert.deepEqual([state.status, state.changes], ['failed', []]);
  });

  it('does not replace a table with the result of a look-up', async () => {
    const edited = 'book,days\nEmma,9\nKim,2\n';
    const files = { 'loans.csv': edited.replace('9', '1') };
    const { text } = await work(files, { output_files: ['loans.csv'] }, "SELECT * FROM loans WHERE book = 'Emma'", edited);
    assert.equal(text, edited);
  });

  it('has code sort a list that the model only shuffled', async () => {
    const { text } = await work({ 'a.txt': 'b\nC\na\n' }, { output_files: ['a.txt'] }, 'a\nC\nb', ' line FROM a ORDER BY line');
    assert.equal(text, 'a\nb\nC\n');
  });

  it('answers from a query on all the rows', async () => {
    const { requests } = await work({ 'loans.csv': LOANS }, { input_files: ['loans.csv'] }, ' SUM(days) FROM loans', 'Many.');
    assert.match(promptOf(requests[1]), /13500/);
  });
});
