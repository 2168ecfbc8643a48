import { MY_SCHEDULE_PATH } from "./home-path";

export const FEED_PAGE_PATH = `${MY_SCHEDULE_PATH}/feed`;

/** Holds a new feed token until the feed page's next response, in which the proxy expires it. */
export const FEED_TOKEN_COOKIE = "duebook.feed-token";
