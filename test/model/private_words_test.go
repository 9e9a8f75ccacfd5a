package model_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pharos-server/pharos/test/model"
)

// Chance seldom restricts a public thread, writes in it and opens it again, with an export in between.
func TestWhichRepliesKeepTheirAudience(t *testing.T) {
	t.Parallel()
	s := newStage(t, 1)
	open := editableBy(users(ada, bob, cyd))
	restricted := open
	restricted[model.View] = open[model.Edit]
	editBy := func(editors ...model.UserID) func(*model.Tweet) {
		return func(reply *model.Tweet) {
			for _, editor := range editors {
				s.must(s.editTweet(editor, reply, model.Patch{Content: new(s.anyText().Content)}, model.AnyVersion))
			}
		}
	}
	describe := func(reply *model.Tweet) { s.must(s.setAlt(reply.Author, reply)) }
	// Each reply is written and edited in public. The rest happens while Ada has restricted the thread.
	cases := []struct {
		name      string
		author    model.UserID
		meanwhile func(*model.Tweet)
		kept      bool
	}{
		{"left alone", bob, editBy(), false},
		{"edited by its author", bob, editBy(bob), true},
		{"edited by its author, and then by Ada", bob, editBy(bob, ada), true},
		{"edited by Ada", bob, editBy(ada), false},
		{"edited by a third person", bob, editBy(cyd), true},
		{"edited by a third person, and then by Ada", bob, editBy(cyd, ada), false},
		{"restored", bob, func(reply *model.Tweet) { s.must(s.restoreRevision(bob, reply, 1, model.AnyVersion)) }, true},
		{"given an alt text", bob, describe, true},
		{"Ada's, edited by her", ada, editBy(ada), false},
		{"Ada's, last edited by someone else", ada, editBy(ada, bob), true},
		{"Ada's, last edited by her", ada, editBy(bob, ada), false},
		{"Ada's, edited by someone else and given an alt text", ada, func(r *model.Tweet) { editBy(bob)(r); describe(r) }, true},
	}
	root := s.post(ada, nil, open)
	replies := make([]*model.Tweet, len(cases))
	for i, c := range cases {
		reply := model.NewTweet{Text: s.anyText(), Parent: root.ID, Images: []model.ImageID{s.upload(c.author)}}
		replies[i] = s.must(s.createTweet(c.author, reply)).tweet
		editBy(cyd)(replies[i])
	}
	s.must(s.setPermissions(ada, root, restricted))
	for i, c := range cases {
		c.meanwhile(replies[i])
	}
	s.move()
	s.must(s.setPermissions(ada, root, open))
	for i, c := range cases {
		assert.Equal(t, c.kept, replies[i].Kept(), c.name)
	}
	s.compareEverything(thorough)

	// What its author has published is private no more.
	for _, reply := range replies {
		s.must(s.setPermissions(reply.Author, reply, inherited))
	}
	s.must(s.setPermissions(ada, root, restricted))
	s.must(s.setPermissions(ada, root, open))
	assert.Empty(t, where(replies, (*model.Tweet).Kept))
	s.compareEverything(thorough)
}
