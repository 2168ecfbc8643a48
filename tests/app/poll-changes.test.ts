import { afterEach, expect, test, vi } from "vitest";
import { pollChanges } from "@/app/staff/_workspace/poll-changes";

const PREVIOUS = { token: "1-1", inboxCount: 3 };

afterEach(() => void vi.unstubAllGlobals());

test.for([
  ["a network error", "offline", () => Promise.reject(new TypeError("Failed to fetch"))],
  ["a proxy's error page", "offline", () => new Response("<h1>Bad gateway</h1>", { status: 502 })],
  ["a 401", "signed_out", () => Response.json({}, { status: 401 })],
])("%s is reported as %s, and keeps the token", async ([, connection, respond]) => {
  vi.stubGlobal("fetch", respond);
  expect(await pollChanges(PREVIOUS)).toEqual({ ...PREVIOUS, connection, hasChanged: false });
});

test.for([
  [undefined, false],
  [3, false],
  [4, true],
])(
  "without an event, an inboxCount of %s sets hasChanged to %s",
  async ([inboxCount, hasChanged]) => {
    vi.stubGlobal("fetch", () => Response.json({ token: "2-1", hasChanged: false, inboxCount }));
    expect(await pollChanges(PREVIOUS)).toMatchObject({
      token: "2-1",
      hasChanged,
      inboxCount: inboxCount ?? 3,
    });
  },
);
