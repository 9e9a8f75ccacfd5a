import type { TypedDocumentNode } from "@apollo/client";
import { useQuery } from "@apollo/client/react";

/** Reads what a form begins with. It comes from the server: saving an old copy would undo a change made elsewhere. */
export function useSettings<Data>(query: TypedDocumentNode<Data, Record<string, never>>) {
  return useQuery(query, { fetchPolicy: "network-only", nextFetchPolicy: "cache-first" });
}
