import { useLocation, useNavigate } from "react-router";
import { setSession, useUserId } from "../api/session";
import { useAct } from "../api/useAct";
import { graphql } from "../generated";

const SignIn = graphql(`
  mutation SignIn($login: String!, $password: String!) {
    login(login: $login, password: $password) {
      ...Session
    }
  }
`);

export function useSignIn() {
  const act = useAct();
  return async (login: string, password: string) => setSession((await act(SignIn, { login, password })).login);
}

/** Wraps an action that needs a sign-in, so that anyone else is asked for one. */
export function useSignedIn() {
  const [userId, navigate, { pathname, search }] = [useUserId(), useNavigate(), useLocation()];
  return (action: () => Promise<unknown>) =>
    userId ? action : async () => navigate("/sign-in", { state: pathname + search });
}
