import { useTransition } from "react";
import { useAct } from "../api/useAct";
import { ChoosePictures, Upload } from "../compose/pictures";
import { graphql } from "../generated";
import type { PersonFragment } from "../generated/graphql";
import { Avatar } from "../people/Person";
import { Button } from "../ui/Button";
import { Check, Field, LongField } from "../ui/fields";
import { Actions, Form, Submit, type Values } from "../ui/Form";
import { Pending } from "../ui/states";
import { reportFailure, tell } from "../ui/toast";
import { useSettings } from "./useSettings";

graphql(`
  fragment OwnProfile on User {
    ...Person
    firstName
    lastName
    lifeRole
    introduction
    links
    hashtags
    birthday
    showAges
    matchable
  }
`);

const MyProfile = graphql(`
  query MyProfile {
    me {
      ...OwnProfile
    }
  }
`);
const SaveProfile = graphql(`
  mutation SaveProfile($input: UpdateProfileInput!) {
    updateProfile(input: $input) {
      ...OwnProfile
    }
  }
`);
const SetAvatar = graphql(`
  mutation SetAvatar($imageId: ID) {
    setAvatar(imageId: $imageId) {
      ...Person
    }
  }
`);

export function ProfileSettings() {
  const [query, act] = [useSettings(MyProfile), useAct()];
  const me = query.data?.me;
  if (!me) return <Pending query={query} />;
  async function save(values: Values) {
    const input = {
      userName: values.text("userName"),
      firstName: values.optional("firstName"),
      lastName: values.optional("lastName"),
      lifeRole: values.optional("lifeRole"),
      introduction: values.optional("introduction"),
      links: values.text("links").split(/\s+/).filter(Boolean),
      hashtags: values.words("hashtags"),
      birthday: values.optional("birthday"),
      showAges: values.isOn("showAges"),
      matchable: values.isOn("matchable"),
    };
    await act(SaveProfile, { input });
    tell("Your profile is saved.");
  }
  return (
    <Form className="panel form" onSend={save}>
      <AvatarChooser me={me} />
      <div className="pair">
        <Field name="firstName" label="Given name" initial={me.firstName} />
        <Field name="lastName" label="Family name" initial={me.lastName} />
      </div>
      <div className="pair">
        <Field
          name="userName"
          label="User name"
          hint="If you change it, the old one is held for you for 90 days."
          initial={me.userName}
          autoCapitalize="none"
          required
        />
        <Field name="lifeRole" label="What you do" initial={me.lifeRole} />
      </div>
      <LongField name="introduction" label="About you" initial={me.introduction} />
      <Field
        name="hashtags"
        label="Interests"
        hint="Hashtags, by which people can find you."
        initial={me.hashtags.join(" ")}
      />
      <LongField name="links" label="Links" hint="One on each line." initial={me.links.join("\n")} />
      <Field name="birthday" label="Birthday" hint="Nobody else sees it." type="date" initial={me.birthday} />
      <Check name="showAges" label="Show my age at each footprint" defaultChecked={me.showAges ?? false} />
      <Check
        name="matchable"
        label="Offer me as a role model"
        hint="Only your public footprints are used."
        defaultChecked={me.matchable ?? false}
      />
      <Actions>
        <Submit>Save</Submit>
      </Actions>
    </Form>
  );
}

function AvatarChooser({ me }: { me: PersonFragment }) {
  const [act, [isUploading, startUpload]] = [useAct(), useTransition()];
  const upload = async (file: File) =>
    void (await act(SetAvatar, { imageId: (await act(Upload, { file })).uploadImage.id }));
  return (
    <div className="cluster">
      <Avatar person={me} size="large" />
      <ChoosePictures
        label={isUploading ? "Uploading…" : "Choose a picture"}
        disabled={isUploading}
        onChoose={([file]) => file && startUpload(() => upload(file).catch(reportFailure))}
      />
      {me.avatar && (
        <Button look="quiet" action={() => act(SetAvatar, { imageId: null })}>
          Remove it
        </Button>
      )}
    </div>
  );
}
