import type { ChatModel } from '../models/chat-model';
import type { Ask } from '../tools/tool';
import type { Draft } from '../workspace/draft';
import type { EventSink } from './events';
import type { RunSettings } from './settings';

/** What the architect and every task of a run share. */
export interface RunContext {
  goal: string;
  settings: RunSettings;
  changeSet: Draft;
  /** The model for an agent that names this one, or none. */
  openModel: (agentsModel?: string) => Promise<ChatModel>;
  ask: Ask;
  emit: EventSink;
  signal: AbortSignal;
}
