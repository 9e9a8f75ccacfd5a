import { type ApolloClient, makeVar, type ReactiveVar } from "@apollo/client";
import { useApolloClient, useReactiveVar } from "@apollo/client/react";
import type { Choice } from "../audience/choice";
import type { Details } from "./DetailFields";
import { makeAttachments, useAttachments } from "./pictures";

/** What is written and its audience are kept together, or private words could come back as public. */
interface Draft {
  content: string;
  choice: Choice;
  kind: "reply" | "bowl";
  hasDetails: boolean;
  details?: Details & { title: string };
  attachments: ReturnType<typeof makeAttachments>;
  /** The idempotency key of a post whose answer has not come. */
  postKey: ReactiveVar<string | undefined>;
  /** How many have been posted from here. */
  posts: number;
}

/** Each sign-in has its own client, so the next person finds none of these. */
const drafts = new WeakMap<ApolloClient, Map<string | undefined, ReactiveVar<Draft>>>();

function draftOf(client: ApolloClient, parentId: string | undefined, choice: Choice) {
  const theirs = drafts.get(client) ?? new Map<string | undefined, ReactiveVar<Draft>>();
  const draft =
    theirs.get(parentId) ??
    makeVar<Draft>({
      content: "",
      choice,
      kind: "reply",
      hasDetails: false,
      attachments: makeAttachments(),
      postKey: makeVar<string | undefined>(undefined),
      posts: 0,
    });
  drafts.set(client, theirs.set(parentId, draft));
  return draft;
}

/** What is being written, as a new tweet or below a parent. It waits while the writer looks at another page. */
export function useDraft(parentId: string | undefined, firstChoice: Choice) {
  const draft = draftOf(useApolloClient(), parentId, firstChoice);
  const { attachments, ...written } = useReactiveVar(draft);
  const pictures = useAttachments(attachments);
  const change = (parts: Partial<Draft>) => void draft({ ...draft(), ...parts });
  return {
    ...written,
    pictures,
    change,
    /** Takes away what was posted, and leaves the text and pictures that were added while it was under way. */
    dropPosted: (posted: string, imageIds: string[]) => {
      const { content, posts } = draft();
      const rest = content.startsWith(posted) ? content.slice(posted.length).trimStart() : content;
      change({ content: rest, hasDetails: false, details: undefined, posts: posts + 1 });
      pictures.remove(...imageIds);
    },
  };
}
