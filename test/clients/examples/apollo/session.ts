import { ApolloClient, CombinedGraphQLErrors, HttpLink, InMemoryCache } from "@apollo/client";
import { Login, Refresh } from "./operations";

export class Session {
  tokens?: { token: string; refreshToken: string };
  #refreshing?: Promise<void>;
  // It sends no token: one that has expired would get the refresh itself refused.
  readonly #anonymous: ApolloClient;

  constructor(readonly uri: string) {
    this.#anonymous = new ApolloClient({ link: new HttpLink({ uri }), cache: new InMemoryCache() });
  }

  async login(login: string, password: string) {
    const variables = { login, password };
    this.tokens = (await this.#anonymous.mutate({ mutation: Login, variables, fetchPolicy: "no-cache" })).data?.login;
  }

  /** Replaces a token that was refused. Callers share one request. */
  refresh(refused: string) {
    return (this.#refreshing ??= this.#trade(refused).finally(() => (this.#refreshing = undefined)));
  }

  async #trade(refused: string) {
    if (!this.tokens) throw new Error("The sign-in has ended.");
    if (this.tokens.token !== refused) return;
    try {
      const variables = { refreshToken: this.tokens.refreshToken };
      const { data } = await this.#anonymous.mutate({ mutation: Refresh, variables, fetchPolicy: "no-cache" });
      this.tokens = data?.refreshSignIn;
    } catch (error) {
      // Only this means that the sign-in has ended. After any other failure it can be tried again.
      const hasEnded = CombinedGraphQLErrors.is(error) && error.errors[0]?.extensions?.code === "UNAUTHENTICATED";
      if (hasEnded) this.tokens = undefined;
      throw error;
    }
  }
}
