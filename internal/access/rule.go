package access

// Reason is why someone has a right, or lacks it. The zero value refuses.
type Reason int

// The reasons that refuse, then those that allow.
const (
	NotListed Reason = iota
	AuthorOnly
	CannotView
	Blocked
	Hidden
	Removed
	Closed
	Public
	Author
	SourceAuthor
	Listed
	GroupMember
)

// Verdict is the rule's answer for one person, one tweet and one right.
type Verdict struct {
	Reason Reason
	// GroupID is the listed group that a GroupMember belongs to.
	GroupID int64
}

// Allowed reports whether the person has the right.
func (v Verdict) Allowed() bool { return v.Reason >= Public }

// subject is all that the rule needs to know of a tweet. The zero value is one that does not exist.
type subject struct {
	authorID int64
	// starterID is zero for a root.
	starterID  int64
	audience   Audience
	visibility Visibility
	// starterBlocksAuthor and authorIsErased are filled in by Facts.complete.
	starterBlocksAuthor, authorIsErased bool
}

// person is all that the rule needs to know of someone, but for their place in each audience: a Verdict that says how
// they belong to it, or refuses.
type person struct {
	// id is zero for someone who is signed out.
	id    int64
	shuns Shuns
	// pastOwnBlocks disregards the blocks that they made.
	pastOwnBlocks bool
}

func (p *person) is(userID int64) bool { return p.id == userID && p.id > 0 }

func (p *person) isPartedFrom(userID int64) bool {
	if p.pastOwnBlocks {
		return Shuns{BlockedBy: p.shuns.BlockedBy}.Parts(userID)
	}
	return p.shuns.Parts(userID)
}

// view is the rule for seeing a tweet.
func (p *person) view(s *subject, place Verdict) Verdict {
	switch {
	case s.authorIsErased:
		return Verdict{Reason: Removed}
	case p.is(s.authorID):
		return Verdict{Reason: Author}
	case !place.Allowed():
		return place
	case p.isPartedFrom(s.authorID):
		return Verdict{Reason: Blocked}
	case (s.visibility == HiddenByStarter || s.starterBlocksAuthor) && !p.is(s.starterID):
		return Verdict{Reason: Hidden}
	default:
		return place
	}
}

// contribute is the rule for adding words at a tweet, by a reply or an edit. Seeing it as its author is not enough.
func (p *person) contribute(s *subject, place Verdict) Verdict {
	seen := p.view(s, place)
	switch {
	case !seen.Allowed():
		return seen
	case s.authorID == Nobody || s.visibility == Detached:
		return Verdict{Reason: Removed}
	case !place.Allowed():
		return Verdict{Reason: CannotView}
	case p.isPartedFrom(s.starterID):
		return Verdict{Reason: Blocked}
	case s.visibility == HiddenByStarter || s.starterBlocksAuthor:
		return Verdict{Reason: Hidden}
	default:
		return seen
	}
}

// edit is the rule for changing a tweet's text, given the person's place on its edit list too.
func (p *person) edit(s *subject, place, onEditList Verdict) Verdict {
	contributes := p.contribute(s, place)
	switch {
	case p.is(s.authorID):
		return contributes
	case !onEditList.Allowed():
		return onEditList
	case !place.Allowed():
		return Verdict{Reason: CannotView}
	case !contributes.Allowed():
		return contributes
	default:
		return onEditList
	}
}

// reply is the rule for answering a tweet, given its root, which is nil once that has been removed.
func (p *person) reply(s *subject, place Verdict, root *Record) Verdict {
	contributes := p.contribute(s, place)
	switch {
	case !contributes.Allowed():
		return contributes
	case p.id == 0 || root != nil && root.IsDraft:
		return Verdict{}
	case root == nil:
		return Verdict{Reason: Removed}
	case root.IsClosed:
		return Verdict{Reason: Closed}
	default:
		return contributes
	}
}
