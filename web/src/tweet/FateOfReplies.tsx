export function FateOfReplies() {
  return (
    <p>The replies below it are not deleted. Each stays with its own author, who is told, and nobody else sees it.</p>
  );
}
