import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dataFolder } from '../../../src/engine/data-folder';
import { startScriptedOllama } from '../../support/scripted-ollama';
import { DONE, refusingHost, runToEnd } from '../support/runs';

async function closedAddress() {
  const server = await startScriptedOllama([]);
  await server.close();
  return server.host;
}

describe('a faulty server', () => {
  const passingFaults = {
    'a tool call that it cannot parse': { error: { status: 500, message: 'error parsing tool call: raw={' } },
    'a broken stream': { text: 'Half an ans', breakOff: true },
    'being busy': { error: { status: 503, message: 'server busy' } },
  };
  for (const [name, fault] of Object.entries(passingFaults)) {
    it(`is tried again after ${name}`, async () => {
      const { state } = await runToEnd({ script: [fault, DONE] });
      assert.deepEqual([state.status, state.answer], ['done', 'Done.']);
    });
  }

  it('is tried again three times at most, and a broken stream never counts', async () => {
    const { state, requests } = await runToEnd({ script: () => ({ text: 'All done.', breakOff: true }) });
    assert.equal(requests.length, 4);
    assert.deepEqual([state.status, state.tasks[0].status, state.answer], ['failed', 'failed', '']);
    assert.match(state.error!.message, /broke off/);
  }).timeout(60_000);

  it('is not tried again when that cannot help', async () => {
    const { state, requests } = await runToEnd({
      script: () => ({ error: { status: 500, message: 'model requires more system memory' } }),
    });
    assert.equal(requests.length, 1);
    assert.match(state.error!.message, /Choose a smaller model/);
  });

  it('gets a message with the fix when it is missing', async () => {
    const { state } = await runToEnd({ script: [], settings: { host: await closedAddress() } });
    assert.equal(state.error!.kind, 'server');
    assert.match(state.error!.message, /does not answer at http:\/\/127\.0\.0\.1:\d+.*ollama serve/);
  });

  it('is said to be on the remote machine in a remote window', async () => {
    const { state } = await runToEnd({
      script: [],
      settings: { host: await closedAddress() },
      host: { ...refusingHost, remoteName: 'wsl' },
    });
    assert.match(state.error!.message, /\(wsl\), that address is the remote machine.*Start Ollama there/);
  });

  it('may send 200,000 chunks, which the state and the journal hold as one message', async () => {
    const text = Array.from({ length: 200_000 }, (_, index) => `${index} `);
    const { state } = await runToEnd({ script: [{ text }] });
    assert.ok(state.answer === text.join('').trim());
    assert.equal(state.tasks[0].transcript.length, 1);
    assert.ok(readFileSync(join(dataFolder('runs'), `${state.runId}.jsonl`), 'utf8').split('\n').length < 20);
  }).timeout(120_000);
});
