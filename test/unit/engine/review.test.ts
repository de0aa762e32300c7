import assert from 'node:assert/strict';
import { eventually } from '../../support/eventually';
import { writeCalls } from '../../support/scripted-team';
import { DONE, launch, runToEnd, teamOf, writing } from '../support/runs';
import { filesIn, writeFiles } from '../support/sandbox';

describe('the review', () => {
  it('writes what is accepted, once, and not what is rejected', async () => {
    const { run, folder } = await runToEnd({
      files: { a: 'one\ntwo\n', b: 'old' },
      script: [{ calls: writeCalls({ a: 'one\n2\n3\n', b: 'new' }) }, DONE],
    });
    assert.deepEqual(run.review.texts('a'), { before: 'one\ntwo\n', after: 'one\n2\n3\n' });
    assert.deepEqual([run.state.changes[0].addedLines, run.state.changes[0].removedLines], [2, 1]);
    run.review.reject('b');
    const verdicts = await Promise.all(['a', 'a', 'b'].map((path) => run.review.accept(path)));
    assert.deepEqual(
      verdicts.map(({ status }) => status),
      ['accepted', 'accepted', 'rejected'],
    );
    assert.deepEqual(filesIn(folder), { a: 'one\n2\n3\n', b: 'old' });
  });

  it('keeps a change in conflict until the cause is gone', async () => {
    const { run, folder } = await runToEnd({ files: { a: 'old' }, script: [writing('a', 'new'), DONE] });
    writeFiles(folder, { a: 'mine' });
    assert.equal((await run.review.accept('a')).status, 'conflict');
    writeFiles(folder, { a: 'old' });
    assert.equal((await run.review.accept('a')).status, 'accepted');
    assert.deepEqual(filesIn(folder), { a: 'new' });
  });

  it('shows a diff while the run goes on, but accepts none', async () => {
    const { run, folder } = await launch({ team: teamOf({}, {}), script: [writing('a', 'new'), DONE, { hang: true }] });
    await eventually(() => assert.equal(run.review.texts('a')?.after, 'new'));
    await assert.rejects(run.review.accept('a'), /once the run has ended/);
    assert.deepEqual(filesIn(folder), {});
  });
});
