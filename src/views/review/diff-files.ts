import * as vscode from 'vscode';
import type { Session } from '../session';

export const DIFF_SCHEME = 'agent-team';

export interface DiffSide {
  runId: string;
  path: string;
  side: 'before' | 'after';
}

export function diffUri({ runId, path, side }: DiffSide): vscode.Uri {
  return vscode.Uri.from({ scheme: DIFF_SCHEME, path: `/${path}`, query: `${side}.${runId}` });
}

export function parseDiffUri(uri: vscode.Uri): DiffSide | undefined {
  const [, side, runId] = /^(before|after)\.(.+)$/.exec(uri.query) ?? [];
  if (uri.scheme !== DIFF_SCHEME || !runId) return undefined;
  return { runId, path: uri.path.slice(1), side: side === 'before' ? 'before' : 'after' };
}

/** Serves both sides of each diff. It is a file system so that VS Code reopens the diffs after a reload. */
export function registerDiffFiles(session: Session): vscode.Disposable {
  const changed = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  // VS Code reads a file again only if its time has moved forward.
  let mtime = Date.now();

  async function readFile(uri: vscode.Uri): Promise<Uint8Array> {
    await session.restored;
    const file = parseDiffUri(uri);
    const texts = file && file.runId === session.state?.runId ? session.run?.review.texts(file.path) : undefined;
    if (!file || !texts) throw vscode.FileSystemError.FileNotFound(uri);
    const bytes = Buffer.from(texts[file.side]);
    // Where `files.encoding` would garble UTF-8, a byte-order mark overrules it. Elsewhere the status bar would show one that is not there.
    const readsBack = await vscode.workspace.decode(bytes, { uri }).then(
      (text) => text === texts[file.side],
      () => true,
    );
    return readsBack ? bytes : Buffer.from(`\uFEFF${texts[file.side]}`);
  }

  function refuse(uri: vscode.Uri): never {
    throw vscode.FileSystemError.NoPermissions(uri);
  }

  const provider: vscode.FileSystemProvider = {
    onDidChangeFile: changed.event,
    readFile,
    stat: async (uri) => ({ type: vscode.FileType.File, ctime: 0, mtime, size: (await readFile(uri)).length }),
    watch: () => vscode.Disposable.from(),
    readDirectory: () => [],
    createDirectory: refuse,
    writeFile: refuse,
    delete: refuse,
    rename: refuse,
  };

  return vscode.Disposable.from(
    changed,
    vscode.workspace.registerFileSystemProvider(DIFF_SCHEME, provider, {
      isCaseSensitive: true,
      isReadonly: new vscode.MarkdownString('This is a proposal. Accept it, then edit the file itself.'),
    }),
    session.onEvent((event) => {
      if (event.type !== 'change-updated' || !session.state) return;
      mtime++;
      const file = { runId: session.state.runId, path: event.change.path };
      changed.fire(
        (['before', 'after'] as const).map((side) => ({ type: vscode.FileChangeType.Changed, uri: diffUri({ ...file, side }) })),
      );
    }),
  );
}
