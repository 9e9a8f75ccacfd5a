import { ChevronLeft, ChevronRight, TrendingUp } from "lucide-react";
import { useState } from "react";
import type { KeywordKind } from "../generated/graphql";
import { Button } from "../ui/Button";
import { Page, Section } from "../ui/Page";
import { Segments } from "../ui/Segments";
import { Empty } from "../ui/states";
import { Keywords } from "./Keywords";

const weeks = new Intl.RelativeTimeFormat("en", { numeric: "auto" });

export default function TrendsPage() {
  const [weeksAgo, setWeeksAgo] = useState(0);
  const [kind, setKind] = useState<KeywordKind | "BOTH">("BOTH");
  const turn = (
    <div className="cluster">
      <Button icon={ChevronLeft} aria-label="The week before" onClick={() => setWeeksAgo(weeksAgo + 1)} />
      <Button
        icon={ChevronRight}
        aria-label="The week after"
        disabled={weeksAgo === 0}
        onClick={() => setWeeksAgo(weeksAgo - 1)}
      />
    </div>
  );
  return (
    <Page title="Trends" lead="What people wrote about in public. Each person counts once for a word.">
      <Segments
        label="Kind"
        options={{ BOTH: "All", HASHTAG: "Hashtags", WORD: "Words" }}
        value={kind}
        onChange={setKind}
      />
      <Section title={`Most used ${weeks.format(-weeksAgo, "week")}`} tools={turn}>
        <Keywords
          limit={30}
          weeksAgo={weeksAgo}
          kind={kind === "BOTH" ? null : kind}
          empty={<Empty icon={TrendingUp} title="Nothing trended that week" />}
        />
      </Section>
    </Page>
  );
}
