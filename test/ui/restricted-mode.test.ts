import assert from 'node:assert/strict';
import { startScriptedOllama } from '../support/scripted-ollama';
import { runThatWrites } from '../support/scripted-team';
import { shows, startPackagedEditor } from '../support/workbench';

describe('the packaged extension in Restricted Mode', function () {
  this.timeout(120_000);
  let editor, server;

  before(async () => {
    server = await startScriptedOllama(runThatWrites({ 'note.txt': 'hello\n' }));
    editor = await startPackagedEditor({ trusted: false });
  });
  after(async () => {
    await editor?.stop();
    await server?.close();
  });

  it("runs a goal, and ignores the workspace's settings", async () => {
    const files = { '.vscode/settings.json': JSON.stringify({ 'agentTeam.model': 'planted:1b', 'agentTeam.context': 2048 }) };
    const ui = await editor.open({ files, settings: { 'agentTeam.host': server.host, 'agentTeam.context': 4096 } });
    await shows(ui.page.locator('.part.statusbar'), /Restricted Mode/);
    await ui.runGoal('Write a note');
    await shows(ui.proposedText, /hello/);
    assert.deepEqual([server.requests[0].model, server.requests[0].options.num_ctx], ['scripted:8b', 4096]);
  });
});
