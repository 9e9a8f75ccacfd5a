package model_test

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/pharos-server/pharos/test/model"
)

// maxBatch is the most operations that the server takes in one request.
const maxBatch = 20

// observer compares what one viewer gets from one node with what the model says that they should.
type observer struct {
	*stage
	viewer model.UserID
	node   int
}

func (s *stage) observer(viewer model.UserID, node int) observer {
	return observer{stage: s, viewer: viewer, node: node}
}

// question is a query with the model's answer: a refusal, or else the value of its one field.
type question struct {
	query   string
	vars    object
	want    any
	outcome model.Outcome
}

// String is worked out only for a question that fails.
func (q question) String() string { return fmt.Sprintf("%s\n%.2000s", q.query, fmt.Sprint(q.vars)) }

const asking = "user %d on node %d asked %v"

// ask stops the test at the first answer that is not the model's.
func (o observer) ask(questions ...question) {
	o.t.Helper()
	for batch := range slices.Chunk(questions, maxBatch) {
		body := o.encode(each(batch, func(q question) object { return object{"query": q.query, "variables": q.vars} }))
		response := o.client(o.viewer, o.node).Request(http.MethodPost, "/graphql", body)
		answers := gjson.Parse(response.Body).Array()
		require.Len(o.t, answers, len(batch), response.Body)
		for i, q := range batch {
			code := answers[i].Get("errors.0.extensions.code").String()
			require.Equal(o.t, q.outcome, model.Outcome(code), asking+"\n%s", o.viewer, o.node, q, answers[i])
			if q.outcome == model.OK {
				o.requireJSON(q.want, answers[i].Get("data.*").Raw, asking, o.viewer, o.node, q)
			}
		}
	}
}
