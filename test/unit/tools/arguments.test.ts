import assert from 'node:assert/strict';
import { toolbox } from '../support/toolbox';

describe('arguments in the wrong shape', () => {
  const repairs = {
    'a number as a string': { path: 'a', start_line: '2' },
    'a JSON string': '{"path":"a","start_line":2}',
    'a name from another tool': { file_path: 'a', start_line: 2 },
    'null or nothing for an optional one': { path: 'a', start_line: 2, end_line: null, other: '' },
  };
  for (const [name, args] of Object.entries(repairs)) {
    it(`repairs ${name}`, async () =>
      assert.equal(await toolbox({ a: 'one\ntwo\n' }).succeeds('read_file', args), 'two\n[Lines 2-2 of 2.]'));
  }

  it('takes an object as the content of a JSON file', async () => {
    const { succeeds, pending } = toolbox();
    await succeeds('write_file', { path: 'a.json', content: { port: 1 } });
    assert.equal(pending('a.json'), '{\n  "port": 1\n}\n');
  });

  it('shows the right shape where the meaning is not plain', async () => {
    const { fails } = toolbox({ a: 'one' });
    for (const args of [{ path: ['a', 'b'] }, { path: 'a', start_line: 'top' }, 'a', null]) {
      assert.match(await fails('read_file', args), /Call it as read_file\(path: string, start_line\?: number, end_line\?: number\)/);
    }
    assert.match(await fails('write_file', { path: 'a' }), /content/);
  });
});
