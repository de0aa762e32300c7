import type { ToolMode } from './events';

export interface RunSettings {
  /** Empty means `OLLAMA_HOST`, else the local server. */
  host: string;
  /** Empty means the last chosen, else the largest local model that fits. Overrides a team file's models. */
  model: string;
  /** The window in tokens, lowered to what the model allows. */
  context: number;
  /** Whether workers think as well as the architect. */
  think: boolean;
  toolMode: ToolMode | 'auto';
  /** A task's turns in a row without progress. */
  maxIter: number;
  /** A task's turns in all. */
  maxTurns: number;
}

export const defaultSettings: RunSettings = {
  host: '',
  model: '',
  context: 16_384,
  think: false,
  toolMode: 'auto',
  maxIter: 5,
  maxTurns: 40,
};

export const MIN_CONTEXT = 2048;
