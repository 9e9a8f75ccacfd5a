import { useQuery } from "@apollo/client/react";
import { History, X } from "lucide-react";
import type { ReactNode } from "react";
import { useAct } from "../api/useAct";
import { graphql } from "../generated";
import { Button } from "../ui/Button";
import { Section } from "../ui/Page";
import { Pending } from "../ui/states";

const Searches = graphql(`
  query Searches {
    searchHistory
  }
`);
const ForgetSearch = graphql(`
  mutation ForgetSearch($query: String) {
    clearSearchHistory(query: $query)
  }
`);

export function SearchHistory({ empty, onPick }: { empty: ReactNode; onPick: (words: string) => void }) {
  const [act, query] = [useAct(), useQuery(Searches, { fetchPolicy: "cache-and-network" })];
  const forget = (words: string | null) => () => act(ForgetSearch, { query: words }, { refetchQueries: [Searches] });
  if (!query.data) return <Pending query={query} />;
  if (query.data.searchHistory.length === 0) return empty;
  return (
    <Section
      title="Recent searches"
      tools={
        <Button look="quiet" action={forget(null)}>
          Clear all
        </Button>
      }
    >
      <div>
        {query.data.searchHistory.map((words) => (
          <div key={words} className="past-search">
            <Button look="quiet" icon={History} onClick={() => onPick(words)}>
              {words}
            </Button>
            <Button look="quiet" icon={X} aria-label={`Forget ${words}`} action={forget(words)} />
          </div>
        ))}
      </div>
    </Section>
  );
}
