package transfer

import (
	"bytes"
	"os"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/text"
)

// FuzzLine holds that a refusal is short, and that a line which is accepted has no key that is passed over in silence.
func FuzzLine(f *testing.F) {
	storybooks, err := os.ReadFile("../demo/storybooks.jsonl")
	require.NoError(f, err)
	seen := map[string]bool{}
	for line := range bytes.Lines(storybooks) {
		if kind := string(line[:min(len(line), 14)]); !seen[kind] {
			seen[kind] = true
			f.Add(line)
		}
	}
	const id = `"5c0f7a52-0d1b-4c0e-8d55-0a4c1f7e9b01"`
	long := string(bytes.Repeat([]byte("x"), 2000))
	for _, line := range []string{
		`{"type":"group","id":"1","name":"Mentors","creatorId":1.0,"userIds":[1],"isDeleted":"FALSE"}`,
		`{"TYPE":"Tweet","id":` + id + `,"authorId":1,"content":"#a","createTime":"2026-01-31 09:30:00+08:00",` +
			`"permissions":{"inheritViewPermissions":false,"inheritEditPermissions":true,"viewPermissionsGroupIds":[1]}}`,
		`{"type":"track","userId":1,"tweetId":` + id + `,"state":"clicked"}`,
		`{"type":"searchHistory","userId":1,"queries":["go"]}`,
		`{"type":"follow","` + long + `":1}`,
		`{"type":"searchHistory","userId":1,"queries":[],"` + long + `":1}`,
	} {
		f.Add([]byte(line))
	}
	f.Fuzz(func(t *testing.T, line []byte) {
		if _, err := decode(line); err != nil {
			require.Less(t, len(err.Error()), 1000)
			return
		}
		var members map[string]jsontext.Value
		require.NoError(t, json.Unmarshal(line, &members))
		sorted, err := json.Marshal(members, json.Deterministic(true))
		require.NoError(t, err)
		_, err = decode(sorted)
		require.NoError(t, err, "the order of keys matters")

		for key := range members {
			for _, extra := range []string{key, key + "q"} {
				name, err := json.Marshal(extra)
				require.NoError(t, err)
				_, err = decode(bytes.Join([][]byte{[]byte("{"), name, []byte(":null,"), sorted[1:]}, nil))
				require.Error(t, err, extra)
			}
		}
	})
}

// FuzzTime holds that a time which is accepted can be exported and read again, in either form.
func FuzzTime(f *testing.F) {
	for _, typed := range []string{"1767225600", "2026-01", "2026/1/31", "2026-01-31 09:30:00+08:00", "1e3", "0000-01-01"} {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		read := func(value any) (stamp timestamp, err error) {
			encoded, err := json.Marshal(value)
			if err == nil {
				err = stamp.UnmarshalJSON(encoded)
			}
			return stamp, err
		}
		first, err := read(typed)
		if err != nil || !first.given {
			return
		}
		require.True(t, text.FirstSecond <= first.seconds && first.seconds <= text.LastSecond, first.seconds)
		for _, form := range []any{first.seconds, time.Unix(first.seconds, 0).UTC().Format(time.RFC3339)} {
			again, err := read(form)
			require.NoError(t, err)
			require.Equal(t, first.seconds, again.seconds)
		}
	})
}
