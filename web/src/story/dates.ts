// A footprint's day is read in UTC, so that it is the same day for every reader.
const month = new Intl.DateTimeFormat("en", { month: "long", year: "numeric", timeZone: "UTC" });

interface Dated {
  occurAt: number | null;
  authorAge: number | null;
}

const dateOf = ({ occurAt }: Dated) => new Date((occurAt ?? 0) * 1000);

export const yearOf = (footprint: Dated) => dateOf(footprint).getUTCFullYear();

export const monthOf = (footprint: Dated) => month.format(dateOf(footprint));

export function momentOf(footprint: Dated) {
  return monthOf(footprint) + (footprint.authorAge === null ? "" : `, aged ${footprint.authorAge}`);
}

/** The form that a date input takes. */
export const dayOf = (footprint: Dated) => dateOf(footprint).toISOString().slice(0, 10);

export const noonOf = (day: string) => Date.parse(`${day}T12:00:00Z`) / 1000;
