//go:build ignore

// This program prints everyday.txt: the stems that reviews from many
// repositories use. Its argument is a folder with a key.jsonl, each of whose
// lines has the id, repo and part of a review that lies in ID/verdict.*. Only
// the part called "work" is read.
//
//	go run fit.go CORPUS > everyday.txt
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"redline/core/doc/words"
)

const manyRepositories = 8

func main() {
	if len(os.Args) != 2 {
		log.Fatal("name the folder of the corpus")
	}
	reviews := map[string]string{} // by repository
	for line := range strings.Lines(read(filepath.Join(os.Args[1], "key.jsonl"))) {
		var key struct{ ID, Repo, Part string }
		if err := json.Unmarshal([]byte(line), &key); err != nil {
			log.Fatal(err)
		}
		if key.Part != "work" {
			continue
		}
		paths, err := filepath.Glob(filepath.Join(os.Args[1], key.ID, "verdict.*"))
		if err != nil || len(paths) != 1 {
			log.Fatalf("%s does not hold one verdict", key.ID)
		}
		reviews[key.Repo] += read(paths[0]) + "\n"
	}
	users := map[string]int{}
	for _, review := range reviews {
		for _, stem := range words.Terms(review) {
			users[stem]++
		}
	}
	for _, stem := range slices.Sorted(maps.Keys(users)) {
		if users[stem] >= manyRepositories && len(stem) > 2 && !strings.ContainsAny(stem, "0123456789") {
			fmt.Println(stem)
		}
	}
}

func read(path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		log.Fatal(err)
	}
	return string(data)
}
