import { Link2 } from "lucide-react";
import { Link, Route, Routes, useParams } from "react-router";
import { useUserId } from "../api/session";
import { usePageQuery } from "../api/usePageQuery";
import { graphql } from "../generated";
import type { ProfileFragment } from "../generated/graphql";
import { Storybook } from "../story/Storybook";
import { Tabs, useTitle } from "../ui/Page";
import { Missing, Pending } from "../ui/states";
import { counted } from "../ui/words";
import { FollowButton } from "./FollowButton";
import { Avatar, profilePath } from "./Person";
import { PersonMenu } from "./PersonMenu";
import { Bowls, Followees, Followers, Tweets } from "./ProfileLists";

graphql(`
  fragment Profile on User {
    ...Followable
    ...Shunned
    introduction
    links
    hashtags
    suspendedReason
  }
`);

const Profile = graphql(`
  query Profile($userName: String!) {
    userByName(userName: $userName) {
      ...Profile
    }
  }
`);

export default function ProfilePage() {
  const { userName = "" } = useParams();
  const query = usePageQuery(Profile, { userName });
  const person = query.data?.userByName;
  useTitle(person?.displayName ?? userName);
  if (person === undefined) return <Pending query={query} />;
  if (person === null) return <Missing what="profile" />;
  const [path, { id }] = [profilePath({ userName }), person];
  const links = {
    [path]: "Tweets",
    [`${path}/storybook`]: "Storybook",
    [`${path}/bowls`]: "Bowls",
    [`${path}/followers`]: "Followers",
    [`${path}/following`]: "Following",
  };
  return (
    <>
      <Introduction person={person} />
      <Tabs label="Profile" links={links} />
      <Routes key={id}>
        <Route index element={<Tweets id={id} />} />
        <Route path="storybook" element={<Storybook id={id} />} />
        <Route path="bowls" element={<Bowls id={id} />} />
        <Route path="followers" element={<Followers id={id} />} />
        <Route path="following" element={<Followees id={id} />} />
        <Route path="*" element={<Missing what="page" />} />
      </Routes>
    </>
  );
}

function Introduction({ person }: { person: ProfileFragment }) {
  const userId = useUserId();
  return (
    <header className="panel profile">
      <div className="profile-top">
        <Avatar person={person} size="large" />
        <div className="names">
          <h1>{person.displayName}</h1>
          <span className="muted">
            @{person.userName}
            {person.lifeRole && ` · ${person.lifeRole}`}
          </span>
        </div>
        <div className="cluster">
          {person.id === userId && (
            <Link className="button plain" to="/settings">
              Edit profile
            </Link>
          )}
          {!person.viewerBlocks && <FollowButton person={person} />}
          {userId && person.id !== userId && <PersonMenu person={person} />}
        </div>
      </div>
      {person.viewerBlocks && <p className="note">You block this person.</p>}
      {person.viewerMutes && <p className="note">You mute this person. They cannot tell.</p>}
      {person.suspendedReason && <p className="note failure">Suspended: {person.suspendedReason}</p>}
      {person.introduction && (
        <p className="prose" dir="auto">
          {person.introduction}
        </p>
      )}
      {person.hashtags.length + person.links.length > 0 && (
        <div className="cluster">
          {person.hashtags.map((tag) => (
            <Link key={tag} className="tag" to={`/search?in=people&q=${encodeURIComponent(tag)}`}>
              {tag}
            </Link>
          ))}
          {person.links.map((link) => (
            <a key={link} className="tag" href={link} rel="nofollow noreferrer ugc" target="_blank">
              <Link2 />
              {link.replace(/^https?:\/\//, "")}
            </a>
          ))}
        </div>
      )}
      <p className="muted small">
        {counted(person.tweetCount, "tweet")} · {counted(person.followerCount, "follower")} ·{" "}
        {counted(person.followeeCount, "following", "following")}
      </p>
    </header>
  );
}
