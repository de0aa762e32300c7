import assert from 'node:assert/strict';
import { toolModeFor } from '../../../src/engine/model/selection';
import { defaultSettings } from '../../../src/engine/settings';
import { agent, DONE, runToEnd, task } from '../support/runs';

const models = [
  { name: 'large', size: 2 },
  { name: 'small', size: 1 },
  { name: 'big:cloud' },
  { name: 'alias', remote_host: 'https://cloud.invalid' },
];
const teamWith = (model: string) => ({ agents: [agent({ model })], tasks: [task()] });

describe('the model of a run', () => {
  it('is the chosen one, else that of the team file, else the last chosen', async () => {
    const used = async (scenario: object) => (await runToEnd({ models, script: [DONE], ...scenario })).requests[0].model;
    assert.equal(await used({}), 'large');
    assert.equal(await used({ team: teamWith('big:cloud'), settings: { model: 'small' } }), 'small');
    assert.equal(await used({ team: teamWith('large') }), 'large');
    assert.equal(await used({}), 'small');
  });

  it('gets a message with the fix when it is missing', async () => {
    const { state } = await runToEnd({ models, script: [], settings: { model: 'absent' } });
    assert.equal(state.error!.kind, 'model');
    assert.match(state.error!.message, /ollama pull absent.*large, small/);
  });

  for (const model of ['big:cloud', 'alias']) {
    it(`is the cloud model ${model} of a team file only with consent, asked once`, async () => {
      for (const allows of [false, true]) {
        const { state, requests, events } = await runToEnd({
          models,
          team: teamWith(model),
          script: [DONE],
          host: { ask: async () => allows },
        });
        assert.equal(events.filter(({ type }) => type === 'question-asked').length, 1);
        assert.deepEqual([state.status, requests.length], allows ? ['done', 1] : ['failed', 0]);
      }
    });
  }

  it('calls tools natively unless it is small or cannot', () => {
    const capable = { name: 'm', window: 4096, canCallTools: true, canThink: false, parameterCount: 8e9, isCloud: false };
    assert.equal(toolModeFor(capable, defaultSettings), 'native');
    assert.equal(toolModeFor({ ...capable, parameterCount: 1.7e9 }, defaultSettings), 'constrained');
    assert.equal(toolModeFor({ ...capable, canCallTools: false }, defaultSettings), 'constrained');
    assert.equal(toolModeFor(capable, { ...defaultSettings, toolMode: 'constrained' }), 'constrained');
    assert.throws(() => toolModeFor({ ...capable, canCallTools: false }, { ...defaultSettings, toolMode: 'native' }), /cannot call tools/);
  });
});
