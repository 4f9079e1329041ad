import type { Home } from "@briefkit/config";
import type { SessionOptions } from "@briefkit/session";
import type { Notice } from "@briefkit/text";
import type { Conversation } from "./conversation.js";
import type { HookEvent } from "./event.js";
import type { Host } from "./hosts.js";

/** One run of the hook. */
export interface Call {
  host: Host;
  event: HookEvent;
  /** Where the host is now, with links resolved. Its shell may have left the directory it started in. */
  cwd: string;
  /** Where a conversation without a record started, if that is known and is not `cwd`. */
  startedIn?: string;
  home: Home;
  options: SessionOptions;
}

/** What a call brings, and what the conversation has had after it. */
export interface Turn {
  conversation: Conversation;
  text: string;
  notices: Notice[];
}
