import "./story.css";
import { Briefcase, House, Sparkle, Star } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { AudienceLabel } from "../audience/AudienceLabel";
import type { TweetFragment } from "../generated/graphql";
import { tweetPath } from "../tweet/paths";
import { TweetActions } from "../tweet/TweetActions";
import { TweetBody } from "../tweet/TweetBody";
import { TweetMenu } from "../tweet/TweetMenu";
import { useOnScreen } from "../tweet/useOnScreen";
import { type Page, PagedList, type Paging } from "../ui/PagedList";
import { monthOf, yearOf } from "./dates";

const icons = { CAREER: Briefcase, LIFE: House, OTHER: Sparkle };

/** Footprints along the line of a life. */
export function Timeline(props: { query: Paging; page: Page<TweetFragment> | null | undefined; empty: ReactNode }) {
  return (
    <PagedList {...props} className="timeline">
      {(footprint) => !footprint.isRemoved && <Step key={footprint.id} footprint={footprint} />}
    </PagedList>
  );
}

function Step({ footprint }: { footprint: TweetFragment }) {
  const ref = useOnScreen(footprint.id);
  const { isMilestone, authorAge, footprintKind } = footprint;
  const Icon = isMilestone ? Star : icons[footprintKind ?? "OTHER"];
  return (
    <article ref={ref} className={isMilestone ? "step milestone" : "step"}>
      <div className="step-year">
        <strong>{yearOf(footprint)}</strong>
        {authorAge !== null && <small>age {authorAge}</small>}
      </div>
      <span className="step-mark">
        <Icon />
      </span>
      <div className="panel tweet-main">
        <header>
          <Link className="muted small" to={tweetPath(footprint)}>
            {monthOf(footprint)}
          </Link>
          {isMilestone && <span className="tag limited">Milestone</span>}
          <TweetMenu tweet={footprint} />
        </header>
        <TweetBody tweet={footprint} />
        <footer>
          <TweetActions tweet={footprint} />
          {footprint.audience !== "PUBLIC" && <AudienceLabel tweet={footprint} />}
        </footer>
      </div>
    </article>
  );
}
