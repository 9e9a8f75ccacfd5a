import { Link, useNavigate } from "react-router";
import { setSession } from "../api/session";
import { useAct } from "../api/useAct";
import { graphql } from "../generated";
import { Actions, Form, Submit, type Values } from "../ui/Form";
import { Page } from "../ui/Page";
import { tell } from "../ui/toast";
import { NewPassword } from "./NewPassword";
import { useLinkToken } from "./useLinkToken";

const Reset = graphql(`
  mutation Reset($token: String!, $newPassword: String!) {
    resetPassword(token: $token, newPassword: $newPassword) {
      ...Session
    }
  }
`);

export default function ResetPage() {
  const [act, navigate, token] = [useAct(), useNavigate(), useLinkToken()];
  async function reset(values: Values) {
    const { resetPassword } = await act(Reset, { token, newPassword: values.text("newPassword") });
    await navigate("/", { replace: true });
    setSession(resetPassword);
    tell("Your password is changed, and you are signed in.");
  }
  return (
    <Page title="Choose a new password" lead="This signs you out everywhere else.">
      <Form className="panel form" onSend={reset}>
        <NewPassword />
        <Actions>
          <Link to="/forgot-password">Ask for a new link</Link>
          <Submit>Set the password</Submit>
        </Actions>
      </Form>
    </Page>
  );
}
