import { useRef } from "react";
import { problemOf } from "../api/problem";
import { useAct } from "../api/useAct";
import { graphql } from "../generated";
import type { CreateTweetInput } from "../generated/graphql";

const Post = graphql(`
  mutation Post($input: CreateTweetInput!) {
    tweet: createTweet(createTweetInput: $input) {
      ...Tweet
    }
  }
`);

/** Gives a function that posts a tweet. Trying again after an answer was lost does not post it twice. */
export function usePostOnce() {
  const act = useAct();
  const key = useRef<string>(undefined);
  return async (input: CreateTweetInput) => {
    key.current ??= crypto.getRandomValues(new Uint32Array(4)).join("-");
    try {
      const posted = await act(Post, { input: { ...input, idempotencyKey: key.current } });
      key.current = undefined;
      return posted;
    } catch (error) {
      if (problemOf(error).code !== "CONFLICT") throw error;
      key.current = undefined;
      throw new Error("Your last try was posted after all, as it then stood. Sending this makes a second tweet.", {
        cause: error,
      });
    }
  };
}
