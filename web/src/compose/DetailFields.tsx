import type { TweetCategory, TweetFragment } from "../generated/graphql";
import { Field, SelectField } from "../ui/fields";
import type { Values } from "../ui/Form";

export const categories: Record<TweetCategory, string> = {
  News: "News",
  Tech: "Tech",
  Sport: "Sport",
  Finance: "Finance",
};

export type Details = Pick<TweetFragment, "category" | "location" | "givenHashtags">;

export function DetailFields({ initial }: { initial?: Details }) {
  return (
    <div className="pair">
      <SelectField
        name="category"
        label="Category"
        options={{ "": "None", ...categories }}
        initial={initial?.category}
      />
      <Field name="location" label="Place" initial={initial?.location} />
      <Field name="hashtags" label="More hashtags" initial={initial?.givenHashtags.join(" ")} />
    </div>
  );
}

export function detailsOf(values: Values) {
  return {
    category: values.optional("category"),
    location: values.optional("location"),
    hashtags: values.words("hashtags"),
  };
}
