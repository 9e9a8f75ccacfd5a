import type { OperationVariables, TypedDocumentNode } from "@apollo/client";
import { useQuery } from "@apollo/client/react";
import { useState } from "react";
import { NavigationType, useLocation, useNavigationType } from "react-router";

/** Reads what a page shows. Going back finds it as it was left; any other arrival also asks the server again. */
export function usePageQuery<Data, Variables extends OperationVariables>(
  query: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
) {
  const fetchPolicy = useCameBack(JSON.stringify(variables)) ? "cache-first" : "cache-and-network";
  return useQuery(query, {
    variables,
    fetchPolicy,
    initialFetchPolicy: fetchPolicy,
    nextFetchPolicy: "cache-first",
  });
}

/** Whether the browser's history led to what is asked for. It is judged anew when a page asks for something else. */
function useCameBack(asked: string) {
  const [{ key }, isPop] = [useLocation(), useNavigationType() === NavigationType.Pop];
  const [arrival, setArrival] = useState({ asked, key, cameBack: isPop });
  if (arrival.asked === asked) return arrival.cameBack;
  const cameBack = isPop && key !== arrival.key;
  setArrival({ asked, key, cameBack });
  return cameBack;
}
