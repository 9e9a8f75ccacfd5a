import "./compose.css";
import { SlidersHorizontal } from "lucide-react";
import { useState } from "react";
import { useUserId } from "../api/session";
import { useAct } from "../api/useAct";
import { AudienceField } from "../audience/AudienceField";
import { firstChoice, permissionsOf, useAbove } from "../audience/choice";
import { graphql } from "../generated";
import type { TweetFragment } from "../generated/graphql";
import { Button } from "../ui/Button";
import { Field } from "../ui/fields";
import { Form, FormProblem, Submit, type Values } from "../ui/Form";
import { Segments } from "../ui/Segments";
import { DetailFields, detailsOf } from "./DetailFields";
import { AddPictures, PictureEditor, usePictures } from "./pictures";
import { useDraft } from "./useDraft";
import { usePostOnce } from "./usePostOnce";

const GiveBowl = graphql(`
  mutation GiveBowl($input: BowlInput!) {
    tweet: createBowl(input: $input) {
      ...Tweet
    }
  }
`);

interface Props {
  parent?: TweetFragment;
  onPosted: (tweet: TweetFragment) => void;
}

export function Composer({ parent, onPosted }: Props) {
  const [act, above, pictures, userId] = [useAct(), useAbove(parent), usePictures(), useUserId()];
  // The audience stays for the next tweet: one who has just written in private must not be surprised.
  const { content, setContent, choice, setChoice, dropPosted } = useDraft(parent?.id, firstChoice(above));
  const postOnce = usePostOnce();
  const [hasDetails, setHasDetails] = useState(false);
  const [kind, setKind] = useState<"reply" | "bowl">("reply");
  const takesBowls = parent && parent.occurAt !== null && parent.author.id !== userId;
  const isBowl = takesBowls && kind === "bowl";
  const showsDetails = hasDetails && !isBowl;
  const isEmpty = !content.trim() && (isBowl || pictures.list.length === 0);
  const prompt = isBowl
    ? "What would you advise?"
    : parent
      ? `Reply to ${parent.author.displayName}`
      : "What is on your mind?";

  async function post(values: Values, form: HTMLFormElement) {
    const shared = { content, permissions: permissionsOf(choice) };
    const imageIds = isBowl ? [] : await pictures.save();
    const { tweet } = isBowl
      ? await act(GiveBowl, { input: { ...shared, footprintId: parent.id } })
      : await postOnce({
          ...shared,
          ...detailsOf(values),
          title: values.optional("title"),
          parentTweetId: parent?.id,
          imageIds,
        });
    form.reset();
    dropPosted(content);
    setHasDetails(false);
    pictures.remove(...imageIds);
    onPosted(tweet);
  }

  return (
    <Form className={parent ? "composer" : "composer panel"} aria-label={parent ? "Reply" : "New tweet"} onSend={post}>
      {takesBowls && (
        <Segments
          label="Kind of answer"
          options={{ reply: "Reply", bowl: "Give a bowl of advice" }}
          value={kind}
          onChange={setKind}
        />
      )}
      <textarea
        name="content"
        dir="auto"
        aria-label={prompt}
        placeholder={prompt}
        value={content}
        onChange={(event) => setContent(event.target.value)}
        onPaste={({ clipboardData }) => isBowl || pictures.add(clipboardData.files)}
        onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) => {
          if (key === "Enter" && (ctrlKey || metaKey) && !isEmpty && !pictures.isUploading)
            currentTarget.form?.requestSubmit();
        }}
      />
      {!isBowl && <PictureEditor pictures={pictures} />}
      {/* Put away, the details are not sent, but what was typed in them is kept. */}
      <fieldset className="composer-details" hidden={!showsDetails} disabled={!showsDetails}>
        <Field name="title" label="Title" />
        <DetailFields />
      </fieldset>
      <AudienceField choice={choice} above={above} onChange={setChoice} />
      <FormProblem />
      <div className="composer-tools">
        {!isBowl && (
          <>
            <AddPictures pictures={pictures} />
            <Button
              look="quiet"
              icon={SlidersHorizontal}
              aria-expanded={hasDetails}
              onClick={() => setHasDetails(!hasDetails)}
            >
              Details
            </Button>
          </>
        )}
        <Submit busy={pictures.isUploading} disabled={isEmpty}>
          {isBowl ? "Give" : parent ? "Reply" : "Post"}
        </Submit>
      </div>
    </Form>
  );
}
