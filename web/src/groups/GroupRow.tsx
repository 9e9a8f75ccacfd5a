import { Users } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { useUserId } from "../api/session";
import { graphql } from "../generated";
import type { GroupFragment } from "../generated/graphql";
import { ownerAndSize } from "./words";

graphql(`
  fragment Group on Group {
    id
    name
    viewerMembership
    viewerAccepted
    memberCount
    creator {
      ...Person
      isDeleted
    }
    parentGroup {
      id
      name
    }
  }
`);

const memberships = {
  DIRECT: "you are a member",
  NESTED: "you are in a group inside it",
  NONE: "you are not a member",
};

export function useStanding(group: GroupFragment) {
  return `Run by ${ownerAndSize(group, useUserId())} · ${memberships[group.viewerMembership]}`;
}

export function GroupRow({ group, children }: { group: GroupFragment; children?: ReactNode }) {
  return (
    <div className="row">
      <span className="avatar medium group">
        <Users />
      </span>
      <div className="names">
        <Link className="name" to={`/groups/${group.id}`}>
          {group.name}
        </Link>
        <small>{useStanding(group)}</small>
      </div>
      {children}
    </div>
  );
}
