import { useUserId } from "../api/session";
import { useSignIn } from "../auth/useSignIn";
import type { PersonFragment } from "../generated/graphql";
import { Avatar } from "../people/Person";
import { Button } from "../ui/Button";
import { Section } from "../ui/Page";
import { useDemo } from "./useMe";

export function useDemoSwitch() {
  const [demo, signIn] = [useDemo(), useSignIn()];
  return demo && { people: demo.people, become: (person: PersonFragment) => signIn(person.userName, demo.password) };
}

export function DemoPeople() {
  const [demo, userId] = [useDemoSwitch(), useUserId()];
  if (!demo) return null;
  return (
    <Section title="Try it as someone">
      <p className="muted small">These people are made up. Each of them sees a different part of the community.</p>
      <div className="demo-people">
        {demo.people.map((person) => (
          <Button key={person.id} look="quiet" aria-pressed={person.id === userId} action={() => demo.become(person)}>
            <Avatar person={person} />
            {person.userName}
          </Button>
        ))}
      </div>
    </Section>
  );
}
