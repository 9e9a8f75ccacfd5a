package live_test

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pharos-server/pharos/internal/apptest"
)

func TestEventStreamsOverGET(t *testing.T) {
	client := apptest.Start(t).Users(1)[1].WithHeader("Accept", "text/event-stream")
	get := func(query string) apptest.Response {
		return client.Request(http.MethodGet, "/graphql?query="+url.QueryEscape(query), nil)
	}
	response := get(`{ __typename }`)
	assert.Equal(t, ":\n\nevent: next\ndata: {\"data\":{\"__typename\":\"Query\"}}\n\nevent: complete\ndata:\n\n",
		response.Body)
	assert.Equal(t, "no", response.Header.Get("X-Accel-Buffering"))

	assert.Equal(t, http.StatusMethodNotAllowed, get(`mutation { logout }`).Status)
	assert.Equal(t, http.StatusBadRequest, get("").Status)
	assert.Equal(t, http.StatusOK, get(`{ me { id } }`).Status, "still signed in")
}

func TestAClientThatAcceptsBothGetsEventsOnlyForASubscription(t *testing.T) {
	client := apptest.Start(t).WithHeader("Accept", "application/json, text/event-stream, multipart/mixed")
	assert.JSONEq(t, `{"data":{"subscription":"Query"}}`, client.Send(`{ subscription: __typename }`, nil).Body)
	assert.Contains(t, client.Send(`subscription { nothing }`, nil).Header.Get("Content-Type"), "text/event-stream")
}

func TestARefusedEventStreamHasAnHTTPStatus(t *testing.T) {
	client := apptest.Start(t).WithHeader("Accept", "text/event-stream")
	assert.Equal(t, http.StatusUnauthorized, client.WithToken("nonsense").Send(added, nil).Status)
	asText := client.WithHeader("Content-Type", "text/plain")
	assert.Equal(t, http.StatusUnsupportedMediaType, asText.Send(added, nil).Status)
}
