export function RepliesStayPrivate() {
  return (
    <p className="note">
      <strong>Other people’s private replies will stay private.</strong> They keep the audience that they have now, and
      each author can choose to publish theirs. Your own replies that inherit from this tweet become public with it.
    </p>
  );
}
