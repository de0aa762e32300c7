"""What the benchmark hands to a peer, which it starts in the workspace."""

import json
import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Job:
    goal: str
    host: str
    model: str
    window: int
    answer_file: str

    @classmethod
    def from_command_line(cls):
        return cls(**json.loads(Path(sys.argv[1]).read_text()))

    def answer(self, text):
        Path(self.answer_file).write_text(text or "")
