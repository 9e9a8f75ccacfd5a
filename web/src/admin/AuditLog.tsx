import { ScrollText } from "lucide-react";
import { usePageQuery } from "../api/usePageQuery";
import { graphql } from "../generated";
import type { AuditAction } from "../generated/graphql";
import { Name } from "../people/Person";
import { PagedList } from "../ui/PagedList";
import { Empty } from "../ui/states";
import { Time } from "../ui/Time";

const Audit = graphql(`
  query Audit($after: String) {
    auditLog(after: $after) {
      nodes {
        id
        action
        reason
        createTime
        actor {
          ...Person
        }
        subject {
          ...Person
        }
      }
      hasNextPage
      endCursor
    }
  }
`);

const deeds: Record<AuditAction, string> = {
  ADMIN_GRANTED: "made an administrator of",
  ADMIN_REVOKED: "took administration away from",
  USER_CREATED: "made the account of",
  USER_DELETED: "deleted the account of",
  USER_SUSPENDED: "suspended",
  SUSPENSION_LIFTED: "lifted the suspension of",
  TWEET_REMOVED: "removed a tweet by",
  REPORT_DISMISSED: "dismissed a report about",
  ANNOUNCED: "made an announcement",
  DIGEST_SENT: "sent the week’s trends",
  GROUP_OWNER_ASSIGNED: "handed a group to",
};

export function AuditLog() {
  const query = usePageQuery(Audit, {});
  return (
    <PagedList
      query={query}
      page={query.data?.auditLog}
      empty={<Empty icon={ScrollText} title="Nothing has been done yet" />}
    >
      {({ id, action, reason, createTime, actor, subject }) => (
        <div key={id} className="row top">
          <div className="grow">
            <p>
              {actor ? <Name person={actor} /> : "The operator"} {deeds[action]} {subject && <Name person={subject} />}
            </p>
            {reason && <p className="prose muted">{reason}</p>}
          </div>
          <small>
            <Time seconds={createTime} />
          </small>
        </div>
      )}
    </PagedList>
  );
}
