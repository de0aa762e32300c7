"""Agent Team's seven file tools, for the peers. The docstrings are what the model reads."""

import functools
from pathlib import Path

ROOT = Path.cwd().resolve()
MAX_CHARACTERS = 8000
MAX_LISTED = 60


def all_files(folder=ROOT):
    paths = (path.relative_to(ROOT) for path in folder.rglob("*") if path.is_file())
    return sorted(path.as_posix() for path in paths if ".git" not in path.parts)


def is_inside(path):
    return (ROOT / path).resolve().is_relative_to(ROOT)


def locate(path):
    if is_inside(path):
        return (ROOT / path).resolve()
    # Small models invent roots such as /home/user/project/, which is forgiven where the rest names a file.
    parts = Path(path).parts
    for start in range(1, len(parts)):
        rest = Path(*parts[start:])
        if is_inside(rest) and (ROOT / rest).is_file():
            return (ROOT / rest).resolve()
    raise ValueError(f"{path} is outside the workspace. Use a relative path.")


def existing(path):
    file = locate(path)
    if not file.is_file():
        raise ValueError(f"There is no file {path}. Find it with list_files or search_files.")
    return file


def shortlist(lines, advice):
    left_out = len(lines) - MAX_LISTED
    return "\n".join(lines[:MAX_LISTED] + ([f"({left_out} more. {advice})"] if left_out > 0 else []))


def errors_as_text(tool):
    @functools.wraps(tool)
    def forgiving(*args, **kwargs):
        try:
            return tool(*args, **kwargs)
        except (OSError, TypeError, ValueError) as error:
            return f"Error: {error}"

    return forgiving


@errors_as_text
def read_file(path: str, start_line: int | None = 1) -> str:
    """Read a text file."""
    first = max(int(start_line or 1), 1)
    text = "".join(existing(path).read_text().splitlines(keepends=True)[first - 1 :])
    if len(text) <= MAX_CHARACTERS:
        return text
    next_line = first + text.count("\n", 0, MAX_CHARACTERS)
    return f"{text[:MAX_CHARACTERS]}\n(Cut off. Continue with start_line={next_line}, or use search_files.)"


@errors_as_text
def list_files(path: str | None = ".") -> str:
    """List the files of the workspace, or of one folder."""
    folder = locate(path or ".")
    files = all_files(folder)
    if len(files) > MAX_LISTED:
        files = sorted(f"{entry.relative_to(ROOT)}{'/' if entry.is_dir() else ''}" for entry in folder.iterdir())
    return shortlist(files, "Use search_files.") or "No files."


@errors_as_text
def search_files(query: str) -> str:
    """Find the file names and lines that contain a text."""
    wanted = str(query).lower()
    hits = [file for file in all_files() if wanted in file.lower()]
    for file in all_files():
        lines = (ROOT / file).read_text(errors="replace").splitlines()
        hits += [f"{file}:{number}: {line[:160]}" for number, line in enumerate(lines, 1) if wanted in line.lower()]
    return shortlist(hits, "Use a longer query.") or "No matches."


@errors_as_text
def write_file(path: str, content: str) -> str:
    """Create a file, or replace all of its text."""
    file, data = locate(path), str.encode(content)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(data)
    return f"Wrote {path}."


@errors_as_text
def edit_file(path: str, old_text: str, new_text: str) -> str:
    """Replace one passage of a file."""
    file = existing(path)
    text = file.read_bytes().decode()
    if text.count(old_text) != 1:
        raise ValueError(f"old_text occurs {text.count(old_text)} times. Read the file and copy a passage that occurs once.")
    file.write_bytes(text.replace(old_text, new_text).encode())
    return f"Edited {path}."


@errors_as_text
def move_file(path: str, new_path: str) -> str:
    """Move or rename a file."""
    file, target = existing(path), locate(new_path)
    if target.is_dir() or str(new_path).endswith("/"):
        target /= file.name
    target.parent.mkdir(parents=True, exist_ok=True)
    file.rename(target)
    return f"Moved {path} to {new_path}."


@errors_as_text
def delete_file(path: str) -> str:
    """Delete a file."""
    existing(path).unlink()
    return f"Deleted {path}."


TOOLS = [read_file, list_files, search_files, write_file, edit_file, move_file, delete_file]
