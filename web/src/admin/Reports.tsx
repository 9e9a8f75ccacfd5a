import { ShieldCheck } from "lucide-react";
import { useState } from "react";
import { useAct } from "../api/useAct";
import { usePageQuery } from "../api/usePageQuery";
import { graphql } from "../generated";
import type { ReportFragment, ReportStatus } from "../generated/graphql";
import { Name, PersonRow } from "../people/Person";
import { FateOfReplies } from "../tweet/FateOfReplies";
import { Pictures } from "../tweet/Pictures";
import { useFreshPictures } from "../tweet/useFreshPictures";
import { Button } from "../ui/Button";
import type { Values } from "../ui/Form";
import { type Closable, FormModal } from "../ui/Modal";
import { PagedList } from "../ui/PagedList";
import { Segments } from "../ui/Segments";
import { Empty } from "../ui/states";
import { Time } from "../ui/Time";
import { useDialog } from "../ui/useDialog";
import { Reason, rereadReports } from "./Reason";
import { reportCategories } from "./ReportDialog";
import { SuspendDialog } from "./SuspendDialog";

graphql(`
  fragment Report on Report {
    id
    status
    category
    comment
    createTime
    reporter {
      ...Person
    }
    subject {
      ...Person
      suspendedReason
      isAdmin
      isDeleted
    }
    snapshot {
      title
      content
      location
      hashtags
      editor {
        ...Person
      }
      images {
        ...Picture
      }
    }
  }
`);

const Queue = graphql(`
  query Queue($status: ReportStatus!, $after: String) {
    reports(status: $status, after: $after) {
      nodes {
        ...Report
      }
      hasNextPage
      endCursor
    }
  }
`);
const FreshReport = graphql(`
  query FreshReport($id: ID!) {
    report(id: $id) {
      ...Report
    }
  }
`);
const Dismiss = graphql(`
  mutation Dismiss($id: ID!) {
    dismissReport(id: $id) {
      id
      status
    }
  }
`);
const Uphold = graphql(`
  mutation Uphold($id: ID!, $reason: String!) {
    removeReportedTweet(id: $id, reason: $reason) {
      id
      status
    }
  }
`);

export function Reports() {
  const [status, setStatus] = useState<ReportStatus>("OPEN");
  const query = usePageQuery(Queue, { status });
  return (
    <>
      <Segments
        label="Which reports"
        options={{ OPEN: "Open", UPHELD: "Upheld", DISMISSED: "Dismissed" }}
        value={status}
        onChange={setStatus}
      />
      <PagedList
        query={query}
        page={query.data?.reports}
        className="stack roomy"
        empty={<Empty icon={ShieldCheck} title="No reports here" />}
      >
        {(report) => <Report key={report.id} report={report} />}
      </PagedList>
    </>
  );
}

function Report({
  report: { id, status, category, comment, createTime, reporter, subject, snapshot },
}: {
  report: ReportFragment;
}) {
  const [act, [dialog, open]] = [useAct(), useDialog()];
  const freshen = useFreshPictures(id, FreshReport);
  return (
    <article className="panel section">
      <PersonRow person={subject} detail={subject.suspendedReason && "suspended"}>
        <span className="tag limited">{reportCategories[category]}</span>
      </PersonRow>
      {snapshot && (
        <blockquote>
          {snapshot.title && <strong>{snapshot.title}</strong>}
          <p className="prose" dir="auto">
            {snapshot.content}
          </p>
          <Pictures pictures={snapshot.images} onBroken={freshen} />
          <small>{[...snapshot.hashtags, snapshot.location].join(" ")}</small>
          {snapshot.editor.id !== subject.id && (
            <p className="small">
              This version was written by <Name person={snapshot.editor} />.
            </p>
          )}
        </blockquote>
      )}
      <p className="prose">
        <Name person={reporter} /> reported {snapshot ? "this tweet" : "this person"} <Time seconds={createTime} />
        {comment ? `: “${comment}”` : "."}
      </p>
      {status === "OPEN" && (
        <div className="actions">
          <Button action={() => act(Dismiss, { id }, rereadReports)}>Dismiss</Button>
          {!subject.suspendedReason && !subject.isAdmin && (
            <Button onClick={() => open(SuspendDialog, { person: subject, isDeleted: subject.isDeleted })}>
              Suspend…
            </Button>
          )}
          {snapshot && (
            <Button look="danger" onClick={() => open(UpholdDialog, { id })}>
              Remove the tweet…
            </Button>
          )}
        </div>
      )}
      {dialog}
    </article>
  );
}

function UpholdDialog({ id, onClose }: { id: string } & Closable) {
  const act = useAct();
  const uphold = (values: Values) => act(Uphold, { id, reason: values.text("reason") }, rereadReports);
  return (
    <FormModal title="Remove the reported tweet?" verb="Remove" danger onSend={uphold} onClose={onClose}>
      <FateOfReplies />
      <Reason />
    </FormModal>
  );
}
