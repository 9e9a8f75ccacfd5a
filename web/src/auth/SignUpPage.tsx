import { Link } from "react-router";
import { setSession } from "../api/session";
import { useAct } from "../api/useAct";
import { graphql } from "../generated";
import { Field } from "../ui/fields";
import { Actions, Form, Submit, type Values } from "../ui/Form";
import { Page } from "../ui/Page";
import { tell } from "../ui/toast";
import { NewPassword } from "./NewPassword";

const SignUp = graphql(`
  mutation SignUp($input: RegisterInput!) {
    register(input: $input) {
      ...Session
    }
  }
`);

export default function SignUpPage() {
  const act = useAct();
  async function signUp(values: Values) {
    const input = {
      userName: values.text("userName"),
      email: values.text("email"),
      password: values.text("password"),
      firstName: values.optional("firstName"),
      lastName: values.optional("lastName"),
    };
    setSession((await act(SignUp, { input })).register);
    tell("Welcome! A link to confirm your address is on its way.");
  }
  return (
    <Page title="Make an account" lead="Here you decide who sees, and who edits, everything that you write.">
      <Form className="panel form" onSend={signUp}>
        <div className="pair">
          <Field name="firstName" label="Given name" autoComplete="given-name" />
          <Field name="lastName" label="Family name" autoComplete="family-name" />
        </div>
        <Field
          name="userName"
          label="User name"
          hint="Letters, digits, _ . and -"
          autoComplete="username"
          autoCapitalize="none"
          required
        />
        <Field
          name="email"
          label="E-mail address"
          hint="Nobody else sees it."
          type="email"
          autoComplete="email"
          required
        />
        <NewPassword name="password" label="Password" />
        <Actions>
          <Link to="/sign-in">I have an account</Link>
          <Submit>Sign up</Submit>
        </Actions>
      </Form>
    </Page>
  );
}
