package api

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pharos-server/pharos/internal/apptest"
)

func TestSeveralHashtagsInOneStringAreTakenApart(t *testing.T) {
	t.Parallel()
	ada := apptest.Start(t).Users(1)[1]
	id := ada.Post(vars{"content": "Hello", "hashtags": []string{"#go #big data, #C#　＃東京", "Take #2"}})
	assert.Equal(t, []string{"#go", "#big data", "#C#", "#東京", "#Take #2"}, texts(readTweet(ada, id, "hashtags").Get("hashtags")))
}

func TestADateGivenAsTextIsToldWhatATimeIs(t *testing.T) {
	t.Parallel()
	ada := apptest.Start(t).Users(1)[1]
	refusal := ada.Fails(badInput, `mutation { createFootprint(input: {occurAt: "2020-05-01"}) { id } }`, nil)
	assertField(t, "occurAt", refusal)
	assert.Contains(t, refusal.Raw, "Unix seconds")
}
