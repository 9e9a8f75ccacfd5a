import "./people.css";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { graphql } from "../generated";
import type { PersonFragment } from "../generated/graphql";

graphql(`
  fragment Person on User {
    id
    userName
    displayName
    avatar {
      id
      thumbnailUrl
    }
  }
`);

export const profilePath = ({ userName }: { userName: string }) => `/people/${encodeURIComponent(userName)}`;

const tints = 6;

export function Avatar({ person, size = "medium" }: { person: PersonFragment; size?: "small" | "medium" | "large" }) {
  const className = `avatar ${size} tint-${Number(person.id) % tints}`;
  if (person.avatar) return <img className={className} src={person.avatar.thumbnailUrl} alt="" loading="lazy" />;
  return <span className={className} data-initial={[...person.displayName][0]?.toUpperCase()} aria-hidden />;
}

export function Name({ person }: { person: PersonFragment }) {
  return (
    <Link className="name" to={profilePath(person)}>
      <bdi>{person.displayName}</bdi>
    </Link>
  );
}

export function PersonRow({
  person,
  detail,
  children,
}: {
  person: PersonFragment;
  detail?: string | null;
  children?: ReactNode;
}) {
  return (
    <div className="row">
      <Avatar person={person} />
      <div className="names">
        <Name person={person} />
        <small>
          @{person.userName}
          {detail && ` · ${detail}`}
        </small>
      </div>
      {children}
    </div>
  );
}
