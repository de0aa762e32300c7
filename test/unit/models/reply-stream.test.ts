import assert from 'node:assert/strict';
import fc from 'fast-check';
import { ReplyStream } from '../../../src/models/reply-stream';
import { numberedLines, seeded } from '../support/sandbox';

function parse(chunks: string[], continuesPrefill = false) {
  const shown = { thinking: '', text: '' };
  const stream = new ReplyStream((channel, text) => (shown[channel] += text), continuesPrefill);
  for (const chunk of chunks) stream.addContent(chunk);
  stream.end();
  assert.deepEqual(shown, { thinking: stream.thinking, text: stream.text });
  return shown;
}

describe('a streamed reply', () => {
  it('has a leading think block moved to the reasoning', () => {
    assert.deepEqual(parse(['<thi', 'nk>plan</think>', '\n\nanswer']), { thinking: 'plan', text: 'answer' });
    assert.deepEqual(parse(['<think>never closed']), { thinking: 'never closed', text: '' });
  });

  it('keeps the tag where it is content', () => {
    assert.equal(parse(['Use <think>x</think>']).text, 'Use <think>x</think>');
    assert.equal(parse(['<think>x</think>'], true).text, '<think>x</think>');
  });

  it('parses the same however it is chunked', () => {
    const piece = fc.constantFrom('<think>', '</think>', '<thi', '</', '<', ' ', '\n', 'word', '😀');
    const reply = fc.tuple(fc.constantFrom('', '<think>', '\n<think>'), fc.array(piece)).map(([start, pieces]) => start + pieces.join(''));
    fc.assert(
      fc.property(reply, fc.array(fc.nat(40)), (text, cuts) => {
        const starts = [0, ...cuts.sort((a, b) => a - b)];
        assert.deepEqual(parse(starts.map((start, index) => text.slice(start, starts[index + 1]))), parse([text]));
      }),
      seeded(1000),
    );
  });

  it('ends early when one fragment repeats, but not when lines are merely alike', () => {
    assert.throws(() => parse(Array(500).fill('and so on, ')), /kept repeating/);
    assert.equal(parse([numberedLines(2000)]).text, numberedLines(2000));
  });
});
