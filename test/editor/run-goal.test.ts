import assert from 'node:assert/strict';
import { writeFiles } from '../support/editor-profile';
import { eventually } from '../support/eventually';
import { writerPlan } from '../support/scripted-team';
import { command, configure, folder, resetEditor, serve, typeInto } from './editor-helpers';

describe('Run Goal', () => {
  afterEach(async () => {
    await resetEditor();
    await configure('context', undefined);
  });

  it('sends the goal with the window that the settings name', async () => {
    const server = await serve([{ hang: true }]);
    await configure('context', 4096);
    await command('runGoal', 'Count the sheep');
    await eventually(() => assert.equal(server.requests.length, 1));
    assert.match(JSON.stringify(server.requests[0].messages), /Count the sheep/);
    assert.equal(server.requests[0].options.num_ctx, 4096);
  });

  it('shows the model unsaved typing', async () => {
    writeFiles(folder, { 'draft.txt': 'saved\n' });
    await typeInto('draft.txt', 0, 'not yet ');
    const server = await serve([writerPlan([]), { calls: [{ name: 'read_file', arguments: { path: 'draft.txt' } }] }, { text: 'Read.' }]);
    await command('runGoal', 'What is in the draft?');
    await eventually(() => assert.equal(server.requests.length, 3));
    assert.match(server.requests[2].messages.at(-1).content, /not yet saved/);
  });
});
