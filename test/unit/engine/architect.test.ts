import assert from 'node:assert/strict';
import { DONE, GOAL, lastMessage, promptOf, runToEnd, teamOf, writing } from '../support/runs';

const plan = (...tasks: object[]) => ({ text: JSON.stringify(teamOf(...tasks)) });

describe('the architect of a capable model', () => {
  it('plans under a grammar from the goal and a survey, and its team does the work', async () => {
    const { state, requests } = await runToEnd({
      team: null,
      files: { 'ledger.txt': 'opening balance', '.env': 'ledger=hunter2', 'ledger.pem': 'ledger hunter2' },
      script: [plan({ output_files: ['ledger.txt'] }), writing('ledger.txt', 'closing balance'), DONE],
    });
    assert.equal(state.status, 'done');
    assert.deepEqual(
      state.changes.map(({ path, kind }) => [path, kind]),
      [['ledger.txt', 'modified']],
    );
    assert.match(JSON.stringify(requests[0].format), /"enum":\["read_file"/);
    assert.equal(requests[0].tools, undefined);
    for (const part of [GOAL, 'opening balance']) assert.ok(promptOf(requests[0]).includes(part), part);
    assert.doesNotMatch(requests.map(promptOf).join(), /hunter2/);
  });

  it('thinks, while workers do so only when asked', async () => {
    for (const think of [false, true]) {
      const { requests } = await runToEnd({ team: null, settings: { think }, script: [plan({}), DONE] });
      assert.deepEqual(
        requests.map((request) => request.think),
        [true, think],
      );
    }
  });

  it('gets an invalid plan back with its faults', async () => {
    const { state, requests } = await runToEnd({
      team: null,
      script: [plan({ assigned_agent_role: 'Ghost' }), plan({ assigned_agent_role: 'writer ' }), DONE],
    });
    assert.match(lastMessage(requests[1]), /"Ghost", which no agent has/);
    assert.equal(state.status, 'done');
  });

  it('fails with the cause after three invalid plans', async () => {
    const { state, requests } = await runToEnd({ team: null, script: () => ({ text: 'I would rather not.' }) });
    assert.equal(requests.length, 3);
    assert.equal(state.status, 'failed');
    assert.match(state.error!.message, /Could not parse[^]*I would rather not/);
  });

  it('is asked again without thinking when it has spent its budget on that', async () => {
    const { state, requests } = await runToEnd({ team: null, script: [{ thinking: 'Let me see', doneReason: 'length' }, plan({}), DONE] });
    assert.deepEqual(
      requests.slice(0, 2).map(({ think }) => think),
      [true, false],
    );
    assert.equal(state.status, 'done');
  });
});
