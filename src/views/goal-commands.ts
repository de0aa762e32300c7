import * as vscode from 'vscode';
import { counted } from '../engine/report';
import type { RunSettings } from '../engine/settings';
import { warmUp } from '../engine/warm-up';
import type { Root } from '../workspace/workspace';
import type { RunPanel } from './panel/panel';
import type { Session } from './session';
import { openSettings, readSettings } from './settings';

export function registerGoalCommands(session: Session, panel: RunPanel): vscode.Disposable {
  /** A goal that was typed but never started. The box offers it again. */
  let unstartedGoal = '';

  async function runGoal(given?: unknown): Promise<void> {
    const roots = workspaceRoots();
    if (!roots.length) return void offerToOpenFolder();
    const reading = readSettings();
    if ('problem' in reading) return void offerToMend(reading.invalidSetting, reading.problem);

    const warming = new AbortController();
    // Menus pass their own arguments, which are never strings.
    let goal = typeof given === 'string' ? given.trim() : '';
    if (!goal) {
      // Loading a model beside a working one could push that one out of memory.
      goal = await askForGoal(unstartedGoal, session.running ? undefined : reading.settings, warming.signal);
      if (!goal) return warming.abort();
    }
    unstartedGoal = goal;
    await session.restored;
    // Checked again after every dialog, because another goal may have started while it was open.
    while (session.running || session.pendingChanges.length) {
      if (!(await (session.running ? offerToStop(session) : offerToSettleEdits(session)))) return warming.abort();
    }
    unstartedGoal = '';
    session.start(goal, roots, reading.settings);
    panel.show();
  }

  return vscode.Disposable.from(
    vscode.commands.registerCommand('agentTeam.runGoal', runGoal),
    vscode.commands.registerCommand('agentTeam.stop', () => session.stop()),
    vscode.commands.registerCommand('agentTeam.openSettings', () => openSettings()),
  );
}

function workspaceRoots(): Root[] {
  const folders = vscode.workspace.workspaceFolders ?? [];
  return folders.filter(({ uri }) => uri.scheme === 'file').map(({ name, uri }) => ({ name, folder: uri.fsPath }));
}

async function askForGoal(value: string, modelToLoad: RunSettings | undefined, signal: AbortSignal): Promise<string> {
  if (modelToLoad) void warmUp(modelToLoad, signal);
  const goal = await vscode.window.showInputBox({
    title: 'Agent Team: Run Goal',
    placeHolder: 'What should the team do?',
    prompt: 'No file changes until you accept its diff.',
    value,
    ignoreFocusOut: true,
  });
  return goal?.trim() ?? '';
}

async function offerToOpenFolder(): Promise<void> {
  const choice = await vscode.window.showErrorMessage('Agent Team works on the files of a folder. Open one first.', 'Open Folder');
  if (choice) await vscode.commands.executeCommand('vscode.openFolder');
}

async function offerToMend(setting: string, problem: string): Promise<void> {
  if (await vscode.window.showErrorMessage(problem, 'Open Setting')) await openSettings(setting);
}

async function offerToStop(session: Session): Promise<boolean> {
  const detail = `Stop "${session.state?.goal}" and run the new goal?`;
  const choice = await vscode.window.showWarningMessage('A goal is still running.', { modal: true, detail }, 'Stop and Run');
  if (choice) await session.stop();
  return choice !== undefined;
}

/** Resolves to whether every edit was decided. One in conflict stays, and holds the new goal back. */
async function offerToSettleEdits(session: Session): Promise<boolean> {
  const message = `The last run has ${counted(session.pendingChanges.length, 'change')} waiting for review.`;
  const detail = 'Decide on them before the new goal starts. If you review them first, Run Goal will offer your goal again.';
  const choices = [
    { title: 'Review', command: 'agentTeam.openChange' },
    { title: 'Accept All and Run', command: 'agentTeam.acceptAll' },
    { title: 'Reject All and Run', command: 'agentTeam.rejectAll' },
  ];
  const choice = await vscode.window.showWarningMessage(message, { modal: true, detail }, ...choices);
  if (choice) await vscode.commands.executeCommand(choice.command);
  return choice !== undefined && session.pendingChanges.length === 0;
}
