import { useQuery } from "@apollo/client/react";
import { CircleCheck, CircleX } from "lucide-react";
import { useState } from "react";
import { problemOf } from "../api/problem";
import { useUserId } from "../api/session";
import { graphql } from "../generated";
import type { AccessReason, AccessRight } from "../generated/graphql";
import { type Closable, Modal } from "../ui/Modal";
import type { Party } from "./choice";
import { PartyPicker } from "./PartyPicker";

const Explain = graphql(`
  query Explain($id: ID!, $userId: ID!, $right: AccessRight!) {
    explainAccess(tweetId: $id, userId: $userId, right: $right) {
      allowed
      reason
      source {
        id
        authorId
      }
      group {
        id
        name
      }
    }
  }
`);

const reasons: Record<AccessReason, (list: string, group: string) => string> = {
  PUBLIC: () => "It is public.",
  AUTHOR: () => "They wrote it.",
  SOURCE_AUTHOR: () => "They set its audience.",
  LISTED: (list) => `They are named on ${list}.`,
  GROUP_MEMBER: (list, group) => `They are a member of ${group}, which is on ${list}.`,
  NOT_LISTED: (list) => `Neither they nor a group of theirs is on ${list}.`,
  AUTHOR_ONLY: () => "It is for its author alone.",
  CANNOT_VIEW: (list) => `They wrote it or are on ${list}, but are not in its audience.`,
  BLOCKED: () => "There is a block between you.",
  HIDDEN: () => "Whoever began the conversation has hidden this reply, or blocks its author.",
  REMOVED: () => "It, or a tweet above it, has been removed.",
};

export default function ExplainDialog({ id, onClose }: { id: string } & Closable) {
  const [person, setPerson] = useState<Party>();
  return (
    <Modal title="Check who can see it" onClose={onClose}>
      <p className="muted">
        Choose someone, to learn whether they can see and edit this tweet, and why. They are not told.
      </p>
      <PartyPicker
        label="Person"
        withGroups={false}
        value={person ? [person] : []}
        onChange={(people) => setPerson(people.at(-1))}
      />
      <div className="stack" role="status">
        {person && <Verdict id={id} person={person} right="VIEW" />}
        {person && <Verdict id={id} person={person} right="EDIT" />}
      </div>
    </Modal>
  );
}

function Verdict({ id, person, right }: { id: string; person: Party; right: AccessRight }) {
  const { data, error } = useQuery(Explain, { variables: { id, userId: person.id, right }, fetchPolicy: "no-cache" });
  const userId = useUserId();
  const verb = right === "VIEW" ? "see" : "edit";
  if (problemOf(error).code === "FORBIDDEN") return <p className="note">Someone else decides who can {verb} it.</p>;
  if (error) return <p className="note failure">{problemOf(error).message}</p>;
  if (!data?.explainAccess) return <p className="note">{data ? "The tweet is gone." : "Checking…"}</p>;
  const { allowed, reason, source, group } = data.explainAccess;
  const list = `the ${right.toLowerCase()} list${source?.id === id ? "" : ` of ${source?.authorId === userId ? "your" : "a"} tweet above`}`;
  return (
    <div className={allowed ? "note verdict good" : "note verdict"}>
      {allowed ? <CircleCheck /> : <CircleX />}
      <p>
        <strong>
          {person.name} {allowed ? "can" : "cannot"} {verb} it.
        </strong>{" "}
        {reasons[reason](list, group?.name ?? "a group that you left or blocked")}
      </p>
    </div>
  );
}
