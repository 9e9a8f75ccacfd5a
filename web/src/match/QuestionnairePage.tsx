import { useNavigate } from "react-router";
import { useAct } from "../api/useAct";
import { graphql } from "../generated";
import { useSettings } from "../settings/useSettings";
import { LongField } from "../ui/fields";
import { Actions, Form, Submit, type Values } from "../ui/Form";
import { Page } from "../ui/Page";
import { Pending } from "../ui/states";
import { tell } from "../ui/toast";

graphql(`
  fragment Questions on Questionnaire {
    questions {
      key
      prompt
      answer
    }
  }
`);

const Questionnaire = graphql(`
  query Questionnaire {
    questionnaire {
      ...Questions
    }
  }
`);
const Answer = graphql(`
  mutation Answer($answers: [AnswerInput!]!) {
    answerQuestions(answers: $answers) {
      ...Questions
    }
  }
`);

export default function QuestionnairePage() {
  const [query, act, navigate] = [useSettings(Questionnaire), useAct(), useNavigate()];
  const questions = query.data?.questionnaire.questions;
  async function save(values: Values) {
    await act(Answer, { answers: questions?.map(({ key }) => ({ question: key, text: values.text(key) })) ?? [] });
    tell("Your answers are saved.");
    await navigate("/role-models");
  }
  return (
    <Page title="Four questions" lead="Your answers guide the search for role models. Nobody else can read them.">
      {questions ? (
        <Form className="panel form" onSend={save}>
          {questions.map(({ key, prompt, answer }) => (
            <LongField key={key} name={key} label={prompt} initial={answer} />
          ))}
          <Actions>
            <Submit>Save</Submit>
          </Actions>
        </Form>
      ) : (
        <Pending query={query} />
      )}
    </Page>
  );
}
