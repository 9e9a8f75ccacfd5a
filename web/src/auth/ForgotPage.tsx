import { MailCheck } from "lucide-react";
import { useState } from "react";
import { useAct } from "../api/useAct";
import { graphql } from "../generated";
import { Field } from "../ui/fields";
import { Actions, Form, Submit } from "../ui/Form";
import { Page } from "../ui/Page";
import { Empty } from "../ui/states";

const RequestReset = graphql(`
  mutation RequestReset($email: String!) {
    requestPasswordReset(email: $email)
  }
`);

export default function ForgotPage() {
  const act = useAct();
  const [isSent, setSent] = useState(false);
  return (
    <Page title="Reset your password" lead="We will send you a link for choosing a new one.">
      {isSent ? (
        <Empty icon={MailCheck} title="Check your e-mail">
          If an account has that address, a link is on its way. It works for an hour.
        </Empty>
      ) : (
        <Form
          className="panel form"
          onSend={(values) => act(RequestReset, { email: values.text("email") }).then(() => setSent(true))}
        >
          <Field name="email" label="E-mail address" type="email" autoComplete="email" required />
          <Actions>
            <Submit>Send the link</Submit>
          </Actions>
        </Form>
      )}
    </Page>
  );
}
