import type { ApolloClient, OperationVariables, TypedDocumentNode } from "@apollo/client";
import { useApolloClient } from "@apollo/client/react";
import { useCallback } from "react";

/** Gives a function that runs a mutation, and returns its data or throws. */
export function useAct() {
  const client = useApolloClient();
  return useCallback(
    async <Data, Variables extends OperationVariables>(
      mutation: TypedDocumentNode<Data, Variables>,
      variables: NoInfer<Variables>,
      options?: Omit<ApolloClient.MutateOptions<NoInfer<Data>, NoInfer<Variables>>, "mutation" | "variables">,
    ) => {
      const { data } = await client.mutate({ ...options, mutation, variables });
      return data as Data;
    },
    [client],
  );
}
