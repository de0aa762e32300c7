import { listing } from './listing';

/** A Go link shortener. Its bug: https addresses are refused. */
export const links = () => listing`
=== go.mod
module shortlink

go 1.18
=== README.md
# shortlink

Turns long addresses into short codes.
=== Dockerfile
FROM golang:1.21
WORKDIR /app
COPY . .
RUN go build -o shortlink .
ENTRYPOINT ["./shortlink"]
=== Makefile
build:
	go build -o shortlink .
=== main.go
package main

import (
	"fmt"
	"os"
)

func main() {
	store := NewStore()
	for _, address := range os.Args[1:] {
		if !validURL(address) {
			fmt.Println("rejected")
			continue
		}
		fmt.Println(store.Save(address))
	}
}
=== validate.go
package main

import "strings"

func validURL(address string) bool {
	return strings.HasPrefix(address, "http://")
}
=== store.go
package main

type Store struct {
	links map[string]string
}

func NewStore() *Store {
	return &Store{links: map[string]string{}}
}

func (s *Store) Save(address string) string {
	code := mkCode(len(s.links) + 1)
	s.links[code] = address
	return code
}

func (s *Store) Lookup(code string) (string, bool) {
	address, found := s.links[code]
	return address, found
}
=== codes.go
package main

import "fmt"

func mkCode(serial int) string {
	return fmt.Sprintf("%06x", serial)
}
=== ratelimit.go
package main

const requestsPerMinute = 45

func overLimit(recentRequests int) bool {
	return recentRequests >= requestsPerMinute
}
=== deploy/service.yaml
name: shortlink
replicas: 2
port: 8085
resources:
  memory: 256Mi
  cpu: 200m
`;
