const vscode = require("vscode");
const { LanguageClient, TransportKind } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const command = vscode.workspace.getConfiguration("hulldown").get("path");
  client = new LanguageClient(
    "hulldown",
    "Hulldown",
    { command, args: ["lsp"], transport: TransportKind.stdio },
    {
      documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "hulldown" })),
      synchronize: { fileEvents: vscode.workspace.createFileSystemWatcher("**/*.rules") },
    },
  );
  return client.start();
};

exports.deactivate = () => client?.stop();
