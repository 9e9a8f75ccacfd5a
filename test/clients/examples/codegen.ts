import type { CodegenConfig } from "@graphql-codegen/cli";

export default {
  schema: "schema.graphql",
  documents: ["apollo/*.ts"],
  generates: {
    "apollo/generated/": {
      preset: "client",
      config: {
        strictScalars: true,
        scalars: { ID: "string", Timestamp: "number", Date: "string", CategoryName: "string", Upload: "File" },
        enumsAsTypes: true,
        useTypeImports: true,
      },
    },
  },
} satisfies CodegenConfig;
