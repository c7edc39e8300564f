// Carries one event to `plainly hook pi` and brings back its verdict. No failure here stops pi.

import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";

export interface Question {
  system: string;
  prompt: string;
}

/** As in `plainly.gates.verdict`, with the repair as the changed fields of the tool's `input`. */
export interface Verdict {
  denial?: string;
  consent?: string;
  retry?: string;
  input?: Record<string, unknown>;
  context?: string;
  notice?: string;
  failed?: boolean;
  question?: Question | null;
  reply?: string | null;
  status?: { mode: string; holds_replies: boolean; score: object | null; badge: string } | null;
}

const PAUSE_MINUTES = 5;
const BROKEN = "plainly gave no answer that pi can read, so it checked nothing. Run `plainly doctor`.";
const SLOW = `plainly did not answer in time, so it is off for ${PAUSE_MINUTES} minutes. Run \`plainly doctor\`.`;

export const packageFile = (name: string) => fileURLToPath(new URL(name, import.meta.url));

/** `plainly install pi` writes these values. */
export const config: { readOnlyTools: string[]; commands: string[]; hookSeconds: number } = JSON.parse(
  readFileSync(packageFile("package.json"), "utf8"),
).config;

export class Connection {
  private pausedUntil = 0;

  async send(event: string, fields: object, ctx: ExtensionContext): Promise<Verdict> {
    // Without the pause, a plainly that hangs costs its whole time limit at each event.
    if (event !== "command" && Date.now() < this.pausedUntil) return { notice: SLOW, failed: true };
    try {
      const caller = { session_id: ctx.sessionManager.getSessionId(), cwd: ctx.cwd, has_ui: ctx.hasUI };
      const input = JSON.stringify({ event, ...caller, ...fields });
      const output = await launch(input, ctx.signal);
      this.pausedUntil = 0;
      return { ...JSON.parse(output) };
    } catch (error) {
      if (ctx.signal?.aborted) return {};
      const isSlow = error instanceof Error && error.name === "TimeoutError";
      if (isSlow) this.pausedUntil = Date.now() + PAUSE_MINUTES * 60_000;
      return { notice: isSlow ? SLOW : BROKEN, failed: true };
    }
  }
}

/** A signal for the time limit, and for the Escape key of the user. */
export function limit(seconds: number, turn: AbortSignal | undefined): AbortSignal {
  // The garbage collector can drop an `AbortSignal.timeout` that only `AbortSignal.any` holds.
  const controller = new AbortController();
  setTimeout(() => controller.abort(new DOMException("The time ran out.", "TimeoutError")), seconds * 1000).unref();
  return turn ? AbortSignal.any([controller.signal, turn]) : controller.signal;
}

function launch(input: string, turn: AbortSignal | undefined): Promise<string> {
  return new Promise((resolve, reject) => {
    const signal = limit(config.hookSeconds, turn);
    signal.throwIfAborted();
    // The launcher gets its own process group, so that a stop also ends the program that it started.
    const child = spawn("sh", [packageFile("launch.sh")], { detached: true, stdio: ["pipe", "pipe", "ignore"] });
    const stop = () => {
      reject(signal.reason);
      try {
        if (child.pid) process.kill(-child.pid, "SIGKILL");
      } catch {
        child.kill();
      }
    };
    signal.addEventListener("abort", stop);
    let output = "";
    child.on("error", reject).on("close", () => {
      signal.removeEventListener("abort", stop);
      resolve(output);
    });
    child.stdout.setEncoding("utf8").on("data", (piece) => (output += piece));
    child.stdin.on("error", () => {}).end(input); // A program that fails can leave before it reads.
  });
}
