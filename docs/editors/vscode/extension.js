// Joins VS Code to `hulldown lsp`. It uses no npm package, so that Go alone can build a release.
const vscode = require("vscode");
const { connect } = require("./connection");

const language = "hulldown";
const schemes = ["file", "untitled"];
const selector = schemes.map((scheme) => ({ scheme, language }));

// From the protocol to VS Code, which counts severities and kinds from 0 where the protocol counts from 1.
const toRange = ({ start, end }) => new vscode.Range(start.line, start.character, end.line, end.character);
const toLocation = ({ uri, range }) => new vscode.Location(vscode.Uri.parse(uri), toRange(range));
const toEdit = ({ range, newText }) => new vscode.TextEdit(toRange(range), newText);
const toHover = ({ contents, range }) => new vscode.Hover(new vscode.MarkdownString(contents.value), toRange(range));
const toNote = ({ location, message }) => new vscode.DiagnosticRelatedInformation(toLocation(location), message);
const toSymbol = ({ name, kind, containerName, location }) =>
  new vscode.SymbolInformation(name, kind - 1, containerName ?? "", toLocation(location));

const toDiagnostic = ({ range, message, severity, code, source, relatedInformation = [] }) =>
  Object.assign(new vscode.Diagnostic(toRange(range), message, severity - 1), {
    code,
    source,
    relatedInformation: relatedInformation.map(toNote),
  });

const toCompletion = ({ label, kind, detail, documentation, sortText, textEdit }) =>
  Object.assign(new vscode.CompletionItem(label, kind && kind - 1), {
    detail,
    documentation,
    sortText,
    insertText: textEdit.newText,
    range: toRange(textEdit.range),
  });

const identify = (document) => ({ uri: document.uri.toString(), version: document.version });
const identifyFolder = ({ uri, name }) => ({ uri: uri.toString(), name });
const identifyRange = ({ start, end }) => ({
  start: { line: start.line, character: start.character },
  end: { line: end.line, character: end.character },
});

function toWorkspaceEdit({ changes }) {
  const edit = new vscode.WorkspaceEdit();
  for (const [uri, edits] of Object.entries(changes)) edit.set(vscode.Uri.parse(uri), edits.map(toEdit));
  return edit;
}

const toQuickFix = ({ title, edit }) =>
  Object.assign(new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix), { edit: toWorkspaceEdit(edit) });

// The server reads scenarios from the disk, so its edits would not fit one that has changed since.
function toRenaming(edit) {
  const isScenario = (document) => document.uri.scheme === "file" && /\.(ya?ml|json)$/i.test(document.fileName);
  const unsaved = vscode.workspace.textDocuments.find((document) => document.isDirty && isScenario(document));
  if (unsaved) throw new Error(`Save ${unsaved.fileName} first, since a rename changes scenarios too.`);
  return toWorkspaceEdit(edit);
}

let server;
let stopping = false;

exports.activate = async (context) => {
  const command = vscode.workspace.getConfiguration("hulldown").get("path");
  const problems = vscode.languages.createDiagnosticCollection(language);
  server = connect(command, ["lsp"], {
    notified(method, params) {
      if (method === "textDocument/publishDiagnostics") {
        problems.set(vscode.Uri.parse(params.uri), (params.diagnostics ?? []).map(toDiagnostic));
      }
    },
    ended(reason) {
      if (stopping) return;
      problems.clear();
      const advice = "Check the setting hulldown.path, and reload the window.";
      vscode.window.showErrorMessage(`"${command} lsp" is not running: ${reason.message}. ${advice}`);
    },
  });
  const { capabilities } = await server.call("initialize", {
    processId: process.pid,
    rootUri: null,
    workspaceFolders: vscode.workspace.workspaceFolders?.map(identifyFolder) ?? null,
    capabilities: {
      textDocument: { hover: { contentFormat: ["markdown"] }, publishDiagnostics: { relatedInformation: true } },
    },
  });
  server.notify("initialized", {});
  context.subscriptions.push(problems, ...shareDocuments(), ...offerFeatures(capabilities));
};

// Keeps the server up to date with the rule files that are open, and with those on the disk.
function shareDocuments() {
  const tell = (event, document, params = {}) => {
    if (document.languageId === language && schemes.includes(document.uri.scheme)) {
      server.notify(`textDocument/${event}`, { textDocument: identify(document), ...params });
    }
  };
  const opened = (document) => {
    const textDocument = { ...identify(document), languageId: language, text: document.getText() };
    tell("didOpen", document, { textDocument });
  };
  const changed = ({ document }) => tell("didChange", document, { contentChanges: [{ text: document.getText() }] });
  const onDisk = (type) => (uri) =>
    server.notify("workspace/didChangeWatchedFiles", { changes: [{ uri: uri.toString(), type }] });
  const watcher = vscode.workspace.createFileSystemWatcher("**/*.rules");
  vscode.workspace.textDocuments.forEach(opened);
  return [
    vscode.workspace.onDidOpenTextDocument(opened),
    vscode.workspace.onDidChangeTextDocument(changed),
    vscode.workspace.onDidSaveTextDocument((document) => tell("didSave", document)),
    vscode.workspace.onDidCloseTextDocument((document) => tell("didClose", document)),
    vscode.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      const event = { added: added.map(identifyFolder), removed: removed.map(identifyFolder) };
      server.notify("workspace/didChangeWorkspaceFolders", { event });
    }),
    watcher,
    watcher.onDidCreate(onDisk(1)),
    watcher.onDidChange(onDisk(2)),
    watcher.onDidDelete(onDisk(3)),
  ];
}

function offerFeatures({ completionProvider }) {
  const ask = (feature, document, params) =>
    server.call(`textDocument/${feature}`, { textDocument: { uri: document.uri.toString() }, ...params });
  const askAt = (feature, convert) => async (document, { line, character }) => {
    const answer = await ask(feature, document, { position: { line, character } });
    return answer && convert(answer);
  };
  return [
    vscode.languages.registerCompletionItemProvider(
      selector,
      { provideCompletionItems: askAt("completion", (items) => items.map(toCompletion)) },
      ...completionProvider.triggerCharacters,
    ),
    vscode.languages.registerHoverProvider(selector, { provideHover: askAt("hover", toHover) }),
    vscode.languages.registerDefinitionProvider(selector, {
      provideDefinition: askAt("definition", (places) => places.map(toLocation)),
    }),
    vscode.languages.registerDocumentSymbolProvider(selector, {
      provideDocumentSymbols: async (document) => (await ask("documentSymbol", document))?.map(toSymbol),
    }),
    vscode.languages.registerCodeActionsProvider(selector, {
      async provideCodeActions(document, selection, context) {
        const diagnostics = context.diagnostics.map(({ range, message }) => ({ range: identifyRange(range), message }));
        const params = { range: identifyRange(selection), context: { diagnostics } };
        return (await ask("codeAction", document, params))?.map(toQuickFix);
      },
    }),
    vscode.languages.registerRenameProvider(selector, {
      provideRenameEdits: async (document, { line, character }, newName) =>
        toRenaming(await ask("rename", document, { position: { line, character }, newName })),
    }),
    vscode.languages.registerDocumentFormattingEditProvider(selector, {
      provideDocumentFormattingEdits: async (document, options) =>
        (await ask("formatting", document, { options }))?.map(toEdit),
    }),
  ];
}

exports.deactivate = async () => {
  stopping = true;
  await server?.call("shutdown");
  server?.notify("exit");
};
