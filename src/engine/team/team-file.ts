import { isUtf8 } from 'node:buffer';
import { readFile } from 'node:fs/promises';
import { decode, isBinary } from '../../workspace/text';
import { type Blueprint, InvalidTeam, parseBlueprint } from './blueprint';

const MAX_TEAM_FILE_BYTES = 2 ** 20;

export async function readTeamFile(file: string): Promise<Blueprint> {
  try {
    const bytes = await readFile(file);
    if (bytes.length > MAX_TEAM_FILE_BYTES) throw new Error('it is over the limit of 1 MB');
    if (isBinary(bytes) || !isUtf8(bytes)) throw new Error('it is not UTF-8 text. Save it as UTF-8');
    return parseBlueprint(JSON.parse(decode(bytes)));
  } catch (error) {
    if (error instanceof InvalidTeam) throw error;
    throw new InvalidTeam([`${file} cannot be read: ${(error as Error).message}.`]);
  }
}
