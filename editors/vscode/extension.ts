// Starts `plainly lsp`. The server decides which texts it checks, and what it offers.
import { commands, type ExtensionContext, type TextEditor, window, workspace } from "vscode";
import { LanguageClient, type LanguageClientOptions } from "vscode-languageclient/node";

// "vscode-scm" is the box for a commit message.
const SCHEMES = ["file", "untitled", "vscode-scm", "vscode-notebook-cell"];

let client: LanguageClient | undefined;
let lastStart: Promise<void> = Promise.resolve();

export function activate(context: ExtensionContext): Promise<void> {
  const outputChannel = window.createOutputChannel("plainly", { log: true });
  const options = { documentSelector: SCHEMES.map((scheme) => ({ scheme })), outputChannel };
  // One after the other, or two quick changes of a setting would leave two servers.
  const restart = (): Promise<void> => (lastStart = lastStart.then(() => start(options)));
  context.subscriptions.push(
    outputChannel,
    commands.registerCommand("plainly.restart", restart),
    commands.registerCommand("plainly.rewritePassage", () => rewrite(window.activeTextEditor)),
    commands.registerCommand("plainly.fixAll", () =>
      commands.executeCommand("editor.action.sourceAction", { kind: "source.fixAll.plainly", apply: "first" }),
    ),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("plainly") && restart()),
  );
  return restart();
}

export async function deactivate(): Promise<void> {
  const old = client;
  client = undefined;
  await old?.dispose().catch(() => {}); // A server that is gone needs no stop.
}

async function start(options: LanguageClientOptions): Promise<void> {
  await deactivate();
  const settings = workspace.getConfiguration("plainly");
  const command = settings.get<string>("path") || "plainly";
  const args = ["lsp", ...settings.get<string[]>("arguments", [])];
  client = new LanguageClient("plainly", "plainly", { command, args }, options);
  try {
    await client.start();
  } catch {
    client = undefined;
    void offerSettings(`"${command} lsp" did not start. Install plainly, or set the path of the program.`);
  }
}

async function offerSettings(problem: string): Promise<void> {
  if (await window.showErrorMessage(`plainly: ${problem}`, "Open the settings")) {
    await commands.executeCommand("workbench.action.openSettings", "plainly.");
  }
}

async function rewrite(editor: TextEditor | undefined): Promise<void> {
  if (!client) {
    await offerSettings("The server does not run.");
  } else if (editor) {
    const converter = client.code2ProtocolConverter;
    const target = { uri: converter.asUri(editor.document.uri), range: converter.asRange(editor.selection) };
    await commands.executeCommand("plainly.rewrite", target);
  }
}
