import { useQuery } from "@apollo/client/react";
import { useAct } from "../api/useAct";
import { graphql } from "../generated";
import { Button } from "../ui/Button";
import { type Closable, Modal } from "../ui/Modal";
import { PagedList } from "../ui/PagedList";
import { Missing } from "../ui/states";
import { Time } from "../ui/Time";

const Revisions = graphql(`
  query Revisions($id: ID!, $after: String) {
    tweet(id: $id) {
      id
      revisions(after: $after) {
        nodes {
          version
          title
          content
          createTime
          editor {
            id
            displayName
          }
        }
        hasNextPage
        endCursor
      }
    }
  }
`);

const Restore = graphql(`
  mutation Restore($id: ID!, $version: Int!, $latest: Int) {
    restoreTweetRevision(id: $id, version: $version, expectedVersion: $latest) {
      ...Tweet
    }
  }
`);

export default function RevisionsDialog({ id, onClose }: { id: string } & Closable) {
  const act = useAct();
  const query = useQuery(Revisions, { variables: { id }, fetchPolicy: "network-only", nextFetchPolicy: "cache-first" });
  return (
    <Modal title="Earlier versions" onClose={onClose}>
      <PagedList
        query={query}
        page={query.data && (query.data.tweet?.revisions ?? null)}
        empty={<Missing what="tweet" />}
      >
        {({ version, title, content, createTime, editor }, index, [latest]) => (
          <div key={version} className="row top">
            <div className="stack grow">
              <small>
                Version {version} · {editor.displayName} · <Time seconds={createTime} />
              </small>
              {title && <strong>{title}</strong>}
              <p className="prose" dir="auto">
                {content}
              </p>
            </div>
            {index === 0 ? (
              <span className="tag">Present</span>
            ) : (
              <Button action={() => act(Restore, { id, version, latest: latest?.version }).then(onClose)}>
                Restore
              </Button>
            )}
          </div>
        )}
      </PagedList>
    </Modal>
  );
}
