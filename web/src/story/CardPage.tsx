import { BookOpen } from "lucide-react";
import { Link, useParams } from "react-router";
import { usePageQuery } from "../api/usePageQuery";
import { graphql } from "../generated";
import { FollowButton } from "../people/FollowButton";
import { Avatar, profilePath } from "../people/Person";
import { EditedBy } from "../tweet/EditedBy";
import { tweetPath } from "../tweet/paths";
import { useTitle } from "../ui/Page";
import { Empty, Missing, Pending } from "../ui/states";
import { momentOf } from "./dates";
import { Timeline } from "./Timeline";

const PublicCard = graphql(`
  query PublicCard($slug: String!, $after: String) {
    card(slug: $slug) {
      id
      user {
        ...Followable
        introduction
        hashtags
      }
      featuredFootprint {
        id
        title
        content
        occurAt
        authorAge
        ...Edited
      }
      footprints(after: $after) {
        ...TweetPage
      }
    }
  }
`);

export default function CardPage() {
  const { slug = "" } = useParams();
  const query = usePageQuery(PublicCard, { slug });
  const card = query.data?.card;
  useTitle(card?.user.displayName ?? "Card");
  if (card === undefined) return <Pending query={query} />;
  if (card === null) return <Missing what="card" />;
  const { user, featuredFootprint: featured } = card;
  return (
    <>
      <header className="panel card">
        <Avatar person={user} size="large" />
        <h1>{user.displayName}</h1>
        {user.lifeRole && <p className="muted">{user.lifeRole}</p>}
        {user.introduction && (
          <p className="prose" dir="auto">
            {user.introduction}
          </p>
        )}
        <div className="cluster">
          {user.hashtags.map((tag) => (
            <span key={tag} className="tag">
              {tag}
            </span>
          ))}
        </div>
        {featured && (
          <blockquote>
            <Link className="name" to={tweetPath(featured)}>
              {featured.title ?? "A footprint"}
            </Link>
            <p className="two-lines" dir="auto">
              {featured.content}
            </p>
            <small>{momentOf(featured)}</small>
            <EditedBy tweet={featured} />
          </blockquote>
        )}
        <div className="cluster">
          <FollowButton person={user} />
          <Link className="button plain" to={profilePath(user)}>
            Whole profile
          </Link>
        </div>
      </header>
      <Timeline
        query={query}
        page={card.footprints}
        empty={<Empty icon={BookOpen} title="No public footprints yet" />}
      />
    </>
  );
}
