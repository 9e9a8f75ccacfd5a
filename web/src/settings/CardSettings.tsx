import { Link } from "react-router";
import { useAct } from "../api/useAct";
import { graphql } from "../generated";
import type { PinnableFragment } from "../generated/graphql";
import { monthOf } from "../story/dates";
import { otherEditorOf } from "../tweet/EditedBy";
import { Check, Field, SelectField } from "../ui/fields";
import { Actions, Form, Submit, type Values } from "../ui/Form";
import { Section } from "../ui/Page";
import { Pending } from "../ui/states";
import { tell } from "../ui/toast";
import { useSettings } from "./useSettings";

graphql(`
  fragment Pinnable on Tweet {
    id
    title
    occurAt
    authorAge
    audience
    ...Edited
  }
`);

const MyCard = graphql(`
  query MyCard {
    me {
      id
      card {
        id
        slug
        isOn
        pinnedFootprint {
          ...Pinnable
        }
      }
      storybook(limit: 100, latestFirst: true) {
        nodes {
          ...Pinnable
        }
      }
    }
  }
`);

const SaveCard = graphql(`
  mutation SaveCard($input: UpdateCardInput!) {
    updateCard(input: $input) {
      id
    }
  }
`);

function nameOf(footprint: PinnableFragment) {
  const editor = otherEditorOf(footprint);
  return (footprint.title ?? monthOf(footprint)) + (editor ? ` (edited by ${editor.displayName})` : "");
}

export function CardSettings() {
  const [query, act] = [useSettings(MyCard), useAct()];
  if (!query.data?.me) return <Pending query={query} />;
  const { card, storybook } = query.data.me;
  const pinnable = [
    ...(card?.pinnedFootprint ? [card.pinnedFootprint] : []),
    ...storybook.nodes.filter(({ audience }) => audience === "PUBLIC"),
  ];
  const options = Object.fromEntries(pinnable.map((footprint) => [footprint.id, nameOf(footprint)]));
  async function save(values: Values) {
    const input = {
      slug: values.optional("slug"),
      isOn: values.isOn("isOn"),
      pinnedFootprintId: values.optional("pinnedFootprintId"),
    };
    await act(SaveCard, { input }, { refetchQueries: [MyCard], awaitRefetchQueries: true });
    tell("Your card is saved.");
  }
  return (
    <Section title="Public card">
      <p className="muted">
        A page to share outside the community. It shows your profile and your public footprints, whoever opens it.
      </p>
      {card?.isOn && (
        <p className="note">
          It is at{" "}
          <Link to={`/card/${card.slug}`}>
            {location.host}/card/{card.slug}
          </Link>
        </p>
      )}
      <Form key={card?.slug} onSend={save}>
        <Check name="isOn" label="Show my card" defaultChecked={card?.isOn ?? true} />
        <Field
          name="slug"
          label="End of its address"
          hint="Letters, digits and hyphens. Leave it empty for a random one. An old one is held for you for 90 days."
          initial={card?.slug}
        />
        <SelectField
          name="pinnedFootprintId"
          label="Featured footprint"
          options={{ "": "The latest", ...options }}
          initial={card?.pinnedFootprint?.id}
        />
        <Actions>
          <Submit>{card ? "Save" : "Make my card"}</Submit>
        </Actions>
      </Form>
    </Section>
  );
}
