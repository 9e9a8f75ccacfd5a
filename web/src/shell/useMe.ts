import { useQuery } from "@apollo/client/react";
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

/** The sample people, on a demo server. */
export const useDemo = () => useQuery(Me).data?.demo;
