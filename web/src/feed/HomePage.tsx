import { Sparkles, UserPlus } from "lucide-react";
import { Link } from "react-router";
import { useUserId } from "../api/session";
import { Composer } from "../compose/Composer";
import type { FeedReason } from "../generated/graphql";
import { TweetCard } from "../tweet/TweetCard";
import { Button } from "../ui/Button";
import { Tabs, useTitle } from "../ui/Page";
import { PagedList } from "../ui/PagedList";
import { Empty } from "../ui/states";
import { counted } from "../ui/words";
import { type HomeKind, useHomeFeed } from "./useHomeFeed";

const reasons: Partial<Record<FeedReason, string>> = {
  SCORE: "Popular",
  FIRST_SHOWING: "New",
  FOLLOWED: "You follow them",
};

export function HomePage({ kind }: { kind: HomeKind }) {
  const userId = useUserId();
  const { query, page, waiting, showWaiting, prepend } = useHomeFeed(kind);
  useTitle("Home");
  const empty =
    kind === "FOLLOWING" ? (
      <Empty icon={UserPlus} title="Nothing from the people that you follow">
        <Link to="/search?in=people">Find people</Link> to follow, and their tweets appear here.
      </Empty>
    ) : (
      <Empty icon={Sparkles} title="Nothing here yet">
        Be the first to write something.
      </Empty>
    );
  return (
    <>
      <h1 className="unseen">Home</h1>
      {userId ? <Composer onPosted={(tweet) => prepend([tweet])} /> : <Welcome />}
      <Tabs
        label="Feeds"
        links={{ "/": "Recommended", ...(userId && { "/following": "Following" }), "/latest": "Latest" }}
      />
      <div className="arrivals" role="status">
        {waiting > 0 && (
          <Button look="primary" action={showWaiting}>
            Show {counted(waiting, "new tweet")}
          </Button>
        )}
      </div>
      <PagedList query={query} page={page} empty={empty}>
        {(tweet) => (
          <TweetCard key={tweet.id} tweet={tweet} reason={tweet.feedReason ? reasons[tweet.feedReason] : undefined} />
        )}
      </PagedList>
    </>
  );
}

function Welcome() {
  return (
    <section className="panel welcome">
      <h2>Write for the people you choose</h2>
      <p>
        You decide who sees and who edits each thing that you post, and the replies follow suit. These tweets are the
        public ones.
      </p>
      <Link className="button primary" to="/sign-up">
        Make an account
      </Link>
    </section>
  );
}
