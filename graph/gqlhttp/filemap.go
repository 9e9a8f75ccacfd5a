package gqlhttp

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/99designs/gqlgen/graphql"
)

// place puts a file where a null stands among an operation's variables.
type place func(graphql.Upload)

// decodeFileMap finds the places of each file, by the name of its part.
func decodeFileMap(data []byte, req request) (map[string][]place, *refusal) {
	var paths map[string][]string
	if err := json.Unmarshal(data, &paths); err != nil {
		return nil, badRequest("map", `map must be a JSON object of lists of paths, such as {"0":["variables.file"]}`)
	}
	if len(paths) > MaxFiles {
		return nil, badRequest("map", "a request holds at most %d files, and this one has %d", MaxFiles, len(paths))
	}
	places := make(map[string][]place, len(paths))
	for name, list := range paths {
		if len(list) == 0 {
			return nil, badRequest("map", "map gives the file %.100q no path", name)
		}
		for _, path := range list {
			found := req.placeAt(path)
			if found == nil {
				return nil, badRequest("map", "map: %.100q does not lead to a null among the variables", path)
			}
			found(graphql.Upload{}) // so that no other path finds this null
			places[name] = append(places[name], found)
		}
	}
	return places, nil
}

// placeAt follows a path such as variables.files.0, which in a batch begins with the operation's index. It gives nil
// unless that ends at a null.
func (r request) placeAt(path string) place {
	operation := 0
	if r.batched {
		var step string
		step, path, _ = strings.Cut(path, ".")
		if operation = index(step, len(r.operations)); operation < 0 {
			return nil
		}
	}
	path, ok := strings.CutPrefix(path, "variables.")
	if !ok {
		return nil
	}
	var value any = r.operations[operation].Variables
	var found place
	for step := range strings.SplitSeq(path, ".") {
		if value, found = child(value, step); found == nil {
			return nil
		}
	}
	if value != nil {
		return nil
	}
	return found
}

// child gives a member of a JSON object or list, and its place, which is nil if there is no such member.
func child(parent any, step string) (any, place) {
	switch parent := parent.(type) {
	case map[string]any:
		if value, present := parent[step]; present {
			return value, func(file graphql.Upload) { parent[step] = file }
		}
	case []any:
		if i := index(step, len(parent)); i >= 0 {
			return parent[i], func(file graphql.Upload) { parent[i] = file }
		}
	}
	return nil, nil
}

// index is negative unless step is an index into a list of this length.
func index(step string, length int) int {
	if i, err := strconv.Atoi(step); err == nil && i < length {
		return i
	}
	return -1
}
