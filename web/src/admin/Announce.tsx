import { useAct } from "../api/useAct";
import { graphql } from "../generated";
import { Button } from "../ui/Button";
import { Field, LongField } from "../ui/fields";
import { Actions, Form, Submit, type Values } from "../ui/Form";
import { Section } from "../ui/Page";
import { tell } from "../ui/toast";

const MakeAnnouncement = graphql(`
  mutation MakeAnnouncement($title: String!, $text: String!) {
    announce(title: $title, text: $text) {
      id
    }
  }
`);
const SendDigest = graphql(`
  mutation SendDigest {
    sendKeywordDigest
  }
`);

export function Announce() {
  const act = useAct();
  async function announce(values: Values, form: HTMLFormElement) {
    await act(MakeAnnouncement, { title: values.text("title"), text: values.text("text") });
    form.reset();
    tell("The announcement is on its way.");
  }
  async function sendDigest() {
    const { sendKeywordDigest } = await act(SendDigest, {});
    tell(sendKeywordDigest ? "The trends are on their way." : "Nothing is trending this week, so nothing was sent.");
  }
  return (
    <>
      <Section title="Announcement">
        <Form onSend={announce}>
          <Field name="title" label="Title" required />
          <LongField
            name="text"
            label="Text"
            hint="Everyone is notified, and e-mailed if they want that. It cannot be taken back."
            required
          />
          <Actions>
            <Submit>Announce to everyone</Submit>
          </Actions>
        </Form>
      </Section>
      <Section title="The week’s trends" tools={<Button action={sendDigest}>Send them now</Button>}>
        <p className="muted">They are e-mailed each Monday. You can also send this week’s so far.</p>
      </Section>
    </>
  );
}
