import type { ReactiveVar } from "@apollo/client";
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
export function usePostOnce(key: ReactiveVar<string | undefined>) {
  const act = useAct();
  return async (input: CreateTweetInput) => {
    const idempotencyKey = key(key() ?? crypto.getRandomValues(new Uint32Array(4)).join("-"));
    try {
      const posted = await act(Post, { input: { ...input, idempotencyKey } });
      key(undefined);
      return posted;
    } catch (error) {
      if (problemOf(error).code !== "CONFLICT") throw error;
      key(undefined);
      throw new Error("Your last try was posted after all, as it then stood. Sending this posts anew.", {
        cause: error,
      });
    }
  };
}
