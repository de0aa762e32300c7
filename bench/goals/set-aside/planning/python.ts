import { source } from '../support';
import type { Project } from './project';

export const pythonProject: Project = {
  files: () => ({
    'README.md': '# Tool library\n\nNeighbours borrow drills, ladders and the like.\n\nRun it with `python -m toolshed`.\n',
    'pyproject.toml': '[project]\nname = "toolshed"\nversion = "0.8.0"\ndependencies = ["tabulate"]\n',
    'toolshed/__init__.py': '',
    'toolshed/__main__.py': source`
from tabulate import tabulate

from toolshed.catalogue import search
from toolshed.storage import rd

print(tabulate(search(rd("tools"), input("Looking for: ")), headers="keys"))
`,
    'toolshed/storage.py': source`
import csv


def rd(table):
    with open(f"data/{table}.csv", newline="") as f:
        return list(csv.DictReader(f))
`,
    'toolshed/catalogue.py': source`
def search(tools, words):
    return [tool for tool in tools if words in tool["name"]]


def by_shelf(tools):
    return sorted(tools, key=lambda tool: tool["shelf"])
`,
    'toolshed/loans.py': source`
from datetime import timedelta

from toolshed.storage import rd

LOAN_DAYS = 14


def due_date(borrowed_on):
    return borrowed_on + timedelta(days=LOAN_DAYS)


def may_borrow(member):
    open_loans = [loan for loan in rd("loans") if loan["member"] == member and not loan["returned"]]
    return len(open_loans) < 3
`,
    'toolshed/fines.py': source`
CENTS_PER_DAY = 50


def fine(due, returned):
    return (returned - due).days * CENTS_PER_DAY
`,
    'toolshed/reminders.py': source`
def reminder(name, tool, due):
    return f"Hello {name}, please bring the {tool} back by {due:%m/%d/%Y}."
`,
    'tests/test_catalogue.py': source`
from toolshed.catalogue import by_shelf


def test_by_shelf():
    assert by_shelf([{"shelf": "B"}, {"shelf": "A"}])[0]["shelf"] == "A"
`,
    'data/tools.csv': 'id,name,shelf,deposit\n1,Hammer Drill,A2,20\n2,Step Ladder,C1,0\n3,Tile Cutter,B4,35\n',
    'data/loans.csv': 'member,tool,borrowed,returned\nm01,1,2024-04-02,2024-04-09\nm02,3,2024-04-05,\n',
    'scratch.py': 'print("trying something")\n',
  }),
  goals: [
    { kind: 'fix', text: 'people who bring things back early end up with a negative fine lol', change: ['toolshed/fines.py'] },
    { kind: 'fix', text: 'Searching for "drill" finds nothing but "Drill" does. It should not care about case.', change: ['toolshed/catalogue.py'] },
    { kind: 'extend', text: 'add an is_overdue(borrowed_on, today) next to due_date', change: ['toolshed/loans.py'] },
    { kind: 'question', text: 'how many things can one member borrow at once?', read: ['toolshed/loans.py'] },
    { kind: 'create', text: 'Could you write a test file for reminders.py?', read: ['toolshed/reminders.py'], create: ['tests/*.py'] },
    {
      kind: 'many-files',
      text: 'rename rd to read_table',
      change: ['toolshed/storage.py', 'toolshed/loans.py', 'toolshed/__main__.py'],
    },
    { kind: 'data', text: 'list the tools that need a deposit in a new file, deposits.md', read: ['data/tools.csv'], create: ['**/deposits.md'] },
    { kind: 'move-delete', text: 'scratch.py can go', remove: ['scratch.py'] },
    {
      kind: 'mixture',
      text: 'Loans should last 21 days from now on, and set the package version to 0.9.0',
      change: ['toolshed/loans.py', 'pyproject.toml'],
    },
    { kind: 'impossible', text: 'remove the duplicate rows from volunteers.xlsx' },
  ],
};
