package leak

type object = map[string]any

const (
	author = iota + 1 // of the secrets
	member            // of the author's circle
	outsider
	rival       // only where there is a block
	leaver      // has deleted their account
	unknownUser = 99
)

const (
	circle       = iota + 1 // the audience of the secret thread
	innerCircle             // inside circle and club
	club                    // the author's, with the outsider in it
	ownGroup                // the outsider's
	unknownGroup = 99
	// ownerlessGroup is only on the insider's site.
	ownerlessGroup = 9
)

const (
	idPrefix = "00000000-0000-4000-8000-"

	publicTweet = idPrefix + "000000000001"
	ownTweet    = idPrefix + "000000000002" // the outsider's bowl for publicTweet
	sharedTweet = idPrefix + "000000000003" // the outsider is on its lists, and may not know who else is
	ownInShared = idPrefix + "000000000004" // the outsider's reply to that
	leftReply   = idPrefix + "000000000005" // a replier's bowl for secretRoot
	leftToo     = idPrefix + "000000000006" // a plain reply to it, which no call changes
	authorsNews = idPrefix + "000000000007" // public, and recent enough for every source of recommendations
	membersNews = idPrefix + "000000000008" // likewise
	firstStep   = idPrefix + "000000000009" // the author's earliest public footprint
	ownStep     = idPrefix + "000000000010" // the outsider's public footprint
	openBowl    = idPrefix + "000000000011" // the member's, for ownStep
	openedRoot  = idPrefix + "000000000012" // the author's, which was restricted and is public
	placeholder = idPrefix + "000000000013" // of a public footprint by the leaver
	openAnswer  = idPrefix + "000000000014" // the member's reply to that
	noTweet     = idPrefix + "000000000099"

	secretRoot    = idPrefix + "0000000000a1"
	secretReply   = idPrefix + "0000000000a2" // inherits
	secretLeaf    = idPrefix + "0000000000a3" // inherits from two levels up
	whisper       = idPrefix + "0000000000a4" // a reply to ownTweet, with a list of its own
	privateNote   = idPrefix + "0000000000a5" // a bowl for publicTweet, for its author alone
	answerToReply = idPrefix + "0000000000a6" // inherits through leftToo
	secretAside   = idPrefix + "0000000000a7" // a reply to secretRoot, with a list of its own
	secretNews    = idPrefix + "0000000000a8" // recent, and top-level
	secretComment = idPrefix + "0000000000a9" // inherits from that
	secretTwig    = idPrefix + "0000000000aa" // below secretLeaf
	secretStart   = idPrefix + "0000000000ab" // the author's earliest footprint
	secretEnd     = idPrefix + "0000000000ac" // the latest
	listedDraft   = idPrefix + "0000000000ad" // the outsider is on its lists; it has an image and a cover
	openDraft     = idPrefix + "0000000000ae" // will be public
	membersSecret = idPrefix + "0000000000af" // a footprint, for the author
	secretBowl    = idPrefix + "0000000000b0" // the member's, for secretRoot; inherits
	secretThanks  = idPrefix + "0000000000b1" // a reply to that
	quietBowl     = idPrefix + "0000000000b2" // the member's, for authorsNews, with a list of its own
	withheldBowl  = idPrefix + "0000000000b3" // the author's, for ownStep, and not for the outsider
	secretAdvice  = idPrefix + "0000000000b4" // the author's bowl for membersSecret

	keptReply         = idPrefix + "0000000000c1" // the member's, to openedRoot while it was restricted
	keptLeaf          = idPrefix + "0000000000c2" // the author's reply to that, once openedRoot was public
	hiddenReply       = idPrefix + "0000000000c3" // the member's, to openedRoot; hidden by the author
	detachedReply     = idPrefix + "0000000000c4" // the author's, to a public tweet that was removed
	secretPlaceholder = idPrefix + "0000000000c5" // of the leaver's tweet for the circle
	secretAnswerToIt  = idPrefix + "0000000000c6" // the author's reply to that
	removedTweet      = idPrefix + "0000000000c7" // was above detachedReply
)

var hiddenTweets = []string{
	secretRoot, secretReply, secretLeaf, whisper, privateNote, answerToReply, secretAside, secretNews, secretComment,
	secretTwig, secretStart, secretEnd, listedDraft, openDraft, membersSecret, secretBowl, secretThanks, quietBowl,
	withheldBowl, secretAdvice, keptReply, keptLeaf, hiddenReply, detachedReply, secretPlaceholder, secretAnswerToIt, removedTweet,
}

// Every secret text has the marker in it.
const (
	marker         = "xyzzy"
	secretContent  = marker + " content"
	secretHashtag  = "#" + marker
	secretLocation = marker + " location"
	secretRevision = marker + " revision"
	secretAlt      = marker + " alt"
	secretGroup    = marker + " group"
	secretEmail    = marker + "@example.org"
	secretAnswer   = marker + " answer"
)

const (
	authorsBirthday = "1961-07-23"
	membersBirthday = "1970-03-04"

	authorsSlug = "authors-card"
	membersSlug = "members-card" // off

	outsidersEmail = "outsider@example.org"
)

// role is how the outsider stands to the secret thread.
type role struct {
	signedOut, admin, formerMember, onEditList, replied bool
}

var roles = map[string]role{
	"signed out":            {signedOut: true},
	"stranger":              {},
	"administrator":         {admin: true},
	"former member":         {formerMember: true},
	"on the edit list only": {onEditList: true},
	"replier":               {formerMember: true, replied: true},
}

// userID is who asks: the outsider, or zero for nobody.
func (r role) userID() int64 {
	if r.signedOut {
		return 0
	}
	return outsider
}
