// The `prepare` script. Next cannot build under node_modules, so a package carries its build.
import fs from "node:fs";
import path from "node:path";
import { exitWithError, isCheckout, runBuildSteps, root, EXTERNAL_PACKAGES } from "./prepare.mjs";

const buildDirectory = path.join(root, ".next");

// npm also runs `prepare` after every install in a checkout, where a build would be wasted. It sets
// this variable only when it is making a package, for `npm pack` or from a git URL.
if (isCheckout && process.env.npm_package_resolved) {
  runBuildSteps("client", "cli", "web");
  replaceInBuild([...listLinkedPackageReplacements(), ...listBuildKeyReplacements()]);
}

/**
 * Next loads external packages through symlinks such as "pg-587764f78a6c7a9c", which npm does not
 * pack. Replacing each alias with the package name lets Node resolve it normally.
 */
function listLinkedPackageReplacements() {
  const linksDirectory = path.join(buildDirectory, "node_modules");
  return fs
    .readdirSync(linksDirectory)
    .flatMap((name) =>
      name.startsWith("@")
        ? fs.readdirSync(path.join(linksDirectory, name)).map((inner) => `${name}/${inner}`)
        : [name],
    )
    .map((alias) => {
      const name = alias.replace(/-[\da-f]{16}$/, "");
      if (!EXTERNAL_PACKAGES.includes(name)) {
        exitWithError(
          `The site loads ${name} as it runs, so it must be in dependencies and in EXTERNAL_PACKAGES.`,
        );
      }
      return [alias, name];
    });
}

/**
 * Next generates keys for draft mode, revalidation and server actions at build time. A published
 * package would expose them, and one lets a request bypass proxy.ts. Duebook uses none of these
 * features, so each key becomes `false`, which no header or cookie can equal.
 */
function listBuildKeyReplacements() {
  const readManifest = (file) =>
    JSON.parse(fs.readFileSync(path.join(buildDirectory, "server", file), "utf8"));
  const { encryptionKey } = readManifest("server-reference-manifest.json");
  return [...Object.values(readManifest("preview-props.json")), encryptionKey]
    .filter(Boolean)
    .flatMap((key) => [
      // One manifest is JSON inside a string.
      [`\\"${key}\\"`, "false"],
      [`"${key}"`, "false"],
    ]);
}

function replaceInBuild(replacements) {
  for (const name of fs.readdirSync(buildDirectory, { recursive: true })) {
    if (!/^(server\/.*|[^/]*)\.js(on)?$/.test(name)) continue;
    const file = path.join(buildDirectory, name);
    if (!fs.statSync(file).isFile()) continue;
    const before = fs.readFileSync(file, "utf8");
    const after = replacements.reduce((text, [from, to]) => text.replaceAll(from, to), before);
    if (after !== before) fs.writeFileSync(file, after);
  }
}
