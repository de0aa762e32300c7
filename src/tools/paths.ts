import { isSecret } from '../workspace/secrets';
import type { ToolContext } from './tool';

/** Resolves a path that a tool is about to open, asking first if the file holds secrets. */
export async function openPath(written: string, { draft, ask, signal }: ToolContext): Promise<string> {
  const path = draft.workspace.resolve(written.trim());
  if (isSecret(path) && draft.workspace.kindOf(path) === 'file') {
    const text = `${path} may hold keys or passwords. Let the agents open it?`;
    if (!(await ask({ kind: 'secret-file', path, text }, signal)))
      throw new Error(`The user did not allow opening ${path}. Go on without it.`);
  }
  return path;
}

/** The same for a file that is about to go. Resolving a link would make its target go instead. */
export async function openPathToRemove(written: string, context: ToolContext): Promise<string> {
  const path = await openPath(written, context);
  if (context.draft.workspace.isLink(written.trim())) throw new Error(`${written} is a link, and links cannot be moved or deleted.`);
  return path;
}

export const isRootFolder = (written: string): boolean => /^[./\\]?[/\\]?$/.test(written.trim());

export const endsInSlash = (written: string): boolean => /[/\\]$/.test(written.trim());
