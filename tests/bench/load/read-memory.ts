import { execFile } from "node:child_process";
import { promisify } from "node:util";

export interface MemoryUsage {
  launcherMb: number;
  webMb: number;
}

/** Resident memory of each `duebook start` that this process runs, in the order of their ids. */
export async function readMemoryUsage(): Promise<MemoryUsage[]> {
  const { stdout } = await promisify(execFile)("ps", ["-A", "-ww", "-o", "pid=,ppid=,rss=,args="]);
  const processes = [...stdout.matchAll(/^ *(\d+) +(\d+) +(\d+) (.*)$/gm)].map(
    ([, id, parent, kib, command]) => ({ id: +id, parent: +parent, mb: +kib / 1024, command }),
  );
  const listChildren = (id: number) => processes.filter(({ parent }) => parent === id);
  const sumDescendantsMb = (id: number): number =>
    listChildren(id).reduce((sum, child) => sum + child.mb + sumDescendantsMb(child.id), 0);
  return listChildren(process.pid)
    .filter(({ command }) => command.endsWith("duebook.mjs start"))
    .map(({ id, mb }) => ({ launcherMb: mb, webMb: sumDescendantsMb(id) }));
}
