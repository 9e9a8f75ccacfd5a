import { resolve } from "node:path";

export const inRepository = (...path: string[]) => resolve(import.meta.dirname, "../../..", ...path);

export const binary = inRepository("bin/pharos");
export const baselineFile = inRepository("docs/schema.graphql");
