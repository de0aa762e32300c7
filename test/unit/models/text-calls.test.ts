import assert from 'node:assert/strict';
import { parseLooseJson } from '../../../src/models/loose-json';
import { callsInText } from '../../../src/models/text-calls';

const found = (text: string) => callsInText(text, ['read_file', 'write_file']).map(({ name, args }) => ({ name, arguments: args }));
const READ = { name: 'read_file', arguments: { path: 'a.txt' } };
const JSON_READ = JSON.stringify(READ);
const MARKUP_READ = '<function=read_file>\n<parameter=path>\na.txt\n';
const write = (content: string) => ({ name: 'write_file', arguments: { path: 'a', content } });

describe('a call written as text', () => {
  const forms = {
    'bare JSON': JSON_READ,
    'a fence': `\`\`\`json\n${JSON_READ}\n\`\`\``,
    'tags after prose': `I will look.\n<tool_call>\n${JSON_READ}\n</tool_call>`,
    'an unclosed tag and brace': `<tool_call>${JSON_READ.slice(0, -1)}`,
    'a Mistral list': `[TOOL_CALLS][${JSON_READ}]`,
    markup: `<tool_call>\n${MARKUP_READ}</parameter>\n</function>\n</tool_call>`,
    'markup without closing tags': MARKUP_READ,
    'markup after prose': `I will look. <tool_call>${MARKUP_READ}`,
    'markup around JSON': '<function=read_file>{"path":"a.txt"}</function>',
  };
  for (const [name, text] of Object.entries(forms)) {
    it(`is found in ${name}`, () => {
      const calls = found(text).map((call) =>
        typeof call.arguments === 'string' ? { ...call, arguments: JSON.parse(call.arguments) } : call,
      );
      assert.deepEqual(calls, [READ]);
    });
  }

  it('is found twice where there are two', () => {
    assert.deepEqual(found(`<tool_call>${JSON_READ}</tool_call>\n`.repeat(2)), [READ, READ]);
    assert.deepEqual(found(`<tool_call>\n${MARKUP_READ}`.repeat(2)), [READ, READ]);
  });

  it('is not found in an answer that quotes JSON', () => {
    assert.deepEqual(found(`A call looks like ${JSON_READ}, you see.`), []);
    assert.deepEqual(found('{"name":"my-package","version":"1.0.0"}'), []);
  });

  it('keeps all of a file that holds tags itself', () => {
    const json = write('Calls start with <tool_call>{"name": "x"} and so on');
    assert.deepEqual(found(`<tool_call>${JSON.stringify(json)}</tool_call>`), [json]);
    const xml = '<function>f</function>\n<tail/>';
    assert.deepEqual(found(`<function=write_file><parameter=path>a</parameter><parameter=content>\n${xml}\n</parameter></function>`), [
      write(xml),
    ]);
  });

  it('keeps all of a file with braces when the closing braces are missing', () => {
    const call = write('function f() {}\nf();\n');
    assert.deepEqual(found(`<tool_call>${JSON.stringify(call).slice(0, -2)}</tool_call>`), [call]);
  });
});

describe('loose JSON', () => {
  it('is taken out of prose, and mended', () => {
    assert.deepEqual(parseLooseJson('Here:\n```json\n{"a": [1,],}\n```'), { a: [1] });
    assert.deepEqual(parseLooseJson('Here: {"a": 1} I chose "a".'), { a: 1 });
    assert.throws(() => parseLooseJson('Sorry.'), /not JSON: "Sorry\."/);
  });
});
