import { useQuery } from "@apollo/client/react";
import { lazy } from "react";
import { useUserId } from "../api/session";
import { graphql } from "../generated";
import { Button } from "../ui/Button";
import { Missing } from "../ui/states";
import { useDialog } from "../ui/useDialog";

const ReportDialog = lazy(() => import("../admin/ReportDialog"));

const AnyBlock = graphql(`
  query AnyBlock {
    blockedUsers(limit: 1) {
      nodes {
        id
      }
    }
  }
`);

/** A tweet that only the reader's own block hides looks like any missing one, but can still be reported. */
export function MissingTweet({ id }: { id: string }) {
  const [userId, [dialog, open]] = [useUserId(), useDialog()];
  const { data } = useQuery(AnyBlock, { skip: !userId, fetchPolicy: "no-cache" });
  return (
    <>
      <Missing what="tweet" />
      {Boolean(data?.blockedUsers.nodes.length) && (
        <div className="note advice">
          <p>If it is by someone whom you block, you can still report it.</p>
          <Button onClick={() => open(ReportDialog, { what: "tweet", id })}>Report the tweet…</Button>
        </div>
      )}
      {dialog}
    </>
  );
}
