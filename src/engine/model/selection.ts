import { type ChatModel, ModelError, type ModelInfo } from '../../models/chat-model';
import { findModel, hasCloudTag } from '../../models/ollama/catalog';
import { OllamaModel } from '../../models/ollama/model';
import { ollamaServer } from '../../models/ollama/server';
import type { RunContext } from '../context';
import { lastChosenModel, rememberModel } from '../data-folder';
import type { ToolMode } from '../events';
import type { Host } from '../host';
import type { RunSettings } from '../settings';

/** Smaller models get their first call right and then lose the thread. */
const FEWEST_PARAMETERS_FOR_NATIVE = 2.5e9;

export function toolModeFor(model: ModelInfo, { toolMode }: RunSettings): ToolMode {
  if (toolMode === 'native' && !model.canCallTools) {
    throw new ModelError('missing-model', `${model.name} cannot call tools. Set the tool mode to auto, or choose another model.`);
  }
  if (toolMode !== 'auto') return toolMode;
  return model.canCallTools && (model.parameterCount ?? Infinity) >= FEWEST_PARAMETERS_FOR_NATIVE ? 'native' : 'constrained';
}

/** The user's own choice comes first, then a team file's, then the default. */
export function modelOpener(settings: RunSettings, host: Host, signal: AbortSignal): RunContext['openModel'] {
  const server = ollamaServer(settings.host, host.remoteName);
  const chosen = settings.model.trim();
  const opened = new Map<string, ChatModel>();

  const requireConsent = async (model: string) => {
    const text = `The team file names ${model}, a cloud model. Send your goal and files to it, off this machine?`;
    if (!(await host.ask({ kind: 'cloud-model', model, text }, signal))) {
      throw new ModelError(
        'missing-model',
        `The team file names the cloud model ${model}, which was not allowed. Choose a model yourself to override it.`,
      );
    }
  };

  return async (agentsModel = '') => {
    const name = chosen || agentsModel;
    const known = opened.get(name);
    if (known) return known;
    // Even asking about such a name is passed on to the cloud.
    if (!chosen && hasCloudTag(name)) await requireConsent(name);
    const info = await findModel(server, { name, lastChosen: lastChosenModel(), window: settings.context }, signal);
    if (!chosen && info.isCloud) await requireConsent(name);
    if (chosen && !info.isCloud) rememberModel(chosen);
    const model = new OllamaModel(server, info);
    opened.set(name, model);
    return model;
  };
}
