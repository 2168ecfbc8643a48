import fs from "node:fs";
import js from "@eslint/js";
import { createNodeResolver, importX } from "eslint-plugin-import-x";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

const root = import.meta.dirname;
const listDirectories = (parent, names) => names.split(" ").map((name) => `${parent}/${name}`);

/** Imports go down this list and never up, so no two directories can form a cycle. */
const LAYERS = [
  ["app", "proxy.ts", "instrumentation.ts", "lib/cli"],
  "lib/bootstrap",
  "lib/demo",
  ...listDirectories("lib/channels", "studio mcp chat agent"),
  ...listDirectories("lib/connectors", "tool-file mcp http"),
  ...listDirectories("lib/features", "settings reports search inbox imports outreach payments"),
  ...listDirectories("lib/features", "booking billing people cases requests"),
  "lib/runtime",
  ...listDirectories("lib/platform", "auth notifications settings jobs commands events"),
  ...listDirectories("lib/platform", "rate-limit context crypto db telemetry config"),
  "lib/shared",
].map((layer) => [layer].flat());

const unlisted = fs
  .globSync(["lib/*", "lib/{channels,connectors,features,platform}/*"], { cwd: root })
  .filter((entry) => !LAYERS.flat().some((layer) => `${layer}/`.startsWith(`${entry}/`)));
if (unlisted.length > 0) throw new Error(`Add ${unlisted[0]} to LAYERS.`);

const layerZones = LAYERS.map((row, index) => ({
  target: row,
  from: [...LAYERS.slice(0, index).flat(), "tests"],
  message: "Imports go down LAYERS in eslint.config.js, never up.",
}));

// Outside a feature, only its index.ts may be imported.
const featureZones = LAYERS.flat()
  .filter((layer) => layer.startsWith("lib/features/"))
  .map((feature) => ({
    target: LAYERS.flat().filter((layer) => layer !== feature),
    from: feature,
    except: ["./index.ts"],
    message: `Import ${feature} through its index.ts.`,
  }));

const forbidImports = (...patterns) => ({
  "@typescript-eslint/no-restricted-imports": ["error", { patterns }],
});

const ACTOR_CREATION = {
  regex: "/auth/create-actor$",
  message: "Only lib/platform/auth creates an actor, after authenticating the request.",
};

const NO_DATABASE_HANDLE = "Pages and routes reach the database through a function in lib.";

const SOURCE = ["{app,lib}/**/*.{ts,tsx}", "*.ts"];

export default defineConfig(
  globalIgnores([
    ".next",
    "dist",
    "data",
    "test-results",
    "lib/platform/db/generated",
    "next-env.d.ts",
  ]),
  js.configs.recommended,
  { files: ["**/*.{js,mjs}"], languageOptions: { globals: globals.node } },
  {
    files: ["tests/**/*.{ts,tsx}"],
    extends: [ts.configs.recommended],
    rules: {
      "@typescript-eslint/no-explicit-any": "off",
      // Vitest reads a fixture's dependencies from its first parameter, which is `{}` if it has none.
      "no-empty-pattern": ["error", { allowObjectPatternsAsParameters: true }],
      // A test names a fixture that it needs only for its setup as `fixture: _fixture`.
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
    },
  },
  {
    files: SOURCE,
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: root } },
    plugins: { "import-x": importX },
    settings: {
      "import-x/extensions": [".ts", ".tsx"],
      "import-x/ignore": ["node_modules", "lib/platform/db/generated"],
      "import-x/resolver-next": [
        createNodeResolver({ extensions: [".ts", ".tsx", ".js"], alias: { "@": [root] } }),
      ],
    },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/switch-exhaustiveness-check": [
        "error",
        { considerDefaultExhaustiveForUnions: true },
      ],
      "import-x/no-restricted-paths": [
        "error",
        { basePath: root, zones: [...layerZones, ...featureZones] },
      ],
      ...forbidImports(ACTOR_CREATION),
    },
  },
  {
    files: ["app/**/*.{ts,tsx}"],
    rules: forbidImports(ACTOR_CREATION, {
      regex: "(^|/)lib/platform/db/(client$|generated/|embedded/)|^@prisma/|^pg$",
      allowTypeImports: true,
      message: NO_DATABASE_HANDLE,
    }),
  },
  {
    files: ["app/**/*.{ts,tsx}"],
    // app/_server builds the context that pages and routes pass to lib.
    ignores: ["app/_server/**"],
    rules: {
      "no-restricted-properties": ["error", { property: "db", message: NO_DATABASE_HANDLE }],
    },
  },
  {
    files: ["lib/runtime/**/*.ts"],
    rules: forbidImports(ACTOR_CREATION, {
      regex: "^(next|next-auth|react|react-dom)(/|$)",
      message: "The runtime serves every channel, so it knows no web framework.",
    }),
  },
);
