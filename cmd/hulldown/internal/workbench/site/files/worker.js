// Runs the compiled program that the page sends. The program then takes the messages itself.

importScripts('wasm_exec.js');

// Rule files are told apart by their absolute paths, and a browser has no working folder to start those from.
process.cwd = () => '/folder';

/** @param {MessageEvent<WebAssembly.Module>} event */
onmessage = async ({ data: module }) => {
  try {
    const go = new Go();
    await go.run(await WebAssembly.instantiate(module, go.importObject));
    reportError(new Error('The program has ended.'));
  } catch (error) {
    reportError(error);
  }
};
