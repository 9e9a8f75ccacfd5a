import { CombinedGraphQLErrors } from "@apollo/client";
import { Download, Trash2 } from "lucide-react";
import type { FormattedExecutionResult } from "graphql";
import { useNavigate } from "react-router";
import { fetchAs } from "../api/fetch";
import { setSession, useUserId } from "../api/session";
import { useAct } from "../api/useAct";
import { graphql } from "../generated";
import { Button } from "../ui/Button";
import { Field } from "../ui/fields";
import type { Values } from "../ui/Form";
import { type Closable, FormModal } from "../ui/Modal";
import { Section } from "../ui/Page";
import { tell } from "../ui/toast";
import { useDialog } from "../ui/useDialog";

const DeleteAccount = graphql(`
  mutation DeleteAccount($password: String) {
    deleteAccount(password: $password)
  }
`);

async function download(userId: string | undefined) {
  const response = await fetchAs(userId)("/download");
  if (!response.ok) throw new CombinedGraphQLErrors((await response.json()) as FormattedExecutionResult);
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: "pharos.jsonl" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function DataSettings() {
  const [userId, [dialog, open]] = [useUserId(), useDialog()];
  return (
    <>
      <Section
        title="Download"
        tools={
          <Button icon={Download} action={() => download(userId)}>
            Download
          </Button>
        }
      >
        <p className="muted">Your profile, tweets, pictures, groups, follows and likes, in one JSON Lines file.</p>
      </Section>
      <Section
        title="Delete your account"
        tools={
          <Button look="danger" icon={Trash2} onClick={() => open(DeleteDialog, {})}>
            Delete…
          </Button>
        }
      >
        <p className="muted">
          Your tweets and pictures go with it, for good. Other people’s replies stay, and so do your groups.
        </p>
      </Section>
      {dialog}
    </>
  );
}

function DeleteDialog({ onClose }: Closable) {
  const [act, navigate] = [useAct(), useNavigate()];
  async function remove(values: Values) {
    await act(DeleteAccount, { password: values.text("password") });
    await navigate("/");
    setSession(null);
    tell("Your account is deleted.");
  }
  return (
    <FormModal title="Delete your account?" verb="Delete for good" danger onSend={remove} onClose={onClose}>
      <p>This cannot be undone. Download your data first if you want to keep it.</p>
      <p>
        Your tweets and pictures are erased. Other people’s replies stay, with the audience that they have, below a
        placeholder that does not name you. Your groups stay for their members.
      </p>
      <Field name="password" label="Your password" type="password" autoComplete="current-password" required />
    </FormModal>
  );
}
