import * as vscode from 'vscode';
import type { ChangeSummary } from '../../engine/events';
import { counted } from '../../engine/report';
import type { Run } from '../../engine/run';
import { awaitsReview } from '../../engine/state';
import { messageOf, withoutLinks } from '../messages';
import type { RunPanel } from '../panel/panel';
import type { Session, SessionEvent } from '../session';
import { parseDiffUri, registerDiffFiles } from './diff-files';
import { closeDiffs, diffInTab, diffTabs, openDiff } from './diff-tabs';

/** A path from the panel or a script, a diff's URI from its title bar, a row of the tree, or nothing from the palette. */
type ChangeTarget = string | vscode.Uri | { changePath?: string } | undefined;
type Verdict = 'accept' | 'reject';

export function registerReview(session: Session, panel: RunPanel): vscode.Disposable {
  const reviewer = new Reviewer(session, panel);
  const command = (name: string, action: (target: ChangeTarget) => Promise<void>) =>
    vscode.commands.registerCommand(`agentTeam.${name}`, (target: ChangeTarget) => reviewer.inTurn(() => action(target)));
  return vscode.Disposable.from(
    registerDiffFiles(session),
    command('openChange', (target) => reviewer.open(reviewer.changeAt(target) ?? session.pendingChanges[0])),
    command('acceptChange', (target) => reviewer.decideOne('accept', target)),
    command('rejectChange', (target) => reviewer.decideOne('reject', target)),
    command('acceptAll', () => reviewer.decide('accept', session.pendingChanges)),
    command('rejectAll', () => reviewer.decide('reject', session.pendingChanges)),
    session.onEvent((event) => reviewer.follow(event)),
    vscode.window.onDidChangeActiveTextEditor(() => reviewer.updateTitleButtons()),
    vscode.window.tabGroups.onDidChangeTabs(() => reviewer.updateTitleButtons()),
  );
}

class Reviewer {
  private queue: Promise<void>;

  constructor(
    private readonly session: Session,
    private readonly panel: RunPanel,
  ) {
    this.queue = session.restored;
  }

  /** One action at a time, so that a double click cannot apply a change twice. */
  inTurn(action: () => Promise<void>): Promise<void> {
    this.queue = this.queue.then(action).catch((error) => void vscode.window.showErrorMessage(withoutLinks(messageOf(error))));
    return this.queue;
  }

  follow(event: SessionEvent): void {
    if (event.type === 'run-ended') void this.inTurn(() => this.open(this.session.pendingChanges[0], true));
    if (event.type === 'run-started') void this.inTurn(() => closeDiffs((diff) => diff.runId !== event.runId));
    if (event.type === 'change-withdrawn') void this.inTurn(() => closeDiffs((diff) => diff.path === event.path));
    if (event.type === 'run-replaced') this.updateTitleButtons();
  }

  /** The diff of a change that was decided can still be read, but has nothing to accept. */
  updateTitleButtons(): void {
    const change = this.changeAt(undefined);
    void vscode.commands.executeCommand('setContext', 'agentTeam.activeDiffIsPending', change !== undefined && awaitsReview(change));
  }

  changeAt(target: ChangeTarget): ChangeSummary | undefined {
    const { state } = this.session;
    const withPath = (path: string | undefined) => state?.changes.find((change) => change.path === path);
    if (typeof target === 'string') return withPath(target);
    if (target && !(target instanceof vscode.Uri)) return withPath(target.changePath);
    const diff = target ? parseDiffUri(target) : diffInTab(vscode.window.tabGroups.activeTabGroup.activeTab);
    return diff?.runId === state?.runId ? withPath(diff?.path) : undefined;
  }

  async open(change: ChangeSummary | undefined, unasked = false): Promise<void> {
    const { run } = this.session;
    if (!run || !change) return;
    if (run.review.texts(change.path)) await openDiff(run.state.runId, change, { panelColumn: this.panel.visibleColumn, unasked });
    else void vscode.window.showInformationMessage(withoutLinks(`The diff of ${change.path} is no longer kept.`));
  }

  async decideOne(verdict: Verdict, target: ChangeTarget): Promise<void> {
    const change = this.changeAt(target);
    if (!change) void vscode.window.showInformationMessage(`Open the diff of a proposed change to ${verdict} it.`);
    else if (awaitsReview(change)) await this.decide(verdict, [change]);
  }

  async decide(verdict: Verdict, changes: ChangeSummary[]): Promise<void> {
    const { run } = this.session;
    if (!run) return;
    if (this.session.running) return void vscode.window.showInformationMessage('The team is still working. Wait for it, or stop it first.');

    const decided = new Set<string>();
    const conflicts: ChangeSummary[] = [];
    for (const { path } of changes) {
      const outcome = verdict === 'accept' ? await run.review.accept(path) : run.review.reject(path);
      if (outcome?.status === 'conflict') conflicts.push(outcome);
      else decided.add(path);
    }
    // The next diff opens before this one closes, so that their editor group does not collapse in between.
    if (diffTabs((diff) => decided.has(diff.path)).some((tab) => tab.isActive)) await this.open(this.session.pendingChanges[0]);
    await closeDiffs((diff) => decided.has(diff.path));
    void reportConflicts(run, conflicts);
  }
}

async function reportConflicts(run: Run, [first, ...others]: ChangeSummary[]): Promise<void> {
  if (!first) return;
  const more = others.length ? ` ${counted(others.length, 'other change')} could not be applied either.` : '';
  const message = withoutLinks(`Not applied: ${first.problem ?? first.path}${more}`);
  if (await vscode.window.showWarningMessage(message, 'Open File')) {
    await vscode.commands.executeCommand('vscode.open', vscode.Uri.file(run.review.absolutePath(first.path)));
  }
}
