import path from 'node:path';
import * as vscode from 'vscode';
import type { ChangeSummary } from '../../engine/events';
import { awaitsReview } from '../../engine/state';
import { changeKindLabel } from '../labels';
import { DIFF_SCHEME, type DiffSide, diffUri, parseDiffUri } from './diff-files';

export function diffInTab(tab: vscode.Tab | undefined): DiffSide | undefined {
  return tab?.input instanceof vscode.TabInputTextDiff ? parseDiffUri(tab.input.modified) : undefined;
}

export function diffTabs(matches: (diff: DiffSide) => boolean): vscode.Tab[] {
  return vscode.window.tabGroups.all
    .flatMap((group) => group.tabs)
    .filter((tab) => {
      const diff = diffInTab(tab);
      return diff !== undefined && matches(diff);
    });
}

export async function closeDiffs(matches: (diff: DiffSide) => boolean): Promise<void> {
  const tabs = diffTabs(matches);
  if (tabs.length) await vscode.window.tabGroups.close(tabs);
}

/** Opens beside the panel. A diff that nobody asked for also leaves alone the editor that the user is typing in. */
export async function openDiff(runId: string, change: ChangeSummary, options: { panelColumn?: number; unasked?: boolean }): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  const typingColumn: number | undefined = options.unasked && editor?.document.uri.scheme !== DIFF_SCHEME ? editor?.viewColumn : undefined;
  const columns: number[] = [...diffTabs(() => true).map((tab) => tab.group.viewColumn), 1, 2, 3];
  const viewColumn = columns.find((column) => column !== options.panelColumn && column !== typingColumn);
  const standing = awaitsReview(change) ? 'proposed' : change.status;
  const title = `${path.posix.basename(change.path)} (${[standing, changeKindLabel(change)].filter(Boolean).join(', ')})`;
  const [before, after] = (['before', 'after'] as const).map((side) => diffUri({ runId, path: change.path, side }));
  const placement: vscode.TextDocumentShowOptions = { viewColumn, preserveFocus: typingColumn !== undefined, preview: true };
  await vscode.commands.executeCommand('vscode.diff', before, after, title, placement);
}
