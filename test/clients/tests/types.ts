// tsc checks this file, which fails if the generated types have decayed to `any`.
import type { ApolloClient } from "@apollo/client";
import { Post, Tweets } from "../examples/apollo/operations";

export async function misuse(client: ApolloClient) {
  const tweet = (await client.query({ query: Tweets })).data?.paginateTweets.nodes[0];
  // @ts-expect-error A time is a number.
  const time: string | undefined = tweet?.createTime;
  // @ts-expect-error The query does not ask for it.
  const title: unknown = tweet?.title;
  // @ts-expect-error A tweet needs content.
  await client.mutate({ mutation: Post, variables: { input: {} } });
  return [time, title];
}
