import path from "node:path";
import { beforeAll } from "vitest";
import { defineInstalledPackageTests, installPackage } from "./package-suite";
import { copySources, createWorkspace, runShellCommand } from "./workspace";

const workspace = await createWorkspace();
const project = path.join(workspace, "project");

beforeAll(async () => {
  const repository = path.join(workspace, "repository");
  await copySources(repository);
  const git = "git -c user.name=Test -c user.email=test@example.com -c commit.gpgSign=false";
  await runShellCommand(`git init && git add --all && ${git} commit --message Sources`, repository);
  await installPackage(project, `git+file://${repository}`);
});

defineInstalledPackageTests(project);
