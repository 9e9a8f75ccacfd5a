const and = new Intl.ListFormat("en-GB");
const compact = new Intl.NumberFormat("en", { notation: "compact" });

export const listOf = (names: string[]) => and.format(names);

export const shortNumber = (count: number) => compact.format(count);

export function counted(count: number, one: string, many = `${one}s`) {
  return `${shortNumber(count)} ${count === 1 ? one : many}`;
}
