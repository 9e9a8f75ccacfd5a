import { useQuery } from "@apollo/client/react";
import { Users } from "lucide-react";
import { useUserId } from "../api/session";
import { graphql } from "../generated";
import type { AudienceDetailsFragment, ListedGroupFragment } from "../generated/graphql";
import { ownerAndSize } from "../groups/words";
import { Name, PersonRow } from "../people/Person";
import { type Closable, Modal } from "../ui/Modal";
import { Missing, Pending } from "../ui/states";
import { counted } from "../ui/words";

graphql(`
  fragment ListedGroup on Group {
    id
    name
    creator {
      id
      userName
      isDeleted
    }
  }
`);

graphql(`
  fragment AudienceDetails on AudienceDetails {
    isKept
    setBy {
      ...Person
      isDeleted
    }
    viewerGroups(limit: 1000) {
      ...ListedGroup
    }
    list {
      users(limit: 1000) {
        ...Person
        isDeleted
      }
      groups(limit: 1000) {
        ...ListedGroup
      }
      groupCount
    }
  }
`);

const WhoSees = graphql(`
  query WhoSees($id: ID!) {
    tweet(id: $id) {
      id
      audienceDetails {
        ...AudienceDetails
      }
    }
  }
`);

export default function AudienceDetailsDialog({ id, onClose }: { id: string } & Closable) {
  const query = useQuery(WhoSees, { variables: { id }, fetchPolicy: "no-cache" });
  const tweet = query.data?.tweet;
  return (
    <Modal title="Who sees this tweet" onClose={onClose}>
      {tweet === undefined && <Pending query={query} />}
      {tweet === null && <Missing what="tweet" />}
      {tweet &&
        (tweet.audienceDetails ? <Details {...tweet.audienceDetails} /> : <p>No list applies to it any more.</p>)}
    </Modal>
  );
}

function Details({ setBy, isKept, viewerGroups, list }: AudienceDetailsFragment) {
  const isMine = setBy.id === useUserId();
  return (
    <>
      <p>
        {isMine ? "You" : setBy.isDeleted ? "Someone who has deleted their account" : <Name person={setBy} />} set this
        audience. {isKept && "A reply kept it when a tweet above became public."}
      </p>
      {list ? (
        <List {...list} />
      ) : (
        <>
          {viewerGroups.length > 0 && (
            <section className="rows listed">
              <h3>Your groups on the list</h3>
              <Groups groups={viewerGroups} />
            </section>
          )}
          <p className="note">The whole list is not shown to you. It may name other people and groups.</p>
        </>
      )}
    </>
  );
}

function List({ users, groups, groupCount }: NonNullable<AudienceDetailsFragment["list"]>) {
  const people = users.filter(({ isDeleted }) => !isDeleted);
  if (people.length + groupCount === 0) return <p className="note">The list names nobody else.</p>;
  return (
    <section className="rows listed">
      <h3>The whole list</h3>
      <Groups groups={groups} />
      {people.map((person) => (
        <PersonRow key={person.id} person={person} />
      ))}
      {groupCount > groups.length && (
        <p className="note">It names {counted(groupCount - groups.length, "group")} that you cannot see.</p>
      )}
    </section>
  );
}

function Groups({ groups }: { groups: ListedGroupFragment[] }) {
  const userId = useUserId();
  return groups.map((group) => (
    <div key={group.id} className="row">
      <span className="avatar medium group">
        <Users />
      </span>
      <div className="names">
        <strong dir="auto">{group.name}</strong>
        <small>Run by {ownerAndSize(group, userId)}</small>
      </div>
    </div>
  ));
}
