import type { OperationVariables, TypedDocumentNode } from "@apollo/client";
import { useQuery } from "@apollo/client/react";
import { useState } from "react";
import { NavigationType, useNavigationType } from "react-router";

/** Reads what a page shows. Going back finds it as it was left; any other arrival also asks the server again. */
export function usePageQuery<Data, Variables extends OperationVariables>(
  query: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
) {
  const [cameBack] = useState(useNavigationType() === NavigationType.Pop);
  return useQuery(query, {
    variables,
    fetchPolicy: cameBack ? "cache-first" : "cache-and-network",
    nextFetchPolicy: "cache-first",
  });
}
