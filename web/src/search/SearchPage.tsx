import { Search, X } from "lucide-react";
import { useSearchParams } from "react-router";
import { useUserId } from "../api/session";
import { categories } from "../compose/DetailFields";
import type { TweetCategory } from "../generated/graphql";
import { Button } from "../ui/Button";
import { Check } from "../ui/fields";
import { Form, Submit } from "../ui/Form";
import { Page } from "../ui/Page";
import { Segments } from "../ui/Segments";
import { Empty } from "../ui/states";
import { FilteredTweets, FoundPeople, FoundTweets } from "./results";
import { SearchHistory } from "./SearchHistory";

/** The whole search is in the address, so that it can be shared and come back to. */
export default function SearchPage() {
  const [params, setParams] = useSearchParams();
  const userId = useUserId();
  const set = (name: string, value: string) => {
    const next = new URLSearchParams(params);
    if (value) next.set(name, value);
    else next.delete(name);
    setParams(next);
  };
  const words = params.get("q")?.trim() ?? "";
  const forPeople = params.get("in") === "people";
  const order = params.get("order") === "NEWEST" ? "NEWEST" : "RELEVANCE";
  const category = (Object.keys(categories) as TweetCategory[]).find((name) => name === params.get("category"));
  const filter = { hashtag: params.get("hashtag"), location: params.get("location"), category };
  const filters = forPeople ? [] : Object.entries(filter).filter(([, value]) => value);
  const amongFollowees = userId !== undefined && params.has("followed");

  function results() {
    if (words && forPeople) return <FoundPeople query={words} amongFollowees={amongFollowees} />;
    if (words) return <FoundTweets query={words} orderBy={order} filter={filter} />;
    if (filters.length > 0) return <FilteredTweets filter={filter} />;
    const hint = forPeople
      ? "Search by name, or by a #hashtag on a profile."
      : "Put a phrase in “quotes”. You find only what you may see.";
    const empty = (
      <Empty icon={Search} title={forPeople ? "Find people" : "Find tweets"}>
        {hint}
      </Empty>
    );
    return userId ? <SearchHistory empty={empty} onPick={(picked) => set("q", picked)} /> : empty;
  }

  return (
    <Page title="Search">
      <Form className="search-box" role="search" onSend={(values) => Promise.resolve(set("q", values.text("q")))}>
        <input
          key={words}
          type="search"
          name="q"
          aria-label="Search for"
          placeholder="Words, names or #hashtags"
          defaultValue={words}
          maxLength={200}
          autoFocus={!words && filters.length === 0}
        />
        <Submit icon={Search}>Search</Submit>
      </Form>
      <div className="cluster spread">
        <Segments
          label="What to find"
          options={{ tweets: "Tweets", people: "People" }}
          value={forPeople ? "people" : "tweets"}
          onChange={(value) => set("in", value)}
        />
        {filters.map(([name, value]) => (
          <Button key={name} aria-label={`Drop the filter ${value}`} onClick={() => set(name, "")}>
            {value} <X />
          </Button>
        ))}
        {words && !forPeople && (
          <Segments
            label="Order"
            options={{ RELEVANCE: "Best", NEWEST: "Newest" }}
            value={order}
            onChange={(value) => set("order", value)}
          />
        )}
        {forPeople && userId && (
          <Check
            label="Only people I follow"
            checked={amongFollowees}
            onChange={({ target }) => set("followed", target.checked ? "1" : "")}
          />
        )}
      </div>
      {results()}
    </Page>
  );
}
