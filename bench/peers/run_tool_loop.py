"""One agent that calls tools natively until it replies without a call."""

import sys

import ollama
from file_tools import TOOLS, list_files
from job import Job

MAX_TURNS = 40
INSTRUCTIONS = (
    "You work on the files of the user's project. Reach the goal by calling the tools, with relative paths. "
    "Read a file before you change it, and change only what the goal asks for. "
    "When you have finished, reply with the answer or with what you did. If the goal cannot be met, say so."
)


def main():
    job = Job.from_command_line()
    client = ollama.Client(host=job.host)
    tools = {tool.__name__: tool for tool in TOOLS}
    messages = [
        {"role": "system", "content": f"{INSTRUCTIONS}\n\nThe project holds:\n{list_files()}"},
        {"role": "user", "content": job.goal},
    ]
    for _ in range(MAX_TURNS):
        parts = [chunk.message for chunk in client.chat(job.model, messages, tools=TOOLS, stream=True)]
        content = "".join(part.content or "" for part in parts)
        thinking = "".join(part.thinking or "" for part in parts)
        calls = [call for part in parts for call in part.tool_calls or []]
        messages.append({"role": "assistant", "content": content, "thinking": thinking, "tool_calls": calls})
        if content.strip() and not calls:
            return job.answer(content)
        if not calls:
            # Ollama swallows a malformed call, which leaves an empty turn.
            messages.append({"role": "user", "content": f"Call one of {', '.join(tools)}, or give your final reply."})
        for call in calls:
            name = call.function.name
            result = tools[name](**call.function.arguments) if name in tools else f"Error: there is no tool {name}."
            messages.append({"role": "tool", "tool_name": name, "content": result})
    sys.exit(f"No final reply in {MAX_TURNS} turns.")


main()
