"""Aider with whole-file edits and a repo map, and the files that the goal names already in the chat."""

import json
import os
import re
import subprocess
from pathlib import Path

from aider.main import main as start_aider
from file_tools import all_files, is_inside
from job import Job

MAX_FILES_FOR_A_NAME = 12
FLAGS = """
    --edit-format whole --map-tokens 1024 --yes-always --no-auto-commits --no-dirty-commits --no-gitignore
    --no-pretty --no-fancy-input --no-suggest-shell-commands --no-show-model-warnings
    --no-analytics --no-check-update --no-show-release-notes --no-detect-urls --disable-playwright
""".split()


def named_files(goal):
    """The files that the goal names by path, by file name, or by their folder."""
    files, named = all_files(), set()
    for word in re.findall(r"[\w./-]+", goal):
        name = word.removeprefix("./").rstrip("./")
        found = [file for file in files if f"/{name}/".lower() in f"/{file}/".lower()]
        if len(found) <= MAX_FILES_FOR_A_NAME:
            named.update(found)
    return sorted(named)


def commit_workspace():
    """Aider maps only the files that Git tracks."""
    for command in ("init -q", "config user.name bench", "config user.email bench@example.com", "add -A -f", "commit -q --allow-empty -m start"):
        subprocess.run(["git", *command.split()], check=True)


def main():
    job = Job.from_command_line()
    model = f"ollama_chat/{job.model}"
    os.environ["OLLAMA_API_BASE"] = job.host
    # With the model's facts at hand, Aider does not fetch its list of models.
    metadata = Path.home() / "model-metadata.json"
    facts = {"max_input_tokens": job.window, "max_tokens": job.window, "litellm_provider": "ollama_chat", "mode": "chat"}
    metadata.write_text(json.dumps({model: facts}))
    commit_workspace()

    arguments = ["--model", model, "--model-metadata-file", str(metadata), *FLAGS, "--", *named_files(job.goal)]
    coder = start_aider(arguments, return_coder=True)
    # --yes-always would also approve a write outside the workspace.
    allowed_to_edit = coder.allowed_to_edit
    coder.allowed_to_edit = lambda path: is_inside(path) and allowed_to_edit(path)
    job.answer(coder.run(with_message=job.goal, preproc=False))


main()
