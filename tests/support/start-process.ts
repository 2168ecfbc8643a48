import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { root } from "@/bin/prepare.mjs";
import { toEnvironmentVariables } from "@/lib/cli/to-environment-variables";
import { waitUntil } from "./wait-until";

export type EnvVariables = Record<string, string | undefined>;

/** Runs Node with none of Duebook's settings but those given, and collects what it prints. */
export function startProcess(args: string[], env: EnvVariables, cwd = root) {
  const child = spawn(process.execPath, args, {
    cwd,
    env: { ...process.env, ...toEnvironmentVariables({}), NODE_ENV: "production", ...env },
    // The IPC channel's `disconnect` event tells the child that this process has exited.
    stdio: ["ignore", "pipe", "pipe", "ipc"],
  });

  /** Lines from stdout and stderr, growing as they arrive. */
  const logs: string[] = [];
  const readers = [child.stdout!, child.stderr!].map((stream) => createInterface(stream));
  const onLine = (listener: (line: string) => void) => {
    for (const reader of readers) reader.on("line", listener);
  };
  onLine((line) => logs.push(line));
  const exited = new Promise<number | null>((resolve) => child.on("close", resolve));
  const signal = (name: NodeJS.Signals) => {
    child.kill(name);
    return exited;
  };

  /** Polls `check`. Throws with the process's output if it exits or the timeout elapses. */
  async function waitFor<T>(description: string, check: () => T | Promise<T>) {
    let hasEnded = false;
    void exited.then(() => (hasEnded = true));
    try {
      return await waitUntil(
        description,
        async () => {
          const value = await check();
          if (!value && hasEnded) throw new Error(`The process ended before ${description}`);
          return value;
        },
        90_000,
      );
    } catch (error) {
      await signal("SIGKILL");
      throw new Error(`${(error as Error).message}:\n${logs.join("\n")}`, { cause: error });
    }
  }

  return { pid: child.pid!, logs, onLine, exited, signal, waitFor };
}
