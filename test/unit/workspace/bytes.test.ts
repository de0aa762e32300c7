import assert from 'node:assert/strict';
import fc from 'fast-check';
import { seeded, writeFiles } from '../support/sandbox';
import { toolbox } from '../support/toolbox';

const MARK = '\uFEFF';
const latin1 = (text: string) => Buffer.from(text, 'latin1');

async function edited(before: string | Buffer, old_text: string, new_text: string) {
  const { succeeds, draft } = toolbox({ file: before });
  await succeeds('edit_file', { path: 'file', old_text, new_text });
  return draft.read('file')!;
}

describe('the bytes of an edited file', () => {
  const cases = [
    ['CRLF', 'alpha\r\nbeta\r\ngamma', 'alpha\nbeta', 'one\ntwo', 'one\r\ntwo\r\ngamma'],
    ['mixed line ends', 'alpha\r\nbeta\ngamma\r\n', 'alpha\nbeta', 'one\ntwo', 'one\r\ntwo\ngamma\r\n'],
    ['the end of the last line that is named', 'alpha\r\nbeta\ngamma\r\n', 'alpha\nbeta', 'one', 'one\ngamma\r\n'],
    ['the right one of two equal lines', 'x\r\nx\ny\n', 'x\ny', 'y', 'x\r\ny\n'],
    ['lines that were converted twice', 'a\r\r\nb\r\r\n', 'b', 'c', 'a\r\r\nc\r\r\n'],
    ['CRLF in lines added at the end', 'a\r\nb', 'b', 'b\nc\n', 'a\r\nb\r\nc\r\n'],
    ['trailing spaces on a line given as context', 'a  \nb\n', 'a\nb', 'a\nc', 'a  \nc\n'],
    ['a byte-order mark', `${MARK}a\nb\n`, 'a', 'é', `${MARK}é\nb\n`],
    ['the tail after backticks', 'a = 1\ns = "```"\ntail\n', 'a = 1', 'a = "$&"', 'a = "$&"\ns = "```"\ntail\n'],
  ];
  for (const [name, before, oldText, newText, after] of cases) {
    it(`keeps ${name}`, async () => assert.equal((await edited(before, oldText, newText)).toString(), after));
  }

  it('keeps the rest of a file that is not UTF-8', async () => {
    assert.deepEqual(await edited(latin1('café\nn = 1 # thé\nnaïve\n'), 'n = 1', 'n = 2'), latin1('café\nn = 2 # thé\nnaïve\n'));
    assert.deepEqual(await edited(latin1('café\nn = 1\n'), 'caf\uFFFD\nn = 1', 'caf\uFFFD\nn = 2'), latin1('café\nn = 2\n'));
  });

  it('writes nothing, and names the cause, where bytes could not be kept', async () => {
    const { fails, draft } = toolbox({ latin: latin1('café = 1\nb\n'), wide: Buffer.from(`${MARK}a\nb\n`, 'utf16le') });
    assert.match(await fails('edit_file', { path: 'latin', old_text: 'b', new_text: 'é' }), /not UTF-8/);
    assert.match(await fails('edit_file', { path: 'latin', old_text: '1', new_text: '2' }), /not UTF-8/);
    assert.match(await fails('edit_file', { path: 'wide', old_text: 'b', new_text: 'c' }), /UTF-16/);
    assert.match(await fails('write_file', { path: 'wide', content: 'c' }), /UTF-16/);
    assert.deepEqual(draft.changes(), []);
  });

  it('keeps the byte-order mark and line ends through a rewrite, and adds neither', async () => {
    const { succeeds, pending } = toolbox({ marked: `${MARK}a\r\nb\r\n`, plain: 'a\nb\n' });
    await succeeds('write_file', { path: 'marked', content: 'x\ny\nz\n' });
    await succeeds('write_file', { path: 'plain', content: `${MARK}x\r\ny\r\n` });
    assert.deepEqual([pending('marked'), pending('plain')], [`${MARK}x\r\ny\r\nz\r\n`, 'x\ny\n']);
  });

  it('changes only the bytes that an edit names', async () => {
    const text = (...pieces: string[]) =>
      fc.array(fc.constantFrom('a', 'a', ' ', '\n', '\n', ...pieces), { maxLength: 10 }).map((all) => all.join(''));
    const around = text('\r\n', '\r\n', '\r\r\n', '\ra', 'é', '😀');
    const { folder, call, context, draft } = toolbox();
    await fc.assert(
      fc.asyncProperty(fc.constantFrom('', MARK), around, around, around, text('ü'), async (mark, head, named, tail, replacement) => {
        writeFiles(folder, { file: `${mark}${head}<${named}>${tail}` });
        context.draft = draft.layer();
        assert.ok((await call('edit_file', { path: 'file', old_text: `<${named}>`, new_text: replacement })).ok);
        const after = context.draft.read('file')!.toString();
        assert.ok(after.startsWith(mark + head) && after.endsWith(tail), JSON.stringify(after));
        assert.equal(after.slice((mark + head).length, after.length - tail.length).replaceAll('\r', ''), replacement);
      }),
      seeded(500),
    );
  });
});
