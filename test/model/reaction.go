package model

// Reactions are the marks of which a person makes at most one on a tweet. They are the values of the API's Reaction.
var Reactions = []Mark{"LOVE", "LIKE", "FIRE", "LAUGH"}

// NoReaction takes a reaction back.
const NoReaction Mark = ""

// React replaces the caller's reaction.
func (w *World) React(caller UserID, id TweetID, reaction Mark) Outcome {
	if outcome := w.mayRespond(caller, id); outcome != OK {
		return outcome
	}
	tweet := w.Tweet(id)
	delete(tweet.marks, marking{caller, tweet.ReactionOf(caller)})
	if reaction != NoReaction {
		w.mark(caller, tweet, reaction)
	}
	return OK
}

// ReactionOf is a user's reaction, or NoReaction.
func (t *Tweet) ReactionOf(user UserID) Mark {
	for _, reaction := range Reactions {
		if t.Has(user, reaction) {
			return reaction
		}
	}
	return NoReaction
}
