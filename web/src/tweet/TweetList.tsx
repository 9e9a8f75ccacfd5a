import type { ReactNode } from "react";
import type { TweetFragment } from "../generated/graphql";
import { type Page, PagedList, type Paging } from "../ui/PagedList";
import { TweetCard } from "./TweetCard";

export function TweetList(props: { query: Paging; page: Page<TweetFragment> | null | undefined; empty: ReactNode }) {
  return <PagedList {...props}>{(tweet) => <TweetCard key={tweet.id} tweet={tweet} />}</PagedList>;
}
