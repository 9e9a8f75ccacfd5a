import { useAct } from "../api/useAct";
import { graphql } from "../generated";
import type { ReportCategory } from "../generated/graphql";
import { LongField, SelectField } from "../ui/fields";
import type { Values } from "../ui/Form";
import { type Closable, FormModal } from "../ui/Modal";
import { tell } from "../ui/toast";

const ReportTweet = graphql(`
  mutation ReportTweet($id: ID!, $category: ReportCategory!, $comment: String) {
    done: reportTweet(id: $id, category: $category, comment: $comment)
  }
`);
const ReportUser = graphql(`
  mutation ReportUser($id: ID!, $category: ReportCategory!, $comment: String) {
    done: reportUser(id: $id, category: $category, comment: $comment)
  }
`);

export const reportCategories: Record<ReportCategory, string> = {
  SPAM: "Spam or a scam",
  ABUSE: "Harassment, threats or hate",
  PRIVACY: "Someone’s private details",
  IMPERSONATION: "Passing as someone else",
  ILLEGAL: "Against the law",
  OTHER: "Something else",
};

export default function ReportDialog({ what, id, onClose }: { what: "tweet" | "person"; id: string } & Closable) {
  const act = useAct();
  async function report(values: Values) {
    const variables = { id, category: values.text("category") as ReportCategory, comment: values.optional("comment") };
    await act(what === "tweet" ? ReportTweet : ReportUser, variables);
    tell("Thank you. The administrators have your report.");
  }
  return (
    <FormModal title={`Report this ${what}`} verb="Report" onSend={report} onClose={onClose}>
      <SelectField name="category" label="What is wrong?" options={reportCategories} />
      <LongField name="comment" label="Anything to add?" />
      {what === "tweet" && (
        <p className="note">
          The administrators get a copy of the tweet as it is now, even if it is not shared with them.
        </p>
      )}
    </FormModal>
  );
}
