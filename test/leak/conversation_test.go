package leak

var forEveryone = object{"inheritViewPermissions": true, "inheritEditPermissions": true}

// addConversationSecrets comes by each secret as users do: by publishing, hiding, removing and deleting an account.
// Its tweets are the oldest, so that they push no other secret off a first page.
func (s *site) addConversationSecrets() {
	s.t.Helper()
	s.load(
		tweet(openedRoot, author, -17).restricted([]int{member}, []int{circle}, nil),
		secret(keptReply, member, -16).replyTo(openedRoot),
		tweet(removedTweet, member, -16),
		secret(detachedReply, author, -15).replyTo(removedTweet),

		user(leaver, marker).with("firstName", marker),
		secret(placeholder, leaver, -15).at(25).with("isMilestone", true),
		tweet(openAnswer, member, -14).replyTo(placeholder),
		reaction(outsider, placeholder),
		secret(secretPlaceholder, leaver, -15).restricted([]int{author, member}, nil, nil),
		secret(secretAnswerToIt, author, -14).replyTo(secretPlaceholder),
	)
	s.setPermissions(openedRoot, forEveryone)
	s.load(secret(keptLeaf, author, -15).replyTo(keptReply), secret(hiddenReply, member, -14).replyTo(openedRoot))
	s.As(author).Do(`mutation($id: ID!) { hideReply(id: $id) { id } }`, object{"id": hiddenReply})
	s.As(member).Do(`mutation($id: ID!) { removeTweet(id: $id) }`, object{"id": removedTweet})

	s.edit(leaver, placeholder, secretRevision)
	s.engage(member, placeholder)
	s.As(leaver).Do(`mutation { deleteAccount }`, nil)
}

// addPlainConversations has what is public of those. Its leaver has another name, and wrote something else.
func (s *site) addPlainConversations() {
	s.t.Helper()
	s.load(
		tweet(openedRoot, author, -17).restricted(nil, nil, nil),
		user(leaver, "leaver"),
		tweet(placeholder, leaver, -15),
		tweet(openAnswer, member, -14).replyTo(placeholder),
	)
	s.setPermissions(openedRoot, forEveryone)
	s.As(leaver).Do(`mutation { deleteAccount }`, nil)
}
