import { MonitorSmartphone } from "lucide-react";
import { forget } from "../api/cache";
import { replaceSession } from "../api/session";
import { useAct } from "../api/useAct";
import { usePageQuery } from "../api/usePageQuery";
import { NewPassword } from "../auth/NewPassword";
import { graphql } from "../generated";
import { Button } from "../ui/Button";
import { Field } from "../ui/fields";
import { Actions, Form, Submit, type Values } from "../ui/Form";
import { Section } from "../ui/Page";
import { PagedList } from "../ui/PagedList";
import { Time } from "../ui/Time";
import { tell } from "../ui/toast";

const SignIns = graphql(`
  query SignIns($after: String) {
    signIns(after: $after) {
      nodes {
        id
        isCurrent
        address
        userAgent
        refreshTime
      }
      hasNextPage
      endCursor
    }
  }
`);
const EndSignIn = graphql(`
  mutation EndSignIn($id: ID!) {
    endSignIn(id: $id)
  }
`);
const ChangePassword = graphql(`
  mutation ChangePassword($current: String, $next: String!) {
    changePassword(currentPassword: $current, newPassword: $next) {
      ...Session
    }
  }
`);

export function AccountSettings() {
  const [query, act] = [usePageQuery(SignIns, {}), useAct()];
  async function changePassword(values: Values, form: HTMLFormElement) {
    const variables = { current: values.text("currentPassword"), next: values.text("newPassword") };
    await replaceSession(async () => (await act(ChangePassword, variables)).changePassword);
    form.reset();
    tell("Your password is changed, and your other sign-ins have ended.");
    await query.refetch();
  }
  return (
    <>
      <Section title="Password">
        <Form onSend={changePassword}>
          <Field
            name="currentPassword"
            label="Present password"
            type="password"
            autoComplete="current-password"
            required
          />
          <NewPassword />
          <Actions>
            <Submit>Change the password</Submit>
          </Actions>
        </Form>
      </Section>
      <Section title="Where you are signed in">
        <PagedList query={query} page={query.data?.signIns} className="rows" empty={<p className="muted">Nowhere.</p>}>
          {({ id, isCurrent, address, userAgent, refreshTime }) => (
            <div key={id} className="row">
              <span className="avatar medium group">
                <MonitorSmartphone />
              </span>
              <div className="names">
                <strong>
                  {address ?? "A token from the operator"}{" "}
                  <small>
                    <Time seconds={refreshTime} />
                  </small>
                </strong>
                <small title={userAgent ?? undefined}>{userAgent}</small>
              </div>
              {isCurrent ? (
                <span className="tag good">This one</span>
              ) : (
                <Button action={() => act(EndSignIn, { id }, { update: (cache) => forget(cache, "SignIn", id) })}>
                  Sign out
                </Button>
              )}
            </div>
          )}
        </PagedList>
      </Section>
    </>
  );
}
