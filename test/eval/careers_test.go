// Package eval scores role-model matching on public career histories, through the API. Run it with `make eval`.
package eval

import (
	"context"
	"encoding/gob"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/testenv"
)

var enabled = flag.Bool("eval", false, "run the evaluation, whose first run embeds 9,590 footprints")

type career struct {
	ID    int64
	Steps []job
}

type job struct{ Title, Description, Start string }

type question struct {
	Asker    int64
	Goal     string
	Relevant []int64
}

func readLines[T any](t testing.TB, name string) (rows []T) {
	if !*enabled {
		t.Skip("takes minutes: run make eval")
	}
	file, err := os.Open(testenv.SharedData(t, "careers/"+name))
	require.NoError(t, err)
	defer file.Close()
	for decoder := json.NewDecoder(file); decoder.More(); {
		var row T
		require.NoError(t, decoder.Decode(&row))
		rows = append(rows, row)
	}
	return rows
}

// newSite has one user for each career, with one public footprint for each job, all embedded.
func newSite(t testing.TB, careers []career) (*apptest.Site, *apptest.Node) {
	site := apptest.NewSite(t).WithModel(t)
	site.Server.Worker, site.Store.CacheMB = false, 96
	node := site.Start(t)
	var lines []string
	add := func(line apptest.Vars) {
		encoded, err := json.Marshal(line)
		require.NoError(t, err)
		lines = append(lines, string(encoded))
	}
	for _, c := range careers {
		add(apptest.Vars{"type": "user", "id": c.ID, "userName": fmt.Sprint("user", c.ID)})
	}
	for _, c := range careers {
		for n, step := range c.Steps {
			add(apptest.Vars{
				"type": "footprint", "id": fmt.Sprintf("00000000-0000-4000-8000-%08d%04d", c.ID, n), "authorId": c.ID,
				"title": step.Title, "content": step.Description, "occurAt": step.Start,
			})
		}
	}
	node.Import(lines...)

	kept := filepath.Join(site.Store.ModelDownloads, "careers.gob")
	reused := restoreVectors(t, node.App.Log, kept)
	started := time.Now()
	require.NoError(t, node.App.Matcher.Reindex(t.Context(), func(int, int) {}))
	footprints := len(lines) - len(careers)
	t.Logf("%d footprints indexed at %.0f a second (vectors kept from an earlier run: %t)",
		footprints, float64(footprints)/time.Since(started).Seconds(), reused)
	if !reused {
		file, err := os.Create(kept)
		require.NoError(t, err)
		require.NoError(t, gob.NewEncoder(file).Encode(node.App.DB.Client.Embedding.Query().AllX(t.Context())))
		require.NoError(t, file.Close())
	}
	return site, node
}

// restoreVectors spares later runs the embedding. The server passes over any that are of another model.
func restoreVectors(t testing.TB, log *changelog.Log, path string) (found bool) {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	var rows []*ent.Embedding
	require.NoError(t, gob.NewDecoder(file).Decode(&rows), "delete %s", path)
	for chunk := range slices.Chunk(rows, 500) {
		require.NoError(t, log.Write(t.Context(), func(ctx context.Context, tx *changelog.Tx) error {
			return tx.Embedding.MapCreateBulk(chunk, func(create *ent.EmbeddingCreate, i int) {
				create.SetUserID(chunk[i].UserID).SetModel(chunk[i].Model).SetTextHash(chunk[i].TextHash).SetVector(chunk[i].Vector)
			}).Exec(ctx)
		}))
	}
	return true
}

const roleModels = `query($goal: String!) { roleModels(goal: $goal) {
	score startAge endAge user { id userName followerCount } footprints { id title occurAt } likePresent { id } likeGoal { id } } }`

func ask(asker *apptest.Client, goal string) (people []int64) {
	for _, id := range asker.Do(roleModels, apptest.Vars{"goal": goal}).Get("roleModels.#.user.id").Array() {
		people = append(people, id.Int())
	}
	return people
}
