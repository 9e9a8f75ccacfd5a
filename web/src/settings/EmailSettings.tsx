import { useAct } from "../api/useAct";
import { graphql } from "../generated";
import type { EmailLanguage } from "../generated/graphql";
import { Button } from "../ui/Button";
import { Check, Field, SelectField } from "../ui/fields";
import { Actions, Form, Submit, type Values } from "../ui/Form";
import { type Closable, FormModal } from "../ui/Modal";
import { Section } from "../ui/Page";
import { Pending } from "../ui/states";
import { tell } from "../ui/toast";
import { useDialog } from "../ui/useDialog";
import { useSettings } from "./useSettings";

graphql(`
  fragment Preferences on EmailPreferences {
    language
    followed
    bowl
    newFootprint
    announcement
    digest
  }
`);

const MyEmail = graphql(`
  query MyEmail {
    me {
      id
      email
      emailVerified
    }
    emailPreferences {
      ...Preferences
    }
  }
`);
const SavePreferences = graphql(`
  mutation SavePreferences($input: UpdateEmailPreferencesInput!) {
    updateEmailPreferences(input: $input) {
      ...Preferences
    }
  }
`);
const ChangeAddress = graphql(`
  mutation ChangeAddress($input: UpdateProfileInput!) {
    updateProfile(input: $input) {
      id
      email
      emailVerified
    }
  }
`);
const SendLink = graphql(`
  mutation SendLink {
    requestEmailVerification
  }
`);

const languages: Record<EmailLanguage, string> = { EN: "English", ZH_HANT: "繁體中文" };
const kinds = [
  ["followed", "Someone follows me"],
  ["bowl", "Someone gives me a bowl of advice"],
  ["newFootprint", "Someone that I follow adds a footprint"],
  ["announcement", "The administrators make an announcement"],
  ["digest", "The week’s trends are ready"],
] as const;

export function EmailSettings() {
  const [query, act, [dialog, open]] = [useSettings(MyEmail), useAct(), useDialog()];
  if (!query.data?.me) return <Pending query={query} />;
  const { me, emailPreferences } = query.data;
  async function save(values: Values) {
    const wanted = Object.fromEntries(kinds.map(([kind]) => [kind, values.isOn(kind)]));
    await act(SavePreferences, { input: { ...wanted, language: values.text("language") as EmailLanguage } });
    tell("Your choices are saved.");
  }
  return (
    <>
      <Section title="Address" tools={<Button onClick={() => open(AddressDialog, {})}>Change…</Button>}>
        <p>
          {me.email ?? "You have given none."} {me.emailVerified && <span className="tag good">Confirmed</span>}
        </p>
        {me.email && !me.emailVerified && (
          <div className="note advice">
            <p>It is not confirmed yet, so none of the e-mail below is sent.</p>
            <Button action={() => act(SendLink, {}).then(() => tell("A link is on its way."))}>Send a link</Button>
          </div>
        )}
        {dialog}
      </Section>
      <Section title="Write to me when">
        <Form onSend={save}>
          {kinds.map(([kind, label]) => (
            <Check key={kind} name={kind} label={label} defaultChecked={emailPreferences[kind]} />
          ))}
          <SelectField
            name="language"
            label="Language of e-mail"
            options={languages}
            initial={emailPreferences.language}
          />
          <Actions>
            <Submit>Save</Submit>
          </Actions>
        </Form>
      </Section>
    </>
  );
}

function AddressDialog({ onClose }: Closable) {
  const act = useAct();
  const change = (values: Values) =>
    act(ChangeAddress, { input: { email: values.text("email"), currentPassword: values.text("currentPassword") } });
  return (
    <FormModal title="Change your address" verb="Change" onSend={change} onClose={onClose}>
      <Field
        name="email"
        label="New address"
        hint="It is sent a link to confirm it."
        type="email"
        autoComplete="email"
        required
      />
      <Field name="currentPassword" label="Your password" type="password" autoComplete="current-password" required />
    </FormModal>
  );
}
