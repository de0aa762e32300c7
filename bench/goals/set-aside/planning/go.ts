import { source } from '../support';
import type { Project } from './project';

export const goProject: Project = {
  files: () => ({
    'go.mod': 'module uptick\n\ngo 1.21\n',
    'README.md': '# uptick\n\nChecks that websites answer and raises an alert when they do not.\n',
    Makefile: 'build:\n\tgo build -o bin/uptick ./cmd/uptick\n',
    Dockerfile: 'FROM golang:1.21\nWORKDIR /app\nCOPY . .\nRUN make build\nCMD ["bin/uptick"]\n',
    'cmd/uptick/main.go': source`
package main

import (
	"flag"
	"fmt"

	"uptick/internal/alert"
	"uptick/internal/probe"
)

func main() {
	flag.Parse()
	for _, url := range flag.Args() {
		if !probe.Do(url) {
			fmt.Println(alert.Message(url))
		}
	}
}
`,
    'internal/probe/probe.go': source`
package probe

import (
	"net/http"
	"time"
)

var client = http.Client{Timeout: 4 * time.Second}

// Do reports whether the site is up.
func Do(url string) bool {
	response, err := client.Get(url)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == 200
}
`,
    'internal/alert/alert.go': source`
package alert

func Message(url string) string {
	return "ALERT: " + url + " is unreachible"
}
`,
    'internal/stats/stats.go': source`
package stats

func Availability(up, total int) int {
	return 100 * up / total
}

func MeanLatency(samples []float64) float64 {
	sum := 0.0
	for _, sample := range samples {
		sum += sample
	}
	return sum / float64(len(samples))
}
`,
    'deploy/staging.yaml': 'replicas: 1\nregion: west\nlogLevel: debug\n',
    'deploy/production.yaml': 'replicas: 2\nregion: north\nlogLevel: warn\n',
    'runs/monday.log': '09:00 shop.example up\n09:05 shop.example down\n09:10 blog.example up\n',
    'runs/tuesday.log': '09:00 blog.example down\n09:05 blog.example down\n09:10 shop.example up\n',
  }),
  goals: [
    { kind: 'fix', text: 'Availability panics with integer divide by zero when there are no checks yet', change: ['internal/stats/stats.go'] },
    { kind: 'fix', text: 'sites that answer 204 are reported as down. any 2xx is fine', change: ['internal/probe/probe.go'] },
    { kind: 'extend', text: 'It would be nice if make clean removed the bin folder', change: ['Makefile'] },
    { kind: 'extend', text: 'prod needs 4 replicas', change: ['deploy/production.yaml'] },
    { kind: 'question', text: 'Wie lange wartet das Programm auf eine Antwort, bevor es aufgibt?', read: ['internal/probe/probe.go'] },
    { kind: 'create', text: 'add a gitignore for bin/', create: ['.gitignore'] },
    { kind: 'many-files', text: 'move us from go 1.21 to 1.22 wherever its pinned', change: ['go.mod', 'Dockerfile'] },
    { kind: 'summary', text: "Sum up what went down in Monday's and Tuesday's runs. Just tell me, no file.", read: ['runs/monday.log', 'runs/tuesday.log'] },
    {
      kind: 'mixture',
      text: 'fix the "unreachible" typo and throw away mondays log',
      change: ['internal/alert/alert.go'],
      remove: ['runs/monday.log'],
    },
    { kind: 'impossible', text: 'In SendPagerAlert, change the retry count from 3 to 5' },
  ],
};
