package model

import (
	"fmt"
	"slices"
)

// The kinds that tell an author what befell their own reply, whatever they block or mute.
const (
	AudienceKept  NewsKind = "AUDIENCE_KEPT"
	EditorAdded   NewsKind = "EDITOR_ADDED"
	ReplyDetached NewsKind = "REPLY_DETACHED"
)

// NoticeKinds are all of them.
var NoticeKinds = []NewsKind{AudienceKept, EditorAdded, ReplyDetached}

// Notice is one such notification.
type Notice struct {
	Kind  NewsKind
	Reply *Tweet
	// actor and list are for EditorAdded, which tells of each list once.
	actor UserID
	list  string
}

// Notices are those that a reader can now list.
func (w *World) Notices(reader UserID) []Notice {
	return where(w.notices, func(n Notice) bool { return n.Reply.Author == reader && w.exists(n.Reply) })
}

func (w *World) notify(kind NewsKind, reply *Tweet) {
	w.notices = append(w.notices, Notice{Kind: kind, Reply: reply})
}

func (t *Tweet) editList() List {
	if source := t.Source(Edit); source != nil {
		return source.Permissions[Edit].List
	}
	return List{}
}

// tellOfEditors follows a change to a tweet to which this edit list applied.
func (w *World) tellOfEditors(changed *Tweet, was List) {
	now := changed.editList()
	users := where(now.Users, func(user UserID) bool { return !w.includes(was, user) })
	groups := where(now.Groups, func(id GroupID) bool { return !slices.Contains(was.Groups, id) })
	for _, reply := range changed.Heirs(Edit) {
		notice := Notice{EditorAdded, reply, changed.Author, fmt.Sprint(now)}
		told := slices.ContainsFunc(w.notices, func(n Notice) bool { return n.Reply == reply && n.list == notice.list })
		if !told && reply.Author != changed.Author && len(groups)+len(difference(users, []UserID{reply.Author})) > 0 {
			w.notices = append(w.notices, notice)
		}
	}
}
