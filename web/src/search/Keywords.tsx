import "./search.css";
import { useQuery } from "@apollo/client/react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { graphql } from "../generated";
import type { TrendsQueryVariables } from "../generated/graphql";
import { hashtagPath } from "../tweet/paths";
import { Section } from "../ui/Page";
import { Pending } from "../ui/states";
import { counted } from "../ui/words";

const Trends = graphql(`
  query Trends($limit: Int!, $weeksAgo: Int, $kind: KeywordKind) {
    trendingKeywords(limit: $limit, weeksAgo: $weeksAgo, kind: $kind) {
      word
      count
      kind
    }
  }
`);

export function Keywords({ empty, ...variables }: TrendsQueryVariables & { empty: ReactNode }) {
  const query = useQuery(Trends, { variables, fetchPolicy: "cache-and-network" });
  const keywords = query.data?.trendingKeywords;
  if (!keywords) return <Pending query={query} />;
  if (!keywords[0]) return empty;
  const most = keywords[0].count;
  return (
    <ol className="keywords">
      {keywords.map(({ word, count, kind }) => (
        <li key={word}>
          <Link to={kind === "HASHTAG" ? hashtagPath(word) : `/search?q=${encodeURIComponent(word)}`}>
            <span className="bar" style={{ width: `${(100 * count) / most}%` }} />
            <bdi>{word}</bdi>
            <small>{counted(count, "person", "people")}</small>
          </Link>
        </li>
      ))}
    </ol>
  );
}

export function TrendsAside() {
  return (
    <Section
      title="This week"
      tools={
        <Link className="small" to="/trends">
          All trends
        </Link>
      }
    >
      <Keywords limit={6} empty={<p className="muted small">Nothing is trending yet.</p>} />
    </Section>
  );
}
