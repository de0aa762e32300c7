import { mkdir, rename, stat, unlink, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { diff3Merge } from 'node-diff3';
import writeFileAtomic from 'write-file-atomic';
import type { FileChange } from './draft';
import { decode, isBinary, revise, splitLines } from './text';
import type { Workspace } from './workspace';

/**
 * Carries out an accepted change, merged with what the user has done since. On a conflict it throws and writes nothing.
 * `keep` is given the bytes that are about to be replaced.
 */
export async function applyChange(workspace: Workspace, change: FileChange, keep: (replaced: Buffer) => void): Promise<void> {
  const { path, movedFrom, before, after } = change;
  const source = movedFrom ?? path;
  for (const named of [path, source]) {
    if (workspace.resolve(named) !== named) throw new Error(`${named} has become a link since this was proposed.`);
  }
  const current = workspace.read(source);
  const target = workspace.absolute(path);
  const isUnsaved = workspace.editors?.unsavedText(workspace.absolute(source)) !== undefined;
  if (isUnsaved && (!after || movedFrom)) throw new Error(`${source} has unsaved changes. Save or revert it first.`);

  if (!after) {
    if (!current) return;
    if (!before?.equals(current)) throw new Error(`${path} has changed since its deletion was proposed.`);
    keep(current);
    return unlink(target);
  }
  if (!before) {
    if (current?.equals(after)) return;
    if (current) throw new Error(`${path} has been created since this was proposed. Rename or delete it to accept this one.`);
    await mkdir(dirname(target), { recursive: true });
    return writeFileAtomic(target, after);
  }
  if (!current) throw new Error(`${source} has been deleted or moved since this was proposed.`);

  const merged = merge(source, before, current, after);
  if (movedFrom) {
    if (workspace.kindOf(path)) throw new Error(`${path} has been created since this move was proposed.`);
    await mkdir(dirname(target), { recursive: true });
    await rename(workspace.absolute(movedFrom), target);
  }
  if (merged.equals(current)) return;
  keep(current);
  if (isUnsaved) await workspace.editors?.replaceText(target, decode(merged));
  // An atomic write makes a new file, which would cut this one off from its other names.
  else if ((await stat(target)).nlink > 1) await writeFile(target, merged);
  else await writeFileAtomic(target, merged);
}

function merge(path: string, before: Buffer, current: Buffer, after: Buffer): Buffer {
  if (current.equals(before)) return after;
  if (after.equals(before)) return current;
  const conflict = new Error(`${path} has changed in the same lines since this was proposed. Undo that change, or reject this one.`);
  if (isBinary(current)) throw conflict;
  const lines = (bytes: Buffer) => splitLines(decode(bytes));
  const regions = diff3Merge(lines(current), lines(before), lines(after), { excludeFalseConflicts: true });
  if (regions.some((region) => region.conflict)) throw conflict;
  return revise(current, regions.flatMap((region) => region.ok ?? []).join(''));
}
