import { useQuery } from "@apollo/client/react";
import { useEffect } from "react";
import { graphql } from "../generated";

const Me = graphql(`
  query Me {
    me {
      ...Person
      isAdmin
    }
    demo {
      password
      people {
        ...Person
      }
    }
  }
`);

export const useMe = () => useQuery(Me).data?.me;

/** Asks again until there is an answer. Without one the shell has no account menu, and no page shows the failure. */
export function useRetryOfMe() {
  const { data, loading, refetch } = useQuery(Me);
  const hasFailed = !data && !loading;
  useEffect(() => {
    if (!hasFailed) return;
    const timer = setInterval(() => void refetch().catch(() => undefined), 3000);
    return () => clearInterval(timer);
  }, [hasFailed, refetch]);
}

/** The sample people, on a demo server. */
export const useDemo = () => useQuery(Me).data?.demo;
