package gqlhttp

import (
	"encoding/json"
	"testing"

	"github.com/99designs/gqlgen/graphql"
	"github.com/stretchr/testify/require"
)

// FuzzFileMap holds that each path puts its file in a null of its own, and that nothing else changes.
func FuzzFileMap(f *testing.F) {
	const one = `{"query":"{a}","variables":{"v":null,"n":1,"list":[null,{"file":null}]}}`
	f.Add(one, `{"0":["variables.v"],"1":["variables.list.0","variables.list.1.file"]}`)
	f.Add("["+one+","+one+"]", `{"a":["0.variables.v","1.variables.v"]}`)
	f.Add(one, `{"0":["variables.list.0"],"1":["variables.list.00"]}`)
	f.Fuzz(func(t *testing.T, operations, fileMap string) {
		req, refused := decodeBody([]byte(operations))
		if refused != nil {
			return
		}
		places, refused := decodeFileMap([]byte(fileMap), req)
		if refused != nil {
			require.Less(t, len(refused.reason.Message), 1200)
			return
		}
		require.LessOrEqual(t, len(places), MaxFiles)
		var paths map[string][]string
		require.NoError(t, json.Unmarshal([]byte(fileMap), &paths))
		wanted, found := map[string]int{}, map[string]int{}
		for name := range paths {
			wanted[name] = len(paths[name])
			for _, put := range places[name] {
				put(graphql.Upload{Filename: name})
			}
		}
		untouched, _ := decodeBody([]byte(operations))
		for i, operation := range req.operations {
			require.Equal(t, untouched.operations[i].Variables, withoutFiles(operation.Variables, found))
		}
		require.Equal(t, wanted, found)
	})
}

// withoutFiles puts null back for each file, which it counts by name.
func withoutFiles(value any, found map[string]int) any {
	switch value := value.(type) {
	case graphql.Upload:
		found[value.Filename]++
		return nil
	case map[string]any:
		for key := range value {
			value[key] = withoutFiles(value[key], found)
		}
	case []any:
		for i := range value {
			value[i] = withoutFiles(value[i], found)
		}
	}
	return value
}
