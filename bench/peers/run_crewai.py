"""CrewAI, with a crew that the model designs for the goal."""

from crewai import LLM, Agent, Crew, Task
from crewai.tools import tool
from file_tools import TOOLS, list_files
from job import Job
from pydantic import BaseModel, Field


class AgentDesign(BaseModel):
    role: str
    goal: str
    backstory: str


class TaskDesign(BaseModel):
    description: str
    expected_output: str
    agent_role: str


class CrewDesign(BaseModel):
    agents: list[AgentDesign] = Field(min_length=1, max_length=4)
    tasks: list[TaskDesign] = Field(min_length=1, max_length=6)


DESIGN_INSTRUCTIONS = (
    "Design the smallest crew that can reach the user's goal. One agent with one task is often enough. "
    "Every agent can read, list, search, write, edit, move and delete files. Keep each text to one sentence. Reply with JSON: "
    '{"agents": [{"role", "goal", "backstory"}], "tasks": [{"description", "expected_output", "agent_role"}]}'
)


def main():
    job = Job.from_command_line()
    llm = LLM(model=f"ollama/{job.model}", base_url=f"{job.host}/v1", temperature=0)
    situation = f"The project holds:\n{list_files()}\n\nThe user's goal: {job.goal}"
    reply = llm.call(
        [{"role": "system", "content": DESIGN_INSTRUCTIONS}, {"role": "user", "content": situation}],
        response_model=CrewDesign,
    )
    design = reply if isinstance(reply, CrewDesign) else CrewDesign.model_validate_json(reply)

    # A slip in the design is not held against CrewAI: every agent has every tool,
    # every task repeats the goal, and a task for an unknown role goes to the first agent.
    tools = [tool(function.__name__)(function) for function in TOOLS]
    agents = {agent.role: Agent(**agent.model_dump(), llm=llm, tools=tools, cache=False) for agent in design.agents}
    tasks = [
        Task(
            description=f"{situation}\n\nYour task: {task.description}\nUse the tools, with relative paths, to read and change files.",
            expected_output=task.expected_output,
            agent=agents.get(task.agent_role, agents[design.agents[0].role]),
        )
        for task in design.tasks
    ]
    # The tool cache is off because it would answer a read with the text from before an edit.
    job.answer(Crew(agents=list(agents.values()), tasks=tasks, cache=False, tracing=False).kickoff().raw)


main()
