package match

import (
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/ent/embedding"
	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/platform/vector"
	"github.com/pharos-server/pharos/internal/testenv"
)

func reindex(t *testing.T, node *apptest.Node) {
	t.Helper()
	var done, total int
	require.NoError(t, node.App.Matcher.Reindex(t.Context(), func(d, of int) { done, total = d, of }))
	assert.Equal(t, []int{len(lives), len(lives)}, []int{done, total}, "the last report of progress")
}

func TestWithoutAModelOnlyRoleModelsIsUnavailable(t *testing.T) {
	t.Parallel()
	c := populate(t, apptest.NewSite(t))
	refusal := c.users[asker].Fails("UNAVAILABLE", roleModels, vars{"goal": toDevelop}).Get("message").String()
	assert.Contains(t, refusal, "model")
	assert.NotContains(t, refusal, c.site.Store.ModelDir)
	assert.Len(t, c.Do(`{ user(id: 2) { storybook { nodes { id } } } }`, nil).Get("user.storybook.nodes").Array(), 5)
}

func TestTheWorkerMakesStoriesByItself(t *testing.T) {
	t.Parallel()
	c := populate(t, apptest.NewSite(t).WithModel(t))
	require.Eventually(t, func() bool {
		return len(c.users[asker].Send(roleModels, vars{"goal": toDevelop}).Get("data.roleModels").Array()) == 5
	}, 3*time.Minute, 100*time.Millisecond)
}

func TestNewWeightsWaitForAReindex(t *testing.T) {
	onBothIndexes(t, func(t *testing.T, c community) {
		c.site.Store.MatchWeights.Content = 2
		changed := c.site.Start(t)
		refusal := c.users[asker].On(changed).Fails("UNAVAILABLE", roleModels, vars{"goal": toDevelop})
		assert.Contains(t, refusal.Get("message").String(), "pharos reindex")
		want := peopleIn(ask(c.users[asker], toDevelop))

		reindex(t, changed)
		assert.Equal(t, want, peopleIn(ask(c.users[asker].On(changed), toDevelop)), "these footprints have no content")
		c.users[asker].Fails("UNAVAILABLE", roleModels, vars{"goal": toDevelop})
	})
}

func TestAWipedQdrantIsFilledAgain(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t).WithModel(t)
	site.Server.Worker, site.Store.QdrantURL = false, testenv.Qdrant(t)
	c := populate(t, site)
	c.AwaitStories()
	want := peopleIn(ask(c.users[asker], toDevelop))
	require.Len(t, want, 5)

	qdrant, err := vector.Open(site.Store.QdrantURL)
	require.NoError(t, err)
	defer qdrant.Close()
	for _, refill := range []func(){func() { reindex(t, c.Node) }, func() {}} {
		require.NoError(t, qdrant.DropOthers(t.Context(), "none"))
		refill()
		assert.Equal(t, want, peopleIn(ask(c.users[asker], toDevelop)))
	}
}

// countingService puts the real model behind the OpenAI protocol, and counts how often it is sent each text. It refuses
// one text, as a content filter would.
func countingService(t *testing.T) (url string, timesSent func() map[string]int) {
	model, err := apptest.NewSite(t).WithModel(t).Open(t).Matcher.Models.Model(t.Context())
	require.NoError(t, err)
	var mutex sync.Mutex
	sent := map[string]int{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Input []string }
		assert.NoError(t, json.NewDecoder(r.Body).Decode(&request))
		if slices.Contains(request.Input, "Built a boat") {
			http.Error(w, "filtered", http.StatusForbidden)
			return
		}
		vectors, err := model.Embed(r.Context(), request.Input)
		assert.NoError(t, err)
		mutex.Lock()
		defer mutex.Unlock()
		var data []vars
		for i, v := range vectors {
			data = append(data, vars{"index": i, "embedding": v})
			sent[request.Input[i]]++
		}
		assert.NoError(t, json.NewEncoder(w).Encode(vars{"data": data}))
	}))
	t.Cleanup(server.Close)
	return server.URL, func() map[string]int {
		mutex.Lock()
		defer mutex.Unlock()
		return maps.Clone(sent)
	}
}

func TestEachTextIsEmbeddedOnceForEachModelAndGoesWithItsFootprint(t *testing.T) {
	t.Parallel()
	url, timesSent := countingService(t)
	site := apptest.NewSite(t)
	site.Server.Worker, site.Store.ModelDir, site.Store.EmbeddingURL, site.Store.EmbeddingModel = false, "", url, "first"
	c := populate(t, site)
	assert.Empty(t, timesSent(), "no write waits for the model")
	c.AwaitStories()
	c.users[nurseToChef].Do(`mutation($id: ID!) { updateFootprint(id: $id, input: {isMilestone: true}) { id } }`,
		vars{"id": footprintID(nurseToChef, 0)})
	reindex(t, c.Node)
	assert.Equal(t, nurseToDeveloper, peopleIn(ask(c.users[asker], toDevelop))[0])
	assertEachSent := func(times int) {
		for _, titles := range lives {
			for _, title := range titles {
				assert.Equal(t, times, timesSent()[title], title)
			}
		}
	}
	assertEachSent(1)

	site.Store.EmbeddingModel = "second"
	changed := site.Start(t)
	c.users[asker].On(changed).Fails("UNAVAILABLE", roleModels, vars{"goal": toDevelop})
	reindex(t, changed)
	assertEachSent(2)
	stored := changed.App.DB.Client.Embedding
	assert.Zero(t, stored.Query().Where(embedding.ModelNEQ("second")).CountX(t.Context()))

	c.users[nurseToChef].Do(`mutation($id: ID!) { removeTweet(id: $id) }`, vars{"id": footprintID(nurseToChef, 0)})
	changed.AwaitStories()
	assert.Equal(t, 1, stored.Query().Where(embedding.UserID(nurseToChef)).CountX(t.Context()))
}

func TestATextThatTheServiceRefusesHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	url, _ := countingService(t)
	site := apptest.NewSite(t)
	site.Server.Worker, site.Store.ModelDir, site.Store.EmbeddingURL, site.Store.EmbeddingModel = false, "", url, "filtering"
	c := populate(t, site)
	c.Import(`{"type":"footprint","id":"` + footprintID(nurseToDeveloper, 9) + `","authorId":2,"title":"Built a boat","occurAt":0}`)
	c.AwaitStories()
	assert.Equal(t, nurseToDeveloper, peopleIn(ask(c.users[asker], toDevelop))[0])
}

func TestARealEmbeddingServiceGivesTheSameMatch(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	if site.Store.EmbeddingURL = os.Getenv("PHAROS_TEST_EMBEDDING_URL"); site.Store.EmbeddingURL == "" {
		t.Skip("needs an embedding service; set PHAROS_TEST_EMBEDDING_URL")
	}
	site.Store.ModelDir = ""
	site.Store.EmbeddingModel = os.Getenv("PHAROS_TEST_EMBEDDING_MODEL")
	site.Store.EmbeddingKey = os.Getenv("PHAROS_TEST_EMBEDDING_KEY")
	c := populate(t, site)
	c.AwaitStories()
	assert.Equal(t, nurseToDeveloper, peopleIn(ask(c.users[asker], toDevelop))[0])
}
