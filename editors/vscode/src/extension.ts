// Starts `rift lsp` for .rift files. Every feature is the server's.

import { type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const restart = async () => {
    await deactivate();
    await start();
  };
  context.subscriptions.push(
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("rift") && restart()),
    workspace.onDidChangeWorkspaceFolders(restart),
  );
  await start();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
  client = undefined;
}

async function start(): Promise<void> {
  const settings = workspace.getConfiguration("rift");
  const command = settings.get("path", "rift");
  client = new LanguageClient(
    "rift",
    { command, args: ["lsp"] },
    {
      // Other schemes, such as the old side of a diff, would define each card a second time.
      documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "rift" })),
      initializationOptions: { with: settings.get<string[]>("with", []) },
    },
  );
  try {
    await client.start();
  } catch {
    void window.showErrorMessage(`Could not run "${command} lsp". Install rift, or set "rift.path" to the program.`);
  }
}
