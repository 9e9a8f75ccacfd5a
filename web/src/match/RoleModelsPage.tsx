import "./match.css";
import { Compass, SearchX } from "lucide-react";
import { Link, useSearchParams } from "react-router";
import { usePageQuery } from "../api/usePageQuery";
import { graphql } from "../generated";
import { Form, Submit } from "../ui/Form";
import { Page } from "../ui/Page";
import { Empty, Pending } from "../ui/states";
import { Path } from "./Path";

const RoleModels = graphql(`
  query RoleModels($goal: String!) {
    roleModels(goal: $goal) {
      ...RoleModel
    }
  }
`);

export default function RoleModelsPage() {
  const [params, setParams] = useSearchParams();
  const goal = params.get("goal")?.trim() ?? "";
  return (
    <Page title="Role models" lead="People who were once where you are, and got to where you want to be.">
      <Form
        className="search-box"
        role="search"
        onSend={(values) => Promise.resolve(setParams({ goal: values.text("goal") }))}
      >
        <input
          key={goal}
          name="goal"
          aria-label="Your goal"
          placeholder="I want to become a software developer"
          defaultValue={goal}
          maxLength={500}
          required
        />
        <Submit icon={Compass}>Find</Submit>
      </Form>
      <p className="muted small">
        The matches get better with <Link to="/footprints/new">your footprints</Link> and your answers to{" "}
        <Link to="/questionnaire">four private questions</Link>.
      </p>
      {goal ? (
        <Matches goal={goal} />
      ) : (
        <Empty icon={Compass} title="Where do you want to go?">
          Say it in your own words, in any language.
        </Empty>
      )}
    </Page>
  );
}

function Matches({ goal }: { goal: string }) {
  const query = usePageQuery(RoleModels, { goal });
  const models = query.data?.roleModels;
  if (!models) return <Pending query={query} />;
  if (models.length === 0)
    return (
      <Empty icon={SearchX} title="Nobody yet">
        No public storybook leads there so far.
      </Empty>
    );
  return models.map((model) => <Path key={model.user.id} model={model} />);
}
