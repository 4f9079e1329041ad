import type {
  Completion,
  ExpandOptions,
  Expansion,
  expandReferences,
  ReferenceKind,
} from "@briefkit/references";
import type { SessionContext } from "./context.js";
import { type UsageOptions, usageOf } from "./usage.js";

export interface ReferenceOptions {
  /** More kinds of reference, such as `@issue:12`. */
  referenceKinds?: readonly ReferenceKind[];
  expandReferences?: typeof expandReferences;
}

export interface SessionExpandOptions
  extends UsageOptions,
    Pick<ExpandOptions, "resolveHost" | "timeoutMs" | "signal"> {
  /** The conversation so far. Attachments get only the room that it and the system prompt leave. */
  history?: readonly unknown[];
  /** That room in tokens, for a caller who counts for itself. */
  room?: number;
}

export interface Expanding {
  /** Attaches a message's @-references. A bad one is a warning line, and the others still attach. */
  expand(message: string, options?: SessionExpandOptions): Promise<Expansion>;
  /** The ways to finish the reference at the end of `typed`, the text before the cursor. */
  complete(typed: string, options?: { signal?: AbortSignal }): Promise<Completion[]>;
}

export function expanding(context: SessionContext): Expanding {
  return {
    async expand(message, options = {}) {
      const expand =
        context.options.expandReferences ?? (await import("@briefkit/references")).expandReferences;
      const { cwd, files, check, countTokens, settings, contextLengthAssumed } = context.around;
      const { tokens, contextLength } = usageOf(context, options.history ?? [], options);
      const { maxOutputTokens = 0, resolveHost, timeoutMs, signal } = options;
      return expand(message, {
        cwd,
        files,
        check,
        countTokens,
        contextLength: contextLengthAssumed ? options.contextLength : contextLength,
        room: options.room ?? contextLength - tokens - maxOutputTokens,
        kinds: context.options.referenceKinds,
        allowHosts: settings.briefkit.references.allowHosts,
        resolveHost,
        timeoutMs,
        signal,
      });
    },
    async complete(typed, { signal } = {}) {
      const { cwd, files } = context.around;
      const { completeReference } = await import("@briefkit/references");
      return completeReference(typed, { cwd, files, kinds: context.options.referenceKinds, signal });
    },
  };
}
