import type { CodegenConfig } from "@graphql-codegen/cli";

export default {
  schema: "../schema/*.graphql",
  documents: ["src/**/*.{ts,tsx}", "!src/generated/**"],
  generates: {
    "src/generated/": {
      preset: "client",
      presetConfig: { fragmentMasking: false },
      config: {
        strictScalars: true,
        scalars: { ID: "string", Timestamp: "number", Date: "string", CategoryName: "string", Upload: "File" },
        avoidOptionals: { field: true },
        enumsAsTypes: true,
        useTypeImports: true,
      },
    },
  },
} satisfies CodegenConfig;
