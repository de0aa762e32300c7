import { posix } from 'node:path';
import type { Draft } from '../../workspace/draft';
import { textFiles } from '../../workspace/search';
import { isSecret } from '../../workspace/secrets';
import { definedNames, outline } from '../syntax/outline';
import { type Mention, PathIndex } from './mentions';
import { type Hits, hitsOf, rank } from './ranking';
import { Query } from './words';

/** How many of the best files are parsed, to tell defining a name from merely using it. */
const PARSED_FILES = 8;

export interface RankedFile {
  path: string;
  score: number;
  /** The goal's words and names that it holds. */
  hits: Hits;
}

/** What code can find out about a goal without the model. Files that hold secrets are left out of all of it. */
export class Survey {
  readonly mentions: Mention[];

  private constructor(
    readonly goal: string,
    readonly draft: Draft,
    readonly paths: PathIndex,
    private readonly signal: AbortSignal,
  ) {
    this.mentions = paths.mentionsIn(goal);
  }

  static async take(goal: string, draft: Draft, signal: AbortSignal): Promise<Survey> {
    return new Survey(goal, draft, new PathIndex((await draft.list()).filter((path) => !isSecret(path))), signal);
  }

  /** The files that the goal names one by one. */
  get namedFiles(): string[] {
    return [...new Set(this.mentions.flatMap((mention) => (mention.kind === 'file' ? mention.files : [])))];
  }

  /** The text files that have to do with `subject`, best first. */
  async rankFiles(subject: string, among = this.paths.files): Promise<RankedFile[]> {
    const query = new Query(subject);
    const files: { path: string; hits: Hits }[] = [];
    for await (const batch of textFiles(this.draft, among, this.signal)) {
      for (const { path, text } of batch)
        files.push({ path, hits: hitsOf(query, { name: posix.basename(path), place: posix.dirname(path), text }) });
    }
    const ranked = () =>
      rank(
        query,
        files.map(({ hits }) => hits),
      ).flatMap(({ index, score }) => (files[index] ? { ...files[index], score } : []));

    for (const { path, hits } of ranked().slice(0, PARSED_FILES)) {
      const names = definedNames((await outline(path, await this.draft.text(path))) ?? []);
      hits.defined = [...new Set([...new Set(names)].flatMap((name) => hitsOf(query, { name, text: '' }).name))];
    }
    return ranked();
  }

  /** The text files in which `pattern` occurs. */
  async filesWith(pattern: RegExp, among = this.paths.files): Promise<string[]> {
    const found: string[] = [];
    for await (const batch of textFiles(this.draft, among, this.signal)) {
      found.push(...batch.filter(({ text }) => text.search(pattern) >= 0).map(({ path }) => path));
    }
    return found;
  }
}
