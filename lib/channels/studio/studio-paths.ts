export const STUDIO_EVENTS_PATH = "/api/studio/events";

export function getStudioToolPath(name: string): string {
  return `/api/studio/tools/${encodeURIComponent(name)}`;
}
