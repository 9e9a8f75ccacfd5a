import { Flag, MapPin } from "lucide-react";
import { Link } from "react-router";
import { graphql } from "../generated";
import type { RoleModelFragment } from "../generated/graphql";
import { FollowButton } from "../people/FollowButton";
import { PersonRow, profilePath } from "../people/Person";
import { yearOf } from "../story/dates";
import { EditedBy } from "../tweet/EditedBy";
import { tweetPath } from "../tweet/paths";
import { useOnScreen } from "../tweet/useOnScreen";
import { counted } from "../ui/words";

graphql(`
  fragment RoleModel on RoleModel {
    user {
      ...Followable
    }
    footprints {
      id
      title
      content
      occurAt
      authorAge
      ...Edited
    }
    likePresent {
      id
    }
    likeGoal {
      id
    }
    startAge
    endAge
  }
`);

/** One person's way from something like the reader's present to something like their goal. */
export function Path({
  model: { user, footprints, likePresent, likeGoal, startAge, endAge },
}: {
  model: RoleModelFragment;
}) {
  const years = footprints.map(yearOf);
  const span = Math.max(...years) - Math.min(...years);
  const ages = startAge === null || endAge === null ? "" : `, from age ${startAge} to ${endAge}`;
  return (
    <article className="panel role-model">
      <PersonRow person={user} detail={user.lifeRole}>
        <FollowButton person={user} />
      </PersonRow>
      <ol className="path">
        {footprints.map((footprint) => (
          <Stop
            key={footprint.id}
            footprint={footprint}
            end={footprint.id === likeGoal.id ? "goal" : footprint.id === likePresent?.id ? "present" : undefined}
          />
        ))}
      </ol>
      <footer className="cluster spread small">
        <span className="muted">{span > 0 && `It took ${counted(span, "year")}${ages}.`}</span>
        <Link to={`${profilePath(user)}/storybook`}>The whole storybook</Link>
      </footer>
    </article>
  );
}

const ends = { present: [MapPin, "Where you are"], goal: [Flag, "Your goal"] } as const;

function Stop({ footprint, end }: { footprint: RoleModelFragment["footprints"][number]; end?: keyof typeof ends }) {
  const ref = useOnScreen(footprint.id, { counts: false });
  const [Icon, label] = end ? ends[end] : [];
  return (
    <li ref={ref} className={end}>
      <small className="path-age">
        {footprint.authorAge === null ? yearOf(footprint) : `Age ${footprint.authorAge}`}
      </small>
      <span className="path-mark">{Icon && <Icon />}</span>
      <div>
        <Link className="two-lines" to={tweetPath(footprint)} dir="auto">
          {footprint.title ?? footprint.content}
        </Link>
        <EditedBy tweet={footprint} />
        {label && <span className={end === "goal" ? "tag limited" : "tag good"}>{label}</span>}
      </div>
    </li>
  );
}
