package model

// Export drops what an export leaves out: unused uploads, and the deleted users and groups that lists still name.
func (w *World) Export() {
	clear(w.unused)
	for _, tweet := range w.Tweets {
		for right, setting := range tweet.Permissions {
			tweet.Permissions[right].List = List{Users: where(setting.Users, w.HasAccount), Groups: w.Undeleted(setting.Groups)}
		}
	}
}
