import { Bookmark, History } from "lucide-react";
import { usePageQuery } from "../api/usePageQuery";
import { graphql } from "../generated";
import { TweetList } from "../tweet/TweetList";
import { Page, Tabs } from "../ui/Page";
import { Empty } from "../ui/states";

const Saved = graphql(`
  query Saved($kind: FeedKind!, $after: String) {
    feed(kind: $kind, after: $after) {
      ...TweetPage
    }
  }
`);

const empties = {
  FAVORITES: (
    <Empty icon={Bookmark} title="No favourites yet">
      Use the bookmark under a tweet to keep it here.
    </Empty>
  ),
  HISTORY: (
    <Empty icon={History} title="No history yet">
      The tweets that you open are listed here.
    </Empty>
  ),
};

export default function SavedPage({ kind }: { kind: keyof typeof empties }) {
  const query = usePageQuery(Saved, { kind });
  return (
    <Page title="Saved" lead="Only you can see these lists.">
      <Tabs label="Saved" links={{ "/favourites": "Favourites", "/history": "History" }} />
      <TweetList query={query} page={query.data?.feed} empty={empties[kind]} />
    </Page>
  );
}
