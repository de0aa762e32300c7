import { posix } from 'node:path';
import { isFileName } from '../../survey/mentions';
import type { RankedFile } from '../../survey/survey';
import { ImpossibleGoal } from '../blueprint';
import type { Job } from './job';
import type { Verb, VerbOdds } from './questions';
import type { Request } from './request';

/** More files than this is not what a word in passing meant. */
const LARGEST_GROUP = 12;
const MAX_RANKED_INPUTS = 3;
const MANY_FILES_ODDS = 0.12;

const closeToBest = (ranked: RankedFile[], share: number) => ranked.filter(({ score }) => score >= (ranked[0]?.score ?? 0) * share);

/** The files that a request is about: those that it names, else a folder that it speaks of, else the best matches. */
async function sources(request: Request, ranked: RankedFile[]): Promise<string[]> {
  const named = await request.namedFiles();
  if (named.length) return named;
  const { group } = request;
  const best = closeToBest(ranked, 0.5).slice(0, MAX_RANKED_INPUTS).map(({ path }) => path);
  return group.length && group.length <= LARGEST_GROUP ? [...new Set([...group, ...best.slice(0, 1)])] : best;
}

export async function answerJob(request: Request): Promise<Job[]> {
  const { paths } = request.survey;
  const misspelt = request.newNames.flatMap((name) => paths.nearly(name));
  const inputs = misspelt.length ? misspelt : await sources(request, await request.rankedInAnyLanguage());
  if (inputs.length) return [{ kind: 'answer', inputs }];
  const shallowest = paths.files.toSorted((a, b) => Number(/readme/i.test(b)) - Number(/readme/i.test(a)) || a.split('/').length - b.split('/').length);
  return [{ kind: 'answer', inputs: shallowest.slice(0, LARGEST_GROUP) }];
}

export async function createJobs(request: Request): Promise<Job[] | undefined> {
  const { paths, draft } = request.survey;
  const written = request.newNames.filter((name) => !name.startsWith('.') || request.newNames.length === 1);
  const names = written.length && !written[0]?.startsWith('.') ? written : await inventedName(request);
  if (!names.length || names.some((name) => draft.exists(draft.workspace.resolve(name)) || paths.lookUp(name).kind === 'file')) return undefined;
  // A file that merely shares a word with the goal is no material for a new one.
  const ranked = (await request.ranked()).filter(({ hits }) => hits.name.length);
  const inputs = await sources(request, closeToBest(ranked, 0.7));
  return names.map((path) => ({ kind: 'create', path, inputs }));
}

async function inventedName(request: Request): Promise<string[]> {
  const { files } = request.survey.paths;
  const [name = ''] = (await request.ask.objectOf('create')).split(' ');
  const isNamedInGoal = /^[A-Z]/.test(name) && request.text.toLowerCase().includes(name.toLowerCase());
  if (!/^[\w.-]+(\/[\w.-]+)*$/.test(name) || name.includes('..') || !(isFileName(name, files) || isNamedInGoal)) return [];
  const base = posix.basename(name);
  const folders = (among: string[]) => [...new Set(among.map((file) => posix.dirname(file)))];
  const extension = posix.extname(base);
  const [home, another] = folders(extension ? files.filter((file) => file.endsWith(extension)) : []);
  const [spokenOf, alsoSpokenOf] = folders(request.group);
  return [posix.join(spokenOf && !alsoSpokenOf ? spokenOf : home && !another && !/\.(md|txt|json|csv)$/.test(base) ? home : '.', base)];
}

export async function editJobs(request: Request, verb: Verb, odds: VerbOdds): Promise<Job[] | undefined> {
  const { paths } = request.survey;
  const misspelt = request.newNames.flatMap((name) => paths.nearly(name));
  const named = [...(await request.namedFiles()), ...misspelt];
  const edit = (targets: string[]) => targets.map((path): Job => ({ kind: 'edit', path, inputs: named.filter((other) => !targets.includes(other)) }));

  const [missing] = request.newNames;
  if (missing && !named.length) {
    if (verb === 'fix') throw new ImpossibleGoal(`there is no file ${missing} in the workspace.`);
    const created = await createJobs(request);
    if (created) return created;
  }
  if (named.length === 1) return edit(named);
  if (named.length) return edit(areListed(request) ? named : [await request.ask.choose('Which file must be edited?', 'The file to edit is ', named)]);

  const ranked = await request.rankedInAnyLanguage();
  const [best] = ranked;
  if ((await request.ask.afterVerb(verb)).all >= MANY_FILES_ODDS) {
    const many = await manyFiles(request, verb, ranked);
    if (many.length) return edit(many);
  }
  if (best) return edit([best.path]);
  const created = odds.create + odds.add > 0.3 ? await createJobs(request) : undefined;
  if (created) return created;
  if (paths.files.length === 1) return edit(paths.files);
  throw new ImpossibleGoal('no file in the workspace matches the goal. Name the file to change.');
}

/** Whether the named files follow each other, as in "a.js, b.js and c.js". */
function areListed({ text, mentions }: Request): boolean {
  const names = mentions.filter(({ kind }) => kind === 'file').map(({ written }) => written);
  const between = names.slice(1).map((name, index) => text.slice(text.indexOf(names[index] ?? '') + (names[index]?.length ?? 0), text.indexOf(name)));
  return between.every((gap) => /^[\s,`'"]*((and|&|und|et|y|e)\s+(in\s+)?)?[`'"]*$/.test(gap));
}

async function manyFiles(request: Request, verb: Verb, ranked: RankedFile[]): Promise<string[]> {
  const { group } = request;
  if (group.length && group.length <= LARGEST_GROUP) return group;
  const alike = closeToBest(ranked, 0.6).map(({ path }) => path).filter((path) => posix.extname(path) === posix.extname(ranked[0]?.path ?? ''));
  if (alike.length > 1) return alike.slice(0, LARGEST_GROUP);
  const { files } = request.survey.paths.lookUp(`*.${(await request.ask.objectOf(`${verb} all *.`)).split(' ')[0]}`);
  return files.length <= LARGEST_GROUP ? files : [];
}
