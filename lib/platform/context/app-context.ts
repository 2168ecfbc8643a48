import type { Database, DbClient, DbTransaction } from "@/lib/platform/db/client";
import type { JsonObject } from "@/lib/shared/json";
import type { Actor, ActorReference } from "./actor";

/** The first parameter of every feature function, which never reads the clock or the request. */
export interface AppContext<Who = Actor, Db extends DbClient = DbClient> {
  db: Db;
  actor: Who;
  /** Epoch milliseconds. */
  now: number;
  /** The session's unexpired grants by name, such as a verified account. */
  grants?: JsonObject;
}

/** An `AppContext` outside any transaction, which can start a command. */
export type RootContext<Who = ActorReference> = AppContext<Who, Database>;

/** An `AppContext` inside a command's transaction. */
export type CommandContext<Who = ActorReference> = AppContext<Who, DbTransaction>;
