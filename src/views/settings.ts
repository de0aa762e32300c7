import * as vscode from 'vscode';
import { z } from 'zod';
import { MIN_CONTEXT, type RunSettings } from '../engine/settings';

const wholeNumberFrom = (least: number) => z.int(`a whole number, ${least} or more`).min(least);

const settingsSchema = z.object({
  host: z.string('an address such as http://127.0.0.1:11434').trim(),
  model: z.string("a model's name").trim(),
  context: wholeNumberFrom(MIN_CONTEXT),
  think: z.boolean('true or false'),
  toolMode: z.enum(['auto', 'native', 'constrained'], 'auto, native or constrained'),
  maxIter: wholeNumberFrom(1),
  maxTurns: wholeNumberFrom(1),
}) satisfies z.ZodType<RunSettings>;

export type SettingsReading = { settings: RunSettings } | { invalidSetting: string; problem: string };

/** VS Code only underlines a bad value in settings.json, and hands it over all the same. */
export function readSettings(): SettingsReading {
  const configuration = vscode.workspace.getConfiguration('agentTeam');
  const values = Object.fromEntries(Object.keys(settingsSchema.shape).map((key) => [key, configuration.get<unknown>(key)]));
  const parsed = settingsSchema.safeParse(values);
  if (parsed.success) return { settings: parsed.data };
  const issue = parsed.error.issues[0];
  const key = String(issue?.path[0]);
  const invalidSetting = `agentTeam.${key}`;
  return { invalidSetting, problem: `The setting ${invalidSetting} must be ${issue?.message}, but is ${JSON.stringify(values[key])}.` };
}

export async function openSettings(query = 'agentTeam.'): Promise<void> {
  // In a remote window, the User tab leaves out settings of `machine` scope.
  const command = vscode.env.remoteName ? 'workbench.action.openRemoteSettings' : 'workbench.action.openSettings';
  await vscode.commands.executeCommand(command, { query });
}
