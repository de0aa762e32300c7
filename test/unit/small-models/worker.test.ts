import assert from 'node:assert/strict';
import { promptTokens } from '../../../src/engine/model/tokens';
import { calling, DONE, promptOf, runToEnd, teamOf } from '../support/runs';

const settings = { toolMode: 'constrained' as const };
const proposed = (run, path) => run.review.texts(path)?.after;

describe('a constrained worker', () => {
  it('writes a planned file with one request, which carries the whole brief', async () => {
    const { run, requests } = await runToEnd({ settings, team: teamOf({ output_files: ['a.py'] }), script: [{ text: 'print(1)' }] });
    assert.equal(proposed(run, 'a.py'), 'print(1)\n');
    assert.equal(requests.length, 1);
    for (const part of ['Writer', 'Keep the books', 'Careful with sums', 'Do the work', 'A tidy result', 'Bring the ledger']) {
      assert.ok(promptOf(requests[0]).includes(part), part);
    }
    assert.ok(promptTokens(requests[0] as never) <= 700);
  });

  it('keeps the fences inside Markdown, and drops the words after its end', async () => {
    const page = '# Use\n\n```sh\nrun\n```\n';
    const { run } = await runToEnd({
      settings,
      team: teamOf({ output_files: ['a.md'] }),
      script: [{ text: `${page}\`\`\`\nI hope this helps.` }],
    });
    assert.equal(proposed(run, 'a.md'), page);
  });

  it('tries again from the original, with the reason and other sampling, when its text does not parse', async () => {
    const files = { 'a.json': '{ "size": 1 }\r\n' };
    const script = [{ text: '{ "size": 2 ' }, { text: '{ "size": 2 }' }];
    const { run, requests } = await runToEnd({ settings, files, team: teamOf({ output_files: ['a.json'] }), script });
    assert.equal(proposed(run, 'a.json'), '{ "size": 2 }\n');
    assert.match(promptOf(requests[1]), /"size": 1[^]*does not parse/);
    assert.ok(requests[1].options.temperature! > requests[0].options.temperature!);
  });

  it('does not take a function left without a body for done', async () => {
    const files = { 'a.py': 'def half(x):\n    """Half of x."""\n    raise NotImplementedError\n' };
    const script = [{ text: '' }, { text: 'def half(x):\n    return x / 2' }];
    const { run } = await runToEnd({ settings, goal: 'implement half', files, team: teamOf({ output_files: ['a.py'] }), script });
    assert.match(proposed(run, 'a.py'), /return x \/ 2/);
  });

  it('adds a forgotten import, but none for a name that is defined', async () => {
    const text = '"""Doc."""\ndef main(time):\n    print(sys.argv, time.hour)';
    const { run } = await runToEnd({ settings, team: teamOf({ output_files: ['a.py'] }), script: [{ text }] });
    assert.equal(proposed(run, 'a.py'), `${text.replace('def', 'import sys\n\n\ndef')}\n`);
  });

  it('drops a trailing comma from JSON, but not from its strings', async () => {
    const { run } = await runToEnd({ settings, team: teamOf({ output_files: ['a.json'] }), script: [{ text: '["a,]", 1,]' }] });
    assert.equal(proposed(run, 'a.json'), '["a,]", 1]\n');
  });

  it('is told how the files beside a new one are tied in', async () => {
    const files = { 'old.go': 'package lamps\n' };
    const { requests } = await runToEnd({ settings, files, team: teamOf({ output_files: ['a.go'] }), script: [{ text: 'package lamps' }] });
    assert.match(promptOf(requests[0]), /Start it with: package lamps/);
  });

  it('writes nothing that was cut off', async () => {
    const { state } = await runToEnd({
      settings,
      team: teamOf({ output_files: ['a.txt'] }),
      script: () => ({ text: 'half', doneReason: 'length' }),
    });
    assert.deepEqual([state.status, state.changes], ['failed', []]);
  });

  it('shows only the function that matters of a long file', async () => {
    const long = Array.from({ length: 2000 }, (_, index) => `def step_${index}():\n    return ${index}\n\n`).join('');
    const team = teamOf({ output_files: ['steps.py'] });
    const script = [{ text: 'def step_1234():\n    return 0' }];
    const { run, requests } = await runToEnd({ settings, goal: 'step_1234 should give 0', files: { 'steps.py': long }, team, script });
    assert.equal(proposed(run, 'steps.py'), long.replace('return 1234', 'return 0'));
    assert.doesNotMatch(promptOf(requests[0]), /step_1233/);
  });

  it('chooses its steps under a grammar where the task leaves them open', async () => {
    const script = [{ text: '{"tool":"write_file","path":"a.txt"}' }, { text: 'Hello' }, { text: '{"tool":"finish"}' }, DONE];
    const { run, state, requests } = await runToEnd({ settings, script });
    assert.deepEqual([state.status, state.answer, proposed(run, 'a.txt')], ['done', 'Done.', 'Hello\n']);
    assert.deepEqual(
      requests.map(({ format, tools }) => [Boolean(format), tools]),
      [true, false, true, false].map((has) => [has, undefined]),
    );
  });
});

describe('a native worker', () => {
  it('is told of the imports and uses that its change broke', async () => {
    const files = {
      'a.js': 'export const LIMIT = 1;\nexport const OTHER = 2;\n',
      'b.js': "import { LIMIT } from './a.js';\n",
      'c.js': "import './b.js';\n",
    };
    const team = teamOf({});
    team.agents[0].assigned_tools.push('move_file');
    const script = [
      calling('edit_file', { path: 'a.js', old_text: 'export const LIMIT = 1;\n', new_text: '' }),
      calling('move_file', { path: 'b.js', new_path: 'd.js' }),
      DONE,
      DONE,
    ];
    const { requests } = await runToEnd({ files, team, script });
    assert.match(promptOf(requests[3]), /c\.js imports \.\/b\.js, which is not there.*d\.js still uses LIMIT/);
  });
});
