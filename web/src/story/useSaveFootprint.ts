import { useApolloClient } from "@apollo/client/react";
import { useRef } from "react";
import { useAct } from "../api/useAct";
import { type Choice, permissionsOf } from "../audience/choice";
import { SetAudience } from "../audience/stored";
import { detailsOf } from "../compose/DetailFields";
import { graphql } from "../generated";
import type { FootprintKind, TweetFragment } from "../generated/graphql";
import { Edit, ToEdit } from "../tweet/editing";
import type { Values } from "../ui/Form";
import { dayOf, noonOf } from "./dates";

const Begin = graphql(`
  mutation Begin($input: FootprintInput!) {
    createFootprint(input: $input) {
      ...Tweet
    }
  }
`);
const Publish = graphql(`
  mutation Publish($id: ID!) {
    publishFootprint(id: $id) {
      ...Tweet
    }
  }
`);
const SetFootprint = graphql(`
  mutation SetFootprint($id: ID!, $input: UpdateFootprintInput!, $version: Int!) {
    updateFootprint(id: $id, input: $input, expectedVersion: $version) {
      ...Tweet
    }
  }
`);

interface Entered {
  values: Values;
  imageIds: string[];
  coverImageId: string | null;
  choice: Choice;
  publishes: boolean;
}

/** Gives a function that stores a footprint. If a step is refused, the next call goes on from what was stored. */
export function useSaveFootprint(stored?: TweetFragment) {
  const [act, client] = [useAct(), useApolloClient()];
  const latest = useRef(stored);

  async function refuseIfChangedElsewhere({ id, version }: TweetFragment) {
    const now = (await client.query({ query: ToEdit, variables: { id }, fetchPolicy: "no-cache" })).data?.tweet;
    // The editor of a draft names an audience, but the new text would first go to the one that it was published to.
    if (now && !now.isDraft && (stored?.isDraft ?? true))
      throw new Error("It has been published meanwhile. Copy your changes, and open it again from your storybook.");
    if (!now || now.version === version) return;
    latest.current = now;
    throw new Error("It was edited meanwhile. Saving again replaces that text with yours.");
  }

  return async ({ values, imageIds, coverImageId, choice, publishes }: Entered) => {
    const [before, day, permissions] = [latest.current, values.text("day"), permissionsOf(choice)];
    const text = { ...detailsOf(values), title: values.optional("title"), content: values.text("content"), imageIds };
    const settings = {
      occurAt: before && dayOf(before) === day ? before.occurAt : noonOf(day),
      kind: values.text("kind") as FootprintKind,
      isMilestone: values.isOn("isMilestone"),
      coverImageId,
    };
    if (before) {
      const { id } = before;
      await refuseIfChangedElsewhere(before);
      latest.current = (await act(Edit, { id, input: text, version: before.version })).updateTweet;
      latest.current = (
        await act(SetFootprint, { id, input: settings, version: latest.current.version })
      ).updateFootprint;
      if (before.isDraft) await act(SetAudience, { id, input: permissions });
    } else {
      latest.current = (await act(Begin, { input: { ...text, ...settings, permissions } })).createFootprint;
    }
    if (publishes) await act(Publish, { id: latest.current.id });
    return latest.current;
  };
}
