import type { JambonzConfig } from "@/lib/channels/studio/jambonz-dialer";
import type { StudioApiConfig } from "@/lib/channels/studio/notify-call";
import type { Config } from "@/lib/platform/config/config";

export interface PhoneApis {
  /** For placing calls. */
  jambonz?: JambonzConfig;
  /** For notifying a live call that its payment has arrived. */
  studioApi?: StudioApiConfig;
}

/** `Config` guarantees that each group of variables is either complete or unset. */
export function getPhoneApis(config: Config): PhoneApis {
  const { JAMBONZ_URL, STUDIO_API_URL, STUDIO_API_KEY = "" } = config;
  return {
    jambonz: JAMBONZ_URL
      ? {
          url: JAMBONZ_URL,
          apiKey: config.JAMBONZ_API_KEY ?? "",
          accountSid: config.JAMBONZ_ACCOUNT_SID ?? "",
          applicationSid: config.JAMBONZ_APPLICATION_SID ?? "",
          from: config.JAMBONZ_FROM ?? "",
          agentId: config.JAMBONZ_AGENT_ID ?? "",
        }
      : undefined,
    studioApi: STUDIO_API_URL ? { url: STUDIO_API_URL, apiKey: STUDIO_API_KEY } : undefined,
  };
}
