import { Link, useLocation } from "react-router";
import { DemoPeople } from "../shell/DemoPeople";
import { Field } from "../ui/fields";
import { Actions, Form, Submit } from "../ui/Form";
import { Page } from "../ui/Page";
import { useSignIn } from "./useSignIn";

export default function SignInPage() {
  const signIn = useSignIn();
  const next: unknown = useLocation().state;
  return (
    <Page title="Sign in" lead="Welcome back.">
      <Form className="panel form" onSend={(values) => signIn(values.text("login"), values.text("password"))}>
        <Field
          name="login"
          label="User name or e-mail address"
          autoComplete="username"
          autoCapitalize="none"
          required
        />
        <Field name="password" label="Password" type="password" autoComplete="current-password" required />
        <Actions>
          <Link to="/forgot-password">Forgot your password?</Link>
          <Submit>Sign in</Submit>
        </Actions>
      </Form>
      <p className="muted centred">
        New here?{" "}
        <Link to="/sign-up" state={next}>
          Make an account
        </Link>
      </p>
      <div className="without-side">
        <DemoPeople />
      </div>
    </Page>
  );
}
