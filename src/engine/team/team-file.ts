import { isUtf8 } from 'node:buffer';
import { readFile } from 'node:fs/promises';
import { parse, type ParseError, printParseErrorCode } from 'jsonc-parser';
import { decode, isBinary } from '../../workspace/text';
import { type Blueprint, InvalidTeam, parseBlueprint } from './blueprint';

const MAX_TEAM_FILE_BYTES = 2 ** 20;

export async function readTeamFile(file: string): Promise<Blueprint> {
  try {
    const bytes = await readFile(file);
    if (bytes.length > MAX_TEAM_FILE_BYTES) throw new Error('it is over the limit of 1 MB');
    if (isBinary(bytes) || !isUtf8(bytes)) throw new Error('it is not UTF-8 text. Save it as UTF-8');
    return parseBlueprint(parseJson(decode(bytes)));
  } catch (error) {
    if (error instanceof InvalidTeam) throw error;
    throw new InvalidTeam([`${file} cannot be read: ${(error as Error).message}.`]);
  }
}

/** People write these files by hand, so comments and trailing commas pass, and an error gives its line. */
function parseJson(text: string): unknown {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (first)
    throw new Error(`it is not valid JSON (${printParseErrorCode(first.error)} at line ${text.slice(0, first.offset).split('\n').length})`);
  return value;
}
