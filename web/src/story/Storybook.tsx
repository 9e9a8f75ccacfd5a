import { BookOpen, IdCard, PencilLine, Plus } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";
import { useUserId } from "../api/session";
import { usePageQuery } from "../api/usePageQuery";
import { graphql } from "../generated";
import { Segments } from "../ui/Segments";
import { Empty } from "../ui/states";
import { Timeline } from "./Timeline";

const Story = graphql(`
  query Story($id: ID!, $latestFirst: Boolean!, $drafts: Boolean!, $after: String) {
    user(id: $id) {
      id
      storybook(latestFirst: $latestFirst, after: $after) @skip(if: $drafts) {
        ...TweetPage
      }
      drafts(after: $after) @include(if: $drafts) {
        ...TweetPage
      }
    }
  }
`);

const orders = { earliest: "From the start", latest: "Latest first" };

export function Storybook({ id }: { id: string }) {
  const isMine = id === useUserId();
  const [view, setView] = useState("earliest");
  const drafts = view === "drafts";
  const query = usePageQuery(Story, { id, latestFirst: view === "latest", drafts });
  const empty = drafts ? (
    <Empty icon={PencilLine} title="No drafts">
      Only you can see a draft.
    </Empty>
  ) : (
    <Empty icon={BookOpen} title="No footprints to show">
      {isMine && "A footprint is one step of your life: a school, a job, a move, a change of heart."}
    </Empty>
  );
  return (
    <>
      <div className="cluster spread">
        <Segments<string>
          label="What to show"
          options={isMine ? { ...orders, drafts: "Drafts" } : orders}
          value={view}
          onChange={setView}
        />
        {isMine && (
          <div className="cluster">
            <Link className="button plain" to="/settings/card">
              <IdCard /> Card
            </Link>
            <Link className="button primary" to="/footprints/new">
              <Plus /> Footprint
            </Link>
          </div>
        )}
      </div>
      <Timeline query={query} page={query.data?.user?.storybook ?? query.data?.user?.drafts} empty={empty} />
    </>
  );
}
