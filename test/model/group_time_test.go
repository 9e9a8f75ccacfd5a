package model_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pharos-server/pharos/test/model"
)

// The model keeps no clock, and a random run is too quick for one to show. These groups were last changed long ago.
func TestEveryNodeSeesWhenAGroupChanged(t *testing.T) {
	t.Parallel()
	s := newStage(t, 0)
	changes := map[string]func(model.GroupID) change{
		"add":       func(id model.GroupID) change { return s.addMembers(ada, id, users(cyd)) },
		"remove":    func(id model.GroupID) change { return s.removeMembers(ada, id, users(bob)) },
		"leave":     func(id model.GroupID) change { return s.leaveGroup(bob, id) },
		"rename":    func(id model.GroupID) change { return s.renameGroup(ada, id, "New") },
		"hand over": func(id model.GroupID) change { return s.handOverGroup(ada, id, bob) },
	}
	updatedAt := func(id model.GroupID, node int) int64 {
		const query = `query($id: ID!) { group(id: $id) { updatedAt } }`
		return s.client(ada, node).Do(query, object{"id": id}).Get("group.updatedAt").Int()
	}
	for name, makeChange := range changes {
		id := s.importGroup(ada, "Old", users(ada, bob))
		s.load()
		for node := range s.nodes {
			assert.EqualValues(t, newYear, updatedAt(id, node), name)
		}
		s.must(makeChange(id))
		for node := range s.nodes {
			assert.Greater(t, updatedAt(id, node), int64(newYear), name)
		}
	}
}
