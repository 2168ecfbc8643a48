import assert from "node:assert/strict";
import fs from "node:fs";
import { userInfo } from "node:os";
import path from "node:path";
import { root } from "@/bin/prepare.mjs";
import { copySources, runShellCommand } from "./workspace";

const readInstructionLines = (file: string) =>
  fs
    .readFileSync(path.join(root, file), "utf8")
    .replaceAll("\\\n", "")
    .split("\n")
    .filter((line) => line && !line.startsWith("#"));

/** As in Docker, the last line of .dockerignore that matches decides. */
function isInBuildContext(file: string) {
  const rule = readInstructionLines(".dockerignore").findLast(
    (line) => line === "*" || `${file}/`.startsWith(`${line.replace(/^!/, "")}/`),
  );
  return rule?.startsWith("!") ?? true;
}

/** A build stage whose file system root is `directory`. */
function createStage(directory: string) {
  return {
    directory,
    workdir: directory,
    user: "root",
    env: {} as Record<string, string>,
    volumes: [] as string[],
    commands: {} as Record<string, string[]>,
    /** Prefixes each absolute path in `text` with `directory`. */
    resolvePaths: (text: string) => text.replace(/(?<=^|\s)\//g, `${directory}/`),
  };
}

export type BuildStage = ReturnType<typeof createStage>;

/** Executes the Dockerfile with the local Node and shell, and returns its last stage. */
export async function simulateDockerBuild(workspace: string) {
  const context = path.join(workspace, "context");
  await copySources(context, isInBuildContext);
  const stages = new Map<string, BuildStage>();
  let stage!: BuildStage;

  for (const line of readInstructionLines("Dockerfile")) {
    const [instruction = "", ...words] = line.split(/ +/);
    const rest = words.join(" ");
    switch (instruction) {
      case "FROM": {
        const name = words[2] ?? "image";
        stage = createStage(path.join(workspace, name));
        stages.set(name, stage);
        fs.mkdirSync(stage.directory);
        break;
      }
      case "WORKDIR":
        stage.workdir = stage.resolvePaths(rest);
        fs.mkdirSync(stage.workdir, { recursive: true });
        break;
      case "COPY": {
        const [, name, from, to] = /^(?:--from=(\w+) )?(\S+) (\S+)$/.exec(rest)!;
        const source = path.join(name ? stages.get(name)!.directory : context, from!);
        const target = path.resolve(stage.workdir, stage.resolvePaths(to!));
        fs.cpSync(source, target, { recursive: true, verbatimSymlinks: true });
        break;
      }
      case "RUN": {
        // The image's own user does not exist here.
        const { uid, gid } = userInfo();
        await runShellCommand(
          stage.resolvePaths(rest).replace("node:node", `${uid}:${gid}`),
          stage.workdir,
        );
        break;
      }
      case "ENV":
        Object.assign(stage.env, Object.fromEntries(words.map((pair) => pair.split("="))));
        break;
      case "USER":
        stage.user = rest;
        break;
      case "VOLUME":
        stage.volumes.push(rest);
        break;
      case "CMD":
      case "ENTRYPOINT":
      case "HEALTHCHECK":
        stage.commands[instruction] = JSON.parse(rest.slice(rest.indexOf("[")));
        break;
      default:
        assert.equal(instruction, "EXPOSE", `This test does not understand: ${line}`);
    }
  }
  return stage;
}
