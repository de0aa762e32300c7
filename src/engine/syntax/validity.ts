import type { Node } from '@vscode/tree-sitter-wasm';
import { parse as parseJsonc, type ParseError, printParseErrorCode } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { parseAllDocuments } from 'yaml';
import { extensionOf, grammarOf, withSyntaxTree } from './parser';

/** JSON files in which comments are customary. */
const LENIENT_JSON = /(^|\/)(\.vscode\/.*|\.devcontainer\/.*|[jt]sconfig.*|\.[^/]*)\.json$|\.jsonc$/i;

/** These grammars reject some valid files (macros, newer syntax), so their word is not final. */
export const hasRoughGrammar = (path: string): boolean => ['cpp', 'css', 'bash', 'c-sharp'].includes(grammarOf(path) ?? '');

/** The value in a JSON, YAML or TOML file; nothing for another kind of file. Throws on a syntax error. */
export function parseData(path: string, text: string): unknown {
  if (LENIENT_JSON.test(path)) {
    const errors: ParseError[] = [];
    const value: unknown = parseJsonc(text, errors, { allowTrailingComma: true });
    if (errors[0]) throw new Error(`${printParseErrorCode(errors[0].error)} at position ${errors[0].offset}`);
    return value;
  }
  switch (extensionOf(path)) {
    case 'json':
      return JSON.parse(text);
    case 'toml':
      return parseToml(text);
    case 'yaml':
    case 'yml':
      return parseAllDocuments(text).map((document) => {
        if (document.errors[0]) throw document.errors[0];
        return document.toJS() as unknown;
      });
  }
}

/** The first syntax error, if the file is of a kind that we can parse. */
export async function syntaxError(path: string, text: string): Promise<string | undefined> {
  try {
    parseData(path, text);
  } catch (error) {
    return (error as Error).message.split('\n')[0];
  }
  return withSyntaxTree(path, text, (root) => {
    if (!root.hasError) return undefined;
    let fault = root;
    for (let inner: Node | null | undefined = root; inner; inner = inner.children.find((child) => child?.hasError)) fault = inner;
    const { row } = fault.startPosition;
    return `${fault.isMissing ? `missing ${fault.type}` : 'syntax error'} at line ${row + 1}: ${text.split('\n')[row]?.trim().slice(0, 100)}`;
  });
}
