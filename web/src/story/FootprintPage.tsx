import { useState } from "react";
import { useNavigate, useParams } from "react-router";
import { useUserId } from "../api/session";
import { AudienceField } from "../audience/AudienceField";
import { type Choice, choiceOf, firstChoice } from "../audience/choice";
import { useStoredAudience } from "../audience/stored";
import { DetailFields } from "../compose/DetailFields";
import { AddPictures, PictureEditor, usePictures } from "../compose/pictures";
import type { EditableFragment, FootprintKind } from "../generated/graphql";
import { profilePath } from "../people/Person";
import { EditedBy } from "../tweet/EditedBy";
import { useTweetToEdit } from "../tweet/editing";
import { Check, Field, LongField, SelectField } from "../ui/fields";
import { Actions, Form, Submit, type Values } from "../ui/Form";
import { Page } from "../ui/Page";
import { Missing, Pending } from "../ui/states";
import { tell } from "../ui/toast";
import { dayOf } from "./dates";
import { useSaveFootprint } from "./useSaveFootprint";

const kinds: Record<FootprintKind, string> = {
  CAREER: "Work and study",
  LIFE: "Home and family",
  OTHER: "Something else",
};

export default function FootprintPage() {
  const { id = "new" } = useParams();
  return (
    <Page
      title={id === "new" ? "New footprint" : "Edit the footprint"}
      lead="One step of your life, and what it taught you."
    >
      {id === "new" ? <Editor audience={firstChoice()} /> : <Stored key={id} id={id} />}
    </Page>
  );
}

function Stored({ id }: { id: string }) {
  const [text, audience, userId] = [useTweetToEdit(id), useStoredAudience(id), useUserId()];
  if (!text.data || !audience.data) return <Pending query={text.data ? audience : text} />;
  const [footprint, permissions] = [text.data.tweet, audience.data.tweet?.permissions];
  if (!footprint || footprint.occurAt === null || footprint.author.id !== userId || !permissions)
    return <Missing what="footprint" />;
  return <Editor stored={footprint} audience={choiceOf(permissions)} />;
}

function Editor({ stored, audience }: { stored?: EditableFragment; audience: Choice }) {
  const [save, navigate] = [useSaveFootprint(stored), useNavigate()];
  const [pictures, cover] = [usePictures(stored?.images), usePictures(stored?.cover ? [stored.cover] : [], 1)];
  const [choice, setChoice] = useState(audience);
  const isDraft = stored?.isDraft ?? true;
  const isUploading = pictures.isUploading || cover.isUploading;

  async function send(values: Values) {
    const [imageIds, [coverImageId = null]] = [await pictures.save(), await cover.save()];
    const publishes = values.isOn("publish");
    const { author } = await save({ values, imageIds, coverImageId, choice, publishes });
    tell(publishes ? "It is published." : isDraft ? "It is saved among your drafts." : "It is saved.");
    await navigate(`${profilePath(author)}/storybook`);
  }

  return (
    <Form className="panel form" onSend={send}>
      <Field name="title" label="Title" initial={stored?.title} placeholder="My first job" />
      <div className="pair">
        <Field
          name="day"
          label="When it happened"
          type="date"
          max="9999-12-31"
          initial={stored && dayOf(stored)}
          required
        />
        <SelectField name="kind" label="Side of life" options={kinds} initial={stored?.footprintKind} />
      </div>
      <LongField name="content" label="The story" initial={stored?.content} className="tall" />
      {stored && <EditedBy tweet={stored} />}
      <Check name="isMilestone" label="It was a turning point" defaultChecked={stored?.isMilestone} />
      <DetailFields initial={stored} />
      <div className="cluster">
        <AddPictures pictures={cover} label="Cover" />
        <AddPictures pictures={pictures} />
      </div>
      <PictureEditor pictures={cover} />
      <PictureEditor pictures={pictures} />
      {/* Text and audience change in separate steps, which is safe only while nobody else can see it. */}
      {isDraft && <AudienceField choice={choice} onChange={setChoice} />}
      {isDraft && <small>Only public footprints can make you someone’s role model.</small>}
      <Actions>
        <Submit look={isDraft ? "plain" : "primary"} busy={isUploading}>
          {isDraft ? "Save as a draft" : "Save"}
        </Submit>
        {isDraft && (
          <Submit name="publish" busy={isUploading}>
            Publish
          </Submit>
        )}
      </Actions>
    </Form>
  );
}
