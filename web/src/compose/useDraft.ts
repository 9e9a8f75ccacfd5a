import { type ApolloClient, makeVar, type ReactiveVar } from "@apollo/client";
import { useApolloClient, useReactiveVar } from "@apollo/client/react";
import type { Choice } from "../audience/choice";

/** A text and its audience are kept together, or private words could come back as public. */
interface Draft {
  content: string;
  choice: Choice;
}

/** Each sign-in has its own client, so the next person finds none of these. */
const drafts = new WeakMap<ApolloClient, Map<string | undefined, ReactiveVar<Draft>>>();

function draftOf(client: ApolloClient, parentId: string | undefined, choice: Choice) {
  const theirs = drafts.get(client) ?? new Map<string | undefined, ReactiveVar<Draft>>();
  const draft = theirs.get(parentId) ?? makeVar({ content: "", choice });
  drafts.set(client, theirs.set(parentId, draft));
  return draft;
}

/** What is being written, as a new tweet or below a parent. It waits while the writer looks at another page. */
export function useDraft(parentId: string | undefined, firstChoice: Choice) {
  const draft = draftOf(useApolloClient(), parentId, firstChoice);
  return {
    ...useReactiveVar(draft),
    setContent: (content: string) => draft({ ...draft(), content }),
    setChoice: (choice: Choice) => draft({ ...draft(), choice }),
    /** Takes away what was posted, and leaves what was typed while it was under way. */
    dropPosted: (posted: string) => {
      const { content, choice } = draft();
      if (content.startsWith(posted)) draft({ choice, content: content.slice(posted.length).trimStart() });
    },
  };
}
