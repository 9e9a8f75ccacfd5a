import "./compose.css";
import { SlidersHorizontal } from "lucide-react";
import { useUserId } from "../api/session";
import { useAct } from "../api/useAct";
import { AudienceField } from "../audience/AudienceField";
import { firstChoice, permissionsOf, useAbove } from "../audience/choice";
import { graphql } from "../generated";
import type { TweetCategory, TweetFragment } from "../generated/graphql";
import { Button } from "../ui/Button";
import { Field } from "../ui/fields";
import { Form, FormProblem, Submit, Values } from "../ui/Form";
import { Segments } from "../ui/Segments";
import { DetailFields, detailsOf } from "./DetailFields";
import { AddPictures, PictureEditor } from "./pictures";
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
  const [act, above, userId] = [useAct(), useAbove(parent), useUserId()];
  // The audience stays for the next tweet: one who has just written in private must not be surprised.
  const draft = useDraft(parent?.id, firstChoice(above));
  const { content, choice, kind, hasDetails, details, pictures, change } = draft;
  const postOnce = usePostOnce(draft.postKey);
  const takesBowls = parent && parent.occurAt !== null && parent.author.id !== userId;
  const isBowl = takesBowls && kind === "bowl";
  const showsDetails = hasDetails && !isBowl;
  const isEmpty = !content.trim() && (isBowl || pictures.list.length === 0);
  const prompt = isBowl
    ? "What would you advise?"
    : parent
      ? `Reply to ${parent.author.displayName}`
      : "What is on your mind?";

  async function post(values: Values) {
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
    draft.dropPosted(content, imageIds);
    onPosted(tweet);
  }

  function keepDetails(form: HTMLFormElement | null) {
    const values = new Values(new FormData(form ?? undefined));
    const { category, location, hashtags: givenHashtags } = detailsOf(values);
    change({
      details: { title: values.text("title"), category: category as TweetCategory | null, location, givenHashtags },
    });
  }

  return (
    <Form className={parent ? "composer" : "composer panel"} aria-label={parent ? "Reply" : "New tweet"} onSend={post}>
      {takesBowls && (
        <Segments
          label="Kind of answer"
          options={{ reply: "Reply", bowl: "Give a bowl of advice" }}
          value={kind}
          onChange={(kind) => change({ kind })}
        />
      )}
      <textarea
        name="content"
        dir="auto"
        aria-label={prompt}
        placeholder={prompt}
        value={content}
        onChange={(event) => change({ content: event.target.value })}
        onPaste={({ clipboardData }) => isBowl || pictures.add(clipboardData.files)}
        onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) => {
          if (key === "Enter" && (ctrlKey || metaKey) && !isEmpty && !pictures.isUploading)
            currentTarget.form?.requestSubmit();
        }}
      />
      {!isBowl && <PictureEditor pictures={pictures} />}
      {/* Put away, the details are not sent, but what was typed in them is kept. */}
      <fieldset
        key={draft.posts}
        className="composer-details"
        hidden={!showsDetails}
        disabled={!showsDetails}
        onChange={({ currentTarget }) => keepDetails(currentTarget.form)}
      >
        <Field name="title" label="Title" initial={details?.title} />
        <DetailFields initial={details} />
      </fieldset>
      <AudienceField choice={choice} above={above} onChange={(choice) => change({ choice })} />
      <FormProblem />
      <div className="composer-tools">
        {!isBowl && (
          <>
            <AddPictures pictures={pictures} />
            <Button
              look="quiet"
              icon={SlidersHorizontal}
              aria-expanded={hasDetails}
              onClick={() => change({ hasDetails: !hasDetails })}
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
