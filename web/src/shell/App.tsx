import { ApolloProvider } from "@apollo/client/react";
import { useState } from "react";
import { BrowserRouter } from "react-router";
import { createApolloClient } from "../api/client";
import { useUserId } from "../api/session";
import { Screen, ScreenContext } from "../tweet/screen";
import { Toasts } from "../ui/Toasts";
import { LastingDialog, useDialog } from "../ui/useDialog";
import { Pages } from "./Pages";

export function App() {
  const userId = useUserId();
  return (
    <BrowserRouter>
      <Visit key={userId} userId={userId} />
      <Toasts />
    </BrowserRouter>
  );
}

/** All state lives below here, and so goes when the person changes. */
function Visit({ userId }: { userId: string | undefined }) {
  const [client] = useState(() => createApolloClient(userId));
  const [screen] = useState(() => new Screen(client, userId !== undefined));
  const [dialog, open] = useDialog();
  return (
    <ApolloProvider client={client}>
      <ScreenContext value={screen}>
        <LastingDialog value={open}>
          <Pages />
        </LastingDialog>
        {dialog}
      </ScreenContext>
    </ApolloProvider>
  );
}
