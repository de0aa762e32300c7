import { posix } from 'node:path';
import { wholeWords } from '../../../workspace/search';
import { isTest } from '../../survey/mentions';
import { closeToBest, isLiteralTerm } from '../../survey/ranking';
import type { RankedFile } from '../../survey/survey';
import { grammarOf } from '../../syntax/parser';
import { ImpossibleGoal } from '../blueprint';
import { createJobs } from './content-jobs';
import type { Job } from './job';
import { editVerb } from './questions';
import { valueSwapJob } from './replace-job';
import { LARGEST_GROUP, type Request } from './request';

const MANY_FILES_ODDS = 0.3;
/** Enough when the survey cannot tell the best files apart either. */
const MANY_TIED_FILES_ODDS = 0.1;

export async function editJobs(request: Request): Promise<Job[] | undefined> {
  const { survey, ask } = request;
  const odds = await ask.verbOdds();
  const verb = editVerb(odds);
  const named = [...(await request.namedFiles()), ...request.misspeltFiles];
  const edit = (targets: string[]) => targets.map((path): Job => ({ kind: 'edit', verb, path, inputs: named.filter((other) => !targets.includes(other)) }));

  const [missing] = request.newNames;
  if (missing && !named.length) {
    if (verb === 'fix' || (verb === 'change' && odds.create + odds.add < odds.change / 5)) throw new ImpossibleGoal(`there is no file ${missing} in the workspace.`);
    const created = await createJobs(request);
    if (created) return created;
  }
  if (missing && !request.misspeltFiles.length && !missing.startsWith('.') && named.length && !posix.basename(named[0] ?? '').startsWith('.')) {
    const written = await ask.choose('Which file must be written to?', 'The file to write to is ', [missing, ...named]);
    const created = written === missing ? await createJobs(request) : undefined;
    if (created) return created;
  }
  const swap = verb === 'change' ? await valueSwapJob(request) : undefined;
  if (swap) return swap;
  if (named.length === 1 && /\.(md|txt|rst)$/.test(named[0] ?? '')) {
    // Notes about code need the code.
    const [source] = (await request.ranked()).filter(({ path, hits }) => grammarOf(path) && hits.name.length + hits.defined.length > 1);
    return [{ kind: 'edit', verb, path: named[0] ?? '', inputs: source ? [source.path] : [] }];
  }
  if (named.length === 1 || (named.length && request.listsItsFiles)) return edit(named);
  if (named.length) return edit([await ask.choose('Which file must be edited?', 'The file to edit is ', named)]);

  const ranked = await request.ranked();
  const many = verb === 'fix' ? [] : await manyFiles(request, ranked);
  if (many.length) return edit(many);
  const [best] = ranked.map((file) => ({ ...file, score: file.score * (describesOthers(file, verb === 'fix') ? (verb === 'fix' && !file.hits.text.some(isLiteralTerm) ? 0.3 : 0.55) : 1) })).sort((a, b) => b.score - a.score);
  const isVague = !best || (odds.create > odds.add / 3 && !(await request.isAbout(best.path, 2))) || (verb === 'add' && (await namesNewClass(request, best.path)));
  const created = isVague && odds.create + odds.add > 0.3 ? await createJobs(request) : undefined;
  if (created) return created;
  if (best) return edit([best.path]);
  if (survey.paths.files.length === 1) return edit(survey.paths.files);
  throw new ImpossibleGoal('no file in the workspace matches the goal. Name the file to change.');
}

/** Where files are named after their classes, a new class is a new file. */
async function namesNewClass({ text, ask, survey }: Request, likeliestFile: string): Promise<boolean> {
  if (!grammarOf(likeliestFile) || !/^[A-Z][a-z]/.test(posix.basename(likeliestFile)) || !/ [A-Z][a-z]/.test(text)) return false;
  const { name } = posix.parse(await ask.objectOf('create'));
  return /^[A-Z]\w+$/.test(name) && text.includes(` ${name} `) && !(await survey.filesWith(wholeWords(name))).length;
}

/** Tests, notes and records repeat the words of the code that they are about, and are seldom the file meant unless it is named. */
function describesOthers({ path, hits }: RankedFile, isFix: boolean): boolean {
  if (isTest(path)) return !hits.name.includes('test');
  return !hits.name.length && (/\.(md|rst|log|lock)$/.test(path) || (isFix && !grammarOf(path)));
}

/** The files to change if the request is about many; else none. */
async function manyFiles(request: Request, ranked: RankedFile[]): Promise<string[]> {
  const { ask, survey, group } = request;
  const { manyFiles: odds } = await ask.extent();
  const ofOneKind = (files: RankedFile[]) => files.map(({ path }) => path).filter((path) => posix.extname(path) === posix.extname(files[0]?.path ?? ''));
  const within = (files: string[]) => (files.length > 1 && files.length <= LARGEST_GROUP ? files : undefined);
  const termsOf = (file?: RankedFile) => file?.hits.text.toSorted().join();
  const isTied = (file: RankedFile) => termsOf(file) === termsOf(ranked[0]) && file.score === ranked[0]?.score;
  if (odds < MANY_FILES_ODDS) return (odds >= MANY_TIED_FILES_ODDS && (within(group) ?? within(ofOneKind(ranked.filter(isTied))))) || [];

  const alike = within(group) ?? within(ofOneKind(closeToBest(ranked, 0.6)));
  if (alike) return alike;
  const filesOf = (pattern: string) => within(survey.paths.lookUp(pattern).files);
  const patterns = [...new Set(survey.paths.files.map((path) => `*${posix.extname(path)}`))].filter((pattern) => pattern !== '*' && filesOf(pattern));
  return (patterns.length && filesOf(await ask.choose(`Which files does this mean: ${patterns.join(', ')}?`, 'It means the files ', patterns))) || [];
}
