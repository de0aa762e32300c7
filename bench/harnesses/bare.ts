import { readFileSync } from 'node:fs';
import { Ollama } from 'ollama';
import { fingerprint } from '../fingerprint';
import { writeFiles } from '../judge/workspace';
import type { Harness } from './harness';

const LONGEST_REPLY_TOKENS = 1024;

/** Asks the model for one Python function directly: the ceiling for any harness on HumanEval. */
export function bareModel(): Harness {
  return {
    name: 'bare',
    build: fingerprint(readFileSync(__filename, 'utf8')),
    isRival: true,
    async run({ text, files, workspace, host, model, signal }) {
      const [file, stub] = Object.entries(files)[0] ?? [];
      if (file === undefined || stub === undefined) throw new Error('The bare model needs a file to complete.');
      const ollama = new Ollama({ host, fetch: (url, init) => fetch(url, { ...init, signal }) });
      const content = `${text}\n\n\`\`\`python\n${stub}\`\`\`\n\nReply with the complete function in one code block.`;
      try {
        const { message } = await ollama.chat({ model, messages: [{ role: 'user', content }], options: { num_predict: LONGEST_REPLY_TOKENS } });
        // The later definition wins, and the stub's imports and helpers stay.
        writeFiles(workspace, { [file]: `${stub}\n\n${definitionsIn(message.content)}\n` });
        return { answer: message.content, exitStatus: 0, log: '' };
      } catch (error) {
        return { answer: '', exitStatus: 1, log: String(error) };
      }
    },
  };
}

/** The reply's code without the sample calls that follow it, since a wrong sample would fail a right function. */
function definitionsIn(reply: string): string {
  const blocks = [...reply.matchAll(/```\w*\n([^]*?)(?:```|$)/g)].map(([, code = '']) => code);
  const statements = (blocks.find((block) => /^def /m.test(block)) ?? reply).split(/\n(?=[^\s)#])/);
  return statements.slice(0, statements.findLastIndex((statement) => statement.startsWith('def ')) + 1).join('\n');
}
