import { useNavigate } from "react-router";
import { useAct } from "../api/useAct";
import { graphql } from "../generated";
import { Actions, Form, Submit } from "../ui/Form";
import { Page } from "../ui/Page";
import { tell } from "../ui/toast";
import { useLinkToken } from "./useLinkToken";

const Verify = graphql(`
  mutation Verify($token: String!) {
    verifyEmail(token: $token)
  }
`);

/** It waits for a click, as mail scanners open links too. */
export default function VerifyPage() {
  const [act, navigate, token] = [useAct(), useNavigate(), useLinkToken()];
  async function verify() {
    await act(Verify, { token });
    tell("Your address is confirmed.");
    await navigate("/", { replace: true });
  }
  return (
    <Page title="Confirm your address">
      <Form className="panel form" onSend={verify}>
        <p>Once it is confirmed, you can get e-mail about followers, advice and announcements.</p>
        <Actions>
          <Submit>Confirm</Submit>
        </Actions>
      </Form>
    </Page>
  );
}
