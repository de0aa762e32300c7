import { splitLines } from '../../../workspace/text';
import { RETRY_TEMPERATURE } from '../../model/requests';
import { estimateTokens } from '../../model/tokens';
import { matchingSections, type Section } from '../../survey/excerpts';
import { Query } from '../../survey/words';
import { fenced } from '../../fence';
import type { Worker } from '../worker';
import { askForText } from './plain-text';
import { narrowPrompt } from './prompt';
import { splice } from './splice';

/** A shorter file is rewritten whole. Of a longer one, only the part that matters is, since each token written takes time. */
const WHOLE_FILE_CHARACTERS = 700;
const SECTION_CHARACTERS = 2000;
const NEW_FILE_TOKENS = 1500;
const ROOM_TO_GROW_TOKENS = 500;

export interface Retry {
  count: number;
  reason: string;
}

const otherInputs = ({ task }: Worker, path: string) => task.input_files.filter((input) => input !== path);

const afterFailure = (retry?: Retry) => (retry ? ` An earlier try failed: ${retry.reason}` : '');

/** The text of a new file; nothing if the model wrote none that is whole. */
export async function composeFile(worker: Worker, path: string, retry?: Retry): Promise<string | undefined> {
  const messages = await narrowPrompt(worker, otherInputs(worker, path), { instruction: `Write the file ${path}.${afterFailure(retry)}` });
  const text = await askForText(worker, { messages, path, temperature: retry ? RETRY_TEMPERATURE : 0, maxTokens: NEW_FILE_TOKENS });
  return text?.trim() ? text : undefined;
}

/** The whole new text of an existing file, of which the model rewrites one section. */
export async function reviseFile(worker: Worker, path: string, original: string, retry?: Retry): Promise<string | undefined> {
  const { task, context } = worker;
  const lines = splitLines(original);
  const section = await sectionToRewrite(path, original, new Query(context.goal));
  const old = lines.slice(section.start, section.end).join('');
  const isWhole = old === original;
  const messages = await narrowPrompt(worker, otherInputs(worker, path), {
    shown: `${isWhole ? path : `Part of ${path}`}:\n${fenced(path, old)}`,
    instruction: `Rewrite ${isWhole ? path : 'this part'} with the change that the user needs. Keep the rest as it is.${afterFailure(retry)}`,
  });
  const maxTokens = estimateTokens(old) + ROOM_TO_GROW_TOKENS;
  const reply = await askForText(worker, { messages, path, old, maxTokens, temperature: retry ? RETRY_TEMPERATURE : 0 });
  return reply?.trim() ? splice(path, original, section, reply, `${context.goal}\n${task.description}`) : undefined;
}

async function sectionToRewrite(path: string, text: string, query: Query): Promise<Section> {
  const lineCount = splitLines(text).length;
  const whole = { start: 0, end: lineCount };
  if (text.length <= WHOLE_FILE_CHARACTERS) return whole;
  const [best] = await matchingSections(path, text, query, SECTION_CHARACTERS);
  return best ?? (text.length <= SECTION_CHARACTERS ? whole : { start: Math.max(0, lineCount - 10), end: lineCount });
}
