import { type ReactNode, useEffect, useState } from "react";
import { useInView } from "react-intersection-observer";
import { problemOf } from "../api/problem";
import { Failure, Loading, Pending, type Reading } from "./states";

export interface Paging extends Reading {
  fetchMore: (options: { variables: { after: string } }) => Promise<unknown>;
}

export interface Page<Item> {
  nodes: Item[];
  hasNextPage: boolean;
  endCursor: string | null;
}

interface Props<Item> {
  query: Paging;
  page: Page<Item> | null | undefined;
  empty: ReactNode;
  className?: string;
  children: (item: Item, index: number, items: Item[]) => ReactNode;
}

/** A list that grows as its end comes near. */
export function PagedList<Item>({ query, page, empty, className = "list", children }: Props<Item>) {
  if (page === undefined) return <Pending query={query} />;
  if (!page || (page.nodes.length === 0 && !page.hasNextPage)) return empty;
  return (
    <>
      <div className={className}>{page.nodes.map(children)}</div>
      {page.hasNextPage && page.endCursor && <More key={page.endCursor} after={page.endCursor} query={query} />}
    </>
  );
}

function More({ after, query: { fetchMore, refetch } }: { after: string; query: Paging }) {
  const { ref, inView } = useInView({ rootMargin: "800px", triggerOnce: true });
  const [error, setError] = useState<unknown>();
  useEffect(() => {
    if (inView && !error) fetchMore({ variables: { after } }).catch(setError);
  }, [inView, error, after, fetchMore]);
  const hasExpired = problemOf(error).code === "BAD_USER_INPUT";
  const retry = () => (hasExpired ? refetch().catch(setError) : setError(undefined));
  return <div ref={ref}>{error ? <Failure error={error} retry={retry} /> : <Loading />}</div>;
}
