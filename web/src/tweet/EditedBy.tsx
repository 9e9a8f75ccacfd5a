import { Pencil } from "lucide-react";
import { graphql } from "../generated";
import type { EditedFragment } from "../generated/graphql";

graphql(`
  fragment Edited on Tweet {
    id
    authorId
    lastEditor {
      id
      displayName
    }
  }
`);

/** Whoever wrote the present text, if that is not its author. */
export const otherEditorOf = ({ authorId, lastEditor }: EditedFragment) =>
  lastEditor?.id === authorId ? null : lastEditor;

/** Goes beside every quotation of a tweet, so that nobody is credited with another's words. */
export function EditedBy({ tweet }: { tweet: EditedFragment }) {
  const editor = otherEditorOf(tweet);
  return (
    editor && (
      <p className="context">
        <Pencil /> Edited by <bdi>{editor.displayName}</bdi>
      </p>
    )
  );
}
