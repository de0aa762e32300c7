import { z } from 'zod';
import type { Message, ModelInfo } from '../../models/chat-model';
import { parseLooseJson } from '../../models/loose-json';
import { serverSchema } from '../../models/schema';
import { TOOL_NAMES, TOOLS } from '../../tools/registry';
import type { EventSink } from '../events';
import { type AskModel, RETRY_TEMPERATURE } from '../model/requests';
import { CHARACTERS_PER_TOKEN, clip } from '../model/tokens';
import { digest } from '../survey/digest';
import type { Survey } from '../survey/survey';
import { agentSchema, type Blueprint, ImpossibleGoal, InvalidTeam, parseBlueprint, taskSchema, type Team } from './blueprint';
import { preflight, toolsNeeded } from './preflight';

const ATTEMPTS = 3;
const MAX_SURVEY_TOKENS = 2400;
const MAX_PLAN_TOKENS = 5000;

const INSTRUCTIONS = `Design the smallest team that can reach the user's goal in their workspace. Reply with JSON only:
{"agents":[{"role","goal","backstory","assigned_tools":[]}],"tasks":[{"id","description","expected_output","assigned_agent_role","depends_on":[],"input_files":[],"output_files":[],"delete_files":[],"moves":[{"path","new_path"}]}]}
- One agent with one task suits most goals, and all files that must agree with each other. Split only work that is independent, with one writer for each file. Plan no task just to read, review or test.
- The tools are ${TOOL_NAMES.join(', ')}. replace_everywhere is for renames, and the last two count, filter and convert data files with SQL. An agent that must find things needs the first three. Nothing can run commands or reach the network.
- input_files are to be read. output_files are certain to be created or edited (name none that you only guess at): the task fails if one stays as it was, and the agent may write others too. delete_files and moves name single files.
- For a question, assign no tool that writes and name no output_files. If the goal cannot be met, reply {"impossible":"the reason"}.
- Keep each text to one short sentence. The agents see the goal too.`;

const agentFields = agentSchema.omit({ model: true }).extend({ assigned_tools: z.array(z.enum(TOOL_NAMES)) });
const taskFields = taskSchema.omit({ replace: true, request: true, only_adds: true });
const refusal = z.object({ impossible: z.string() });

/** Every key is required, because the grammar would otherwise let the model skip it. */
const grammar = serverSchema(
  z.union([z.object({ agents: z.array(agentFields).min(1).max(8), tasks: z.array(taskFields.required()).min(1).max(20) }), refusal]),
);

/** Where a server ignores the grammar, extra keys are harmless, and pre-flight has better words for an unknown tool. */
const leniently = z.object({
  agents: z.array(z.object(agentSchema.omit({ model: true }).shape)),
  tasks: z.array(z.object(taskFields.shape)),
});

/** Asks for the whole team in one request, and sends an invalid plan back with its faults. */
export async function planWhole(survey: Survey, askModel: AskModel, model: ModelInfo, emit: EventSink): Promise<Team> {
  const surveyTokens = Math.min(model.window / 5, MAX_SURVEY_TOKENS);
  const findings = clip(await digest(survey, surveyTokens * CHARACTERS_PER_TOKEN), surveyTokens);
  const opening: Message[] = [
    { role: 'system', content: INSTRUCTIONS },
    { role: 'user', content: `${findings}\n\nThe user's goal: ${survey.goal}` },
  ];
  let correction: Message[] = [];
  let think = model.canThink;

  for (let attempt = 1; ; attempt++) {
    const temperature = think ? undefined : attempt > 1 ? RETRY_TEMPERATURE : 0;
    const reply = await askModel({
      messages: [...opening, ...correction],
      schema: grammar,
      think,
      temperature,
      maxTokens: MAX_PLAN_TOKENS,
    });
    try {
      if (reply.cutOff) throw new Error('It is too long, and was cut off.');
      return teamFrom(parseLooseJson(reply.text), survey);
    } catch (error) {
      if (error instanceof ImpossibleGoal) throw error;
      const faults = clip((error as Error).message, model.window / 20);
      if (attempt === ATTEMPTS) {
        throw new Error(
          `Could not parse a valid plan from ${model.name} in ${ATTEMPTS} attempts. Reword the goal or try a larger model. The last fault:\n${faults}`,
          { cause: error },
        );
      }
      emit({ type: 'notice', text: `The plan was sent back: ${faults}` });
      // Some servers ignore the grammar with thinking on, and others with it off.
      if (!(error instanceof InvalidTeam)) think = model.canThink && !think;
      correction = [
        { role: 'assistant', content: clip(reply.text, model.window / 8) },
        { role: 'user', content: `That plan is invalid:\n${faults}\nReply with the whole corrected plan.` },
      ];
    }
  }
}

function teamFrom(reply: unknown, survey: Survey): Team {
  const refused = refusal.safeParse(reply);
  if (refused.data?.impossible.trim()) throw new ImpossibleGoal(refused.data.impossible);
  const team = preflight(equipped(parseBlueprint(leniently.safeParse(reply).data ?? reply)), survey.draft.workspace);

  const { draft } = survey;
  const made = new Set(team.tasks.flatMap((task) => [...task.output_files, ...task.moves.map((move) => move.new_path)]));
  const faults = team.tasks.flatMap((task) => [
    ...[...task.delete_files, ...task.moves.map((move) => move.path)]
      .filter((path) => !draft.exists(path) && !made.has(path))
      .map((path) => `Task "${task.id}" removes ${path}, which is not a file in the workspace.`),
    ...task.output_files
      .filter((path) => path.includes('*') || draft.workspace.kindOf(path) === 'folder')
      .map((path) => `Task "${task.id}" has ${path || '.'} among its output_files, which must be single files.`),
  ]);
  if (faults.length) throw new InvalidTeam(faults);
  return team;
}

/** Adds the tools that an agent's tasks plainly need, which is quicker than sending the plan back. */
function equipped(blueprint: Blueprint): Blueprint {
  const readers = TOOLS.filter((tool) => tool.access === 'read').map((tool) => tool.name);
  const agents = blueprint.agents.map((agent) => {
    const tasks = blueprint.tasks.filter((task) => task.assigned_agent_role.toLowerCase() === agent.role.toLowerCase());
    const needed = tasks
      .flatMap(toolsNeeded)
      .flatMap((group) => (group.some((tool) => agent.assigned_tools.includes(tool)) ? [] : group.slice(0, 2)));
    const mustRead = tasks.some((task) => task.input_files.length) && !readers.some((tool) => agent.assigned_tools.includes(tool));
    return { ...agent, assigned_tools: [...agent.assigned_tools, ...needed, ...(mustRead ? ['read_file'] : [])] };
  });
  return { ...blueprint, agents };
}
