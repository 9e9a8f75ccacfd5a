import { useAct } from "../api/useAct";
import { usePageQuery } from "../api/usePageQuery";
import { graphql } from "../generated";
import { PersonRow } from "../people/Person";
import { Unblock } from "../people/shuns";
import { useMuting } from "../people/useMuting";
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

const nobody = <p className="note">Nobody. You can do this from the menu on a profile or a tweet.</p>;

export function BlockSettings() {
  const [act, blocked, muted] = [useAct(), usePageQuery(Blocked, {}), usePageQuery(Muted, {})];
  const { unmute } = useMuting();
  return (
    <>
      <Section title="Blocked">
        <p className="muted">
          You and they do not see each other’s tweets while signed in, reply in each other’s conversations, or add each
          other to groups.
        </p>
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
          They are left out of your feeds, searches, notifications and role models, and their replies are folded. They
          cannot tell.
        </p>
        <PagedList query={muted} page={muted.data?.mutedUsers} className="rows" empty={nobody}>
          {(person) => (
            <PersonRow key={person.id} person={person}>
              <Button action={() => unmute(person.id)}>Unmute</Button>
            </PersonRow>
          )}
        </PagedList>
      </Section>
    </>
  );
}
