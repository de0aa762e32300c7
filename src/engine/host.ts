import type { Ask } from '../tools/tool';
import type { Editors } from '../workspace/workspace';

/** What the editor or the terminal gives the engine. */
export interface Host {
  ask: Ask;
  editors?: Editors;
  /** In a remote window, its kind (`ssh-remote`, `wsl`), so that errors can say which machine localhost is. */
  remoteName?: string;
}
