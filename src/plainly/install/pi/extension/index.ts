// The gates of plainly in pi. This file only carries text. `plainly hook pi` makes each decision.

import type { AssistantMessage } from "@earendil-works/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { config, Connection, limit, packageFile, type Question, type Verdict } from "./connection.ts";

const NAME = "plainly";
const MODEL_SECONDS = 120;
const MASK = "*plainly holds this reply for its check.*";
const REFUSED = "The user did not agree to keep these words. Repair them.";

export default function (pi: ExtensionAPI) {
  if (!isFirstCopy(pi)) return;
  const connection = new Connection();
  const shownFailures = new Set<string>();
  const toolNotes = new Map<string, string[]>();
  let holdsReplies = false;
  const typed: string[] = [];

  async function ask(event: string, fields: object, ctx: ExtensionContext): Promise<Verdict> {
    const verdict = await connection.send(event, fields, ctx);
    const { notice, failed, status } = verdict;
    if (notice && (event === "command" || !shownFailures.has(notice))) {
      tell(notice, event === "command" && !failed ? "info" : "warning", ctx);
      if (failed) shownFailures.add(notice);
    }
    if (status || failed) {
      if (event !== "tool") holdsReplies = status?.holds_replies ?? false; // A failed tool check ends no hold.
      ctx.ui.setStatus(NAME, status?.badge ? `${NAME} ${status.mode}` : undefined);
      ctx.ui.setWidget(NAME, status?.badge && status.score ? [ctx.ui.theme.fg("dim", status.badge)] : undefined);
    }
    return verdict;
  }

  async function complete(question: Question, ctx: ExtensionContext): Promise<string | null> {
    if (!ctx.model) return null;
    const messages = [{ role: "user" as const, content: question.prompt, timestamp: Date.now() }];
    const options = { signal: limit(MODEL_SECONDS, ctx.signal) };
    try {
      const stream = ctx.modelRegistry.streamSimple(ctx.model, { systemPrompt: question.system, messages }, options);
      const answer = await stream.result();
      pi.appendUsage({ kind: NAME, provider: answer.provider, model: answer.model, usage: answer.usage });
      return answer.stopReason === "stop" ? textOf(answer) : null;
    } catch {
      return null;
    }
  }

  async function hold(draft: string, ctx: ExtensionContext): Promise<string> {
    let verdict = await ask("hold", { text: draft }, ctx);
    while (verdict.question) verdict = await ask("answer", { text: await complete(verdict.question, ctx) }, ctx);
    return verdict.reply || draft;
  }

  async function feedback(ctx: ExtensionContext) {
    const { context } = await ask("prompt", { text: typed.splice(0).join("\n") }, ctx);
    return context ? hidden(context) : undefined;
  }

  pi.on("resources_discover", () => ({ skillPaths: [packageFile("skills")] }));
  pi.on("session_start", async (_, ctx) => void (await ask("start", {}, ctx)));
  pi.on("session_compact", async (_, ctx) => void (await ask("start", {}, ctx)));

  pi.on("input", ({ text }) => void typed.push(text));

  pi.on("before_agent_start", async (event, ctx) => {
    const { context } = await ask("card", {}, ctx);
    if (context) event.systemPromptOptions.sections[NAME] = context;
    return { message: await feedback(ctx) };
  });

  // A prompt that the user queued during a reply has no `before_agent_start`.
  pi.on("turn_end", async (event, ctx) => {
    const message = ctx.hasPendingMessages() && !event.toolResults.length && (await feedback(ctx));
    return message ? { entries: [...event.entries, { type: "custom_message", ...message }] } : undefined;
  });

  pi.on("agent_before_settle", async (event, ctx) => {
    const { retry } = event.outcome === "completed" ? await ask("stop", {}, ctx) : ({} as Verdict);
    return retry ? { entries: [...event.entries, { type: "custom_message", ...hidden(retry) }], continue: true } : undefined;
  });

  pi.on("tool_call", async (event, ctx) => {
    if (config.readOnlyTools.includes(event.toolName)) return;
    const verdict = await ask("tool", { tool: event.toolName, input: event.input }, ctx);
    if (verdict.denial) return { block: true, reason: verdict.denial };
    if (verdict.consent && !(await ctx.ui.confirm(NAME, verdict.consent))) return { block: true, reason: REFUSED };
    Object.assign(event.input, verdict.input);
    // The model reads only the result of the outer call, if a script made this one.
    const id = event.parentToolCallId ?? event.toolCallId;
    if (verdict.context) toolNotes.set(id, [...(toolNotes.get(id) ?? []), verdict.context]);
  });

  pi.on("tool_result", ({ toolCallId, content, structuredContent }) => {
    const notes = toolNotes.get(toolCallId)?.map((text) => ({ type: "text" as const, text }));
    toolNotes.delete(toolCallId);
    return notes && { content: [...content, ...notes], structuredContent };
  });

  pi.registerMarkdownTransformer((markdown, { messageType, isStreaming }) =>
    holdsReplies && isStreaming && messageType === "assistant" ? MASK : markdown,
  );

  pi.on("message_end", async ({ message }, ctx) => {
    if (message.role !== "assistant" || ["error", "aborted"].includes(message.stopReason)) return;
    const draft = textOf(message);
    if (!draft.trim()) return;
    if (holdsReplies) {
      const reply = await hold(draft, ctx);
      return reply === draft ? undefined : { message: withText(message, reply) };
    }
    if (message.stopReason !== "toolUse") await ask("reply", { text: draft }, ctx);
  });

  pi.registerCommand(NAME, {
    description: "Set the mode of plainly, or say the last reply again in plain English",
    getArgumentCompletions(prefix) {
      const words = prefix.split(" ").length;
      const matches = config.commands.filter((value) => value.startsWith(prefix) && value.split(" ").length === words);
      // With a list open, Enter takes a completion and does not send the command.
      return matches.length && !matches.includes(prefix) ? matches.map((value) => ({ value, label: value })) : null;
    },
    async handler(text, ctx) {
      const { context } = await ask("command", { text }, ctx);
      if (!context) return;
      const entries = ctx.sessionManager.getBranch();
      if (!entries.some((entry) => entry.type === "message" && entry.message.role === "assistant")) {
        return tell("There is no reply to explain.", "info", ctx);
      }
      pi.sendMessage(hidden(context), { triggerTurn: true, deliverAs: "followUp" });
      if (!ctx.hasUI) await ctx.waitForIdle(); // `pi -p` ends when the command returns.
    },
  });
}

/** pi loads the copy of the user and the copy of the project. Only one of them must judge. */
function isFirstCopy(pi: ExtensionAPI): boolean {
  const roll = { isAnswered: false };
  pi.events.emit(`${NAME}:roll`, roll);
  pi.events.on(`${NAME}:roll`, (later) => Object.assign(later as object, { isAnswered: true }));
  return !roll.isAnswered;
}

function tell(text: string, level: "info" | "warning", ctx: ExtensionContext) {
  if (ctx.hasUI) ctx.ui.notify(text, level);
  else console.error(text);
}

function hidden(content: string) {
  return { customType: NAME, content, display: false };
}

function textOf(message: AssistantMessage): string {
  return message.content.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n\n");
}

/** Thinking and tool calls keep their places. */
function withText(message: AssistantMessage, text: string): AssistantMessage {
  const first = message.content.find((block) => block.type === "text");
  const blocks = message.content.filter((block) => block.type !== "text" || block === first);
  return { ...message, content: blocks.map((block) => (block === first ? { ...first, text } : block)) };
}
