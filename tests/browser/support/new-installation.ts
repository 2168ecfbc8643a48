import { runDuebook } from "@/tests/support/run-duebook";
import { createTemporaryDirectory } from "@/tests/support/temporary-directory";
import { test as base } from "./fixtures";

/** `site` is a `duebook start` process in an empty directory. */
export const test = base.extend<{ site: Awaited<ReturnType<typeof runDuebook>> }>({
  async site({}, use) {
    const directory = await createTemporaryDirectory();
    const site = await runDuebook("start", directory.path);
    await site.ready();
    await use(site);
    await site.signal("SIGTERM").finally(directory.remove);
  },
});
