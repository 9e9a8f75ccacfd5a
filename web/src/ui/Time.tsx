import { useState } from "react";

const relative = new Intl.RelativeTimeFormat("en", { style: "narrow" });
const day = new Intl.DateTimeFormat("en", { dateStyle: "medium" });
const [minute, hour] = [60, 3600];

function describe(seconds: number, now: number) {
  const age = now - seconds;
  if (age < minute) return "just now";
  if (age < hour) return relative.format(-Math.floor(age / minute), "minute");
  if (age < 24 * hour) return relative.format(-Math.floor(age / hour), "hour");
  if (age < 7 * 24 * hour) return relative.format(-Math.floor(age / (24 * hour)), "day");
  return day.format(seconds * 1000);
}

export function Time({ seconds }: { seconds: number }) {
  const [now] = useState(() => Date.now() / 1000);
  const date = new Date(seconds * 1000);
  return (
    <time dateTime={date.toISOString()} title={date.toLocaleString()}>
      {describe(seconds, now)}
    </time>
  );
}
