import { z } from 'zod';
import { serverSchema } from '../../../models/schema';
import type { AskModel } from '../../model/requests';
import { STEP_EXAMPLES } from './examples';

const VERBS = ['fix', 'change', 'add', 'create', 'answer', 'rename', 'move', 'delete', 'refuse'] as const;
export type Verb = (typeof VERBS)[number];

/** How likely the model finds each verb. They add up to 1. */
export type VerbOdds = Record<Verb, number>;

/** Of a long goal, the start says what is wanted. The workers see all of it. */
const MAX_ASKED_CHARACTERS = 600;

/** The narrow questions that a small model can answer about one request. Most take a single token. */
export class Questions {
  private readonly line: string;

  constructor(
    private readonly askModel: AskModel,
    request: string,
  ) {
    this.line = request.replace(/\s+/g, ' ').trim().slice(0, MAX_ASKED_CHARACTERS);
  }

  async verbOdds(): Promise<VerbOdds> {
    const { odds } = await this.continueLine('', 1);
    const likelihood = (verb: Verb) => odds.find(({ token }) => token === ` ${verb}`)?.probability ?? 0;
    const total = VERBS.reduce((sum, verb) => sum + likelihood(verb), 0);
    const chosen = total ? undefined : await this.choose('Which action does it ask for?', 'The action is ', VERBS);
    return Object.fromEntries(VERBS.map((verb) => [verb, total ? likelihood(verb) / total : Number(verb === chosen)])) as VerbOdds;
  }

  /** How likely it is that the verb applies to many files, and that a second action follows. */
  async afterVerb(verb: Verb): Promise<{ all: number; more: number }> {
    const { odds } = await this.continueLine(` ${verb}`, 1);
    const likelihood = (wanted: string) => odds.find(({ token }) => token === wanted)?.probability ?? 0;
    return { all: likelihood(' all'), more: likelihood(',') };
  }

  /** What the model writes after these words: a file's name, a pattern, or "this to that". */
  async objectOf(words: string): Promise<string> {
    const { text } = await this.continueLine(` ${words}`, 24, ['\n', ',']);
    return text.trim();
  }

  /** The request in English, the language of most code. */
  async translation(): Promise<string> {
    const content = `Translate into English: ${this.line}`;
    const messages = [...STEP_EXAMPLES, { role: 'user' as const, content }];
    return (await this.askModel({ messages, prefill: 'In English: "', stop: ['\n', '"'], temperature: 0, maxTokens: 40 })).text;
  }

  /** One of `choices`, under a grammar that allows nothing else. */
  async choose<Choice extends string>(question: string, prefill: string, choices: readonly Choice[]): Promise<Choice> {
    const messages = [...STEP_EXAMPLES, { role: 'user' as const, content: `The user says: ${this.line}\n\n${question}` }];
    const { text } = await this.askModel({ messages, prefill, schema: serverSchema(z.enum(choices)), stop: ['\n', '" '], temperature: 0, maxTokens: 60 });
    const choice = choices.find((candidate) => candidate === text.trim().replace(/^"|"$/g, ''));
    if (choice === undefined) throw new Error(`Could not parse the model's plan: ${JSON.stringify(text)} is not one of ${choices.join(', ')}. Try a larger model.`);
    return choice;
  }

  private continueLine(words: string, maxTokens: number, stop?: string[]) {
    return this.askModel({ messages: STEP_EXAMPLES, prefill: `${this.line} =>${words}`, stop, maxTokens, temperature: 0, wantOdds: maxTokens === 1 });
  }
}
