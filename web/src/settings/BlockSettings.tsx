import { useAct } from "../api/useAct";
import { usePageQuery } from "../api/usePageQuery";
import { graphql } from "../generated";
import { PersonRow } from "../people/Person";
import { Unblock, Unmute } from "../people/shuns";
import { Button } from "../ui/Button";
import { Section } from "../ui/Page";
import { PagedList } from "../ui/PagedList";

const Blocked = graphql(`
  query Blocked($after: String) {
    blockedUsers(after: $after) {
      ...PeoplePage
    }
  }
`);
const Muted = graphql(`
  query Muted($after: String) {
    mutedUsers(after: $after) {
      ...PeoplePage
    }
  }
`);

const nobody = <p className="note">Nobody. You can do this from the menu on a profile.</p>;

export function BlockSettings() {
  const [act, blocked, muted] = [useAct(), usePageQuery(Blocked, {}), usePageQuery(Muted, {})];
  return (
    <>
      <Section title="Blocked">
        <p className="muted">You and they do not see each other’s tweets while signed in.</p>
        <PagedList query={blocked} page={blocked.data?.blockedUsers} className="rows" empty={nobody}>
          {(person) => (
            <PersonRow key={person.id} person={person}>
              <Button action={() => act(Unblock, { id: person.id }, { refetchQueries: [Blocked] })}>Unblock</Button>
            </PersonRow>
          )}
        </PagedList>
      </Section>
      <Section title="Muted">
        <p className="muted">
          They are left out of your feeds, searches, notifications and role models, and cannot tell.
        </p>
        <PagedList query={muted} page={muted.data?.mutedUsers} className="rows" empty={nobody}>
          {(person) => (
            <PersonRow key={person.id} person={person}>
              <Button action={() => act(Unmute, { id: person.id }, { refetchQueries: [Muted] })}>Unmute</Button>
            </PersonRow>
          )}
        </PagedList>
      </Section>
    </>
  );
}
