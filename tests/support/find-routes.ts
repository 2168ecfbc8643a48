import { readdirSync } from "node:fs";
import path from "node:path";
import { root } from "@/bin/prepare.mjs";

const METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];

/** Each such file in app/, with its address. A `pattern` is as in /api/opt-out/[token]. */
function importAppModules(name: "route" | "page") {
  const files = readdirSync(path.join(root, "app"), { recursive: true, encoding: "utf8" });
  const isNamed = (file: string) => new RegExp(`^${name}\\.[jt]sx?$`).test(path.basename(file));
  return Promise.all(
    files.filter(isNamed).map(async (file) => ({
      module: await import(path.join(root, "app", file)),
      pattern: path.posix.join("/", path.dirname(file)).replace(/\/\([^/]+\)/g, "") || "/",
    })),
  );
}

export async function findRoutes() {
  return (await importAppModules("route")).flatMap(({ module, pattern }) => {
    const methods = METHODS.filter((method) => method in module);
    return methods.map((method) => ({ method, pattern, access: module[method].access }));
  });
}

export async function findPages() {
  return (await importAppModules("page")).map(({ module, pattern }) => ({
    method: "GET",
    pattern,
    isPage: true,
    access: module.default.access,
  }));
}
