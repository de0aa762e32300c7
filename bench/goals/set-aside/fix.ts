import assert from 'node:assert/strict';
import type { Files, Goal } from '../types';
import { lines, python, replaced, shell, source } from './support';

const carPark: Files = {
  'README.md': '# Car park\n\nRun pay_station.py with the minutes parked.\n',
  'pay_station.py': 'import sys\n\nfrom garage.tariff import fee\n\nprint(f"Please pay {fee(int(sys.argv[1]))} EUR")\n',
  'garage/__init__.py': '',
  'garage/spaces.py': 'CAPACITY = 140\n\n\ndef free_spaces(parked):\n    return max(CAPACITY - parked, 0)\n',
  'garage/tariff.py': source`
HOURLY = 3
DAY_MAXIMUM = 24
GRACE_MINUTES = 10


def fee(minutes):
    if minutes <= GRACE_MINUTES:
        return 0
    hours = minutes // 60
    return min(hours * HOURLY, DAY_MAXIMUM)


def lost_ticket_fee():
    return DAY_MAXIMUM + 5
`,
};

const poll: Files = {
  'go.mod': 'module lunchpoll\n\ngo 1.18\n',
  'README.md': '# lunchpoll\n\nPass the votes as arguments.\n',
  'main.go': source`
package main

import (
	"fmt"
	"os"
)

func main() {
	ballot := NewBallot("Lunch")
	for _, choice := range os.Args[1:] {
		ballot.Vote(choice)
	}
	fmt.Println(ballot.Result())
}
`,
  'ballot.go': source`
package main

import "fmt"

type Ballot struct {
	title string
	votes map[string]int
}

func NewBallot(title string) *Ballot {
	return &Ballot{title: title}
}

func (b *Ballot) Vote(choice string) {
	b.votes[choice]++
}

func (b *Ballot) Result() string {
	winner, most := "nothing", 0
	for choice, count := range b.votes {
		if count > most {
			winner, most = choice, count
		}
	}
	return fmt.Sprintf("%s: %s (%d)", b.title, winner, most)
}
`,
};

const greenhouse: Files = {
  Makefile: 'greenhouse: main.c readings.c\n\tgcc -o greenhouse main.c readings.c\n',
  'readings.h': 'int lowest(const int *values, int count);\nint highest(const int *values, int count);\n',
  'readings.c': source`
#include "readings.h"

int lowest(const int *values, int count) {
    int low = 0;
    for (int i = 0; i < count; i++) {
        if (values[i] < low) low = values[i];
    }
    return low;
}

int highest(const int *values, int count) {
    int high = values[0];
    for (int i = 1; i < count; i++) {
        if (values[i] > high) high = values[i];
    }
    return high;
}
`,
  'main.c': source`
#include <stdio.h>
#include <stdlib.h>
#include "readings.h"

int main(int argc, char **argv) {
    int temperatures[64];
    int count = 0;
    if (argc < 2) return 1;
    for (int i = 1; i < argc && count < 64; i++) temperatures[count++] = atoi(argv[i]);
    printf("low %d high %d\n", lowest(temperatures, count), highest(temperatures, count));
    return 0;
}
`,
};

export const fixGoals: Goal[] = [
  {
    id: 's-fix-1',
    kind: 'fix',
    text: "We're losing money: someone who parks for 90 minutes only gets charged for one hour. Every started hour should count as a full one.",
    files: () => ({ ...carPark }),
    mayChange: ['garage/tariff.py'],
    check(outcome) {
      const probe = source`
from garage.tariff import fee, lost_ticket_fee
print(*[float(fee(m)) for m in (5, 10, 11, 60, 61, 90, 120, 900)], lost_ticket_fee())
`;
      assert.equal(python(outcome, probe), '0.0 0.0 3.0 3.0 6.0 6.0 6.0 24.0 29');
    },
    solution: { files: replaced(carPark, ['garage/tariff.py'], 'minutes // 60', '(minutes + 59) // 60') },
  },
  {
    id: 's-fix-2',
    kind: 'fix',
    text: 'go run . pizza -> panic: assignment to entry in nil map',
    files: () => ({ ...poll }),
    mayChange: ['ballot.go'],
    check(outcome) {
      const output = shell(outcome, 'go build -buildvcs=false -o probe .; ./probe pizza soup pizza; ./probe');
      assert.deepEqual(lines(output), ['Lunch: pizza (2)', 'Lunch: nothing (0)']);
    },
    solution: { files: replaced(poll, ['ballot.go'], '{title: title}', '{title: title, votes: map[string]int{}}') },
  },
  {
    id: 's-fix-3',
    kind: 'fix',
    text: 'the lowest temprature always comes out as 0 when its above freezing all day, pls fix',
    files: () => ({ ...greenhouse }),
    mayChange: ['readings.c'],
    check(outcome) {
      const output = shell(outcome, 'gcc -o probe main.c readings.c; ./probe 14 9 21; ./probe 3 -4 1; ./probe 7 8');
      assert.deepEqual(lines(output), ['low 9 high 21', 'low -4 high 3', 'low 7 high 8']);
    },
    solution: { files: replaced(greenhouse, ['readings.c'], 'int low = 0;', 'int low = values[0];') },
  },
];
