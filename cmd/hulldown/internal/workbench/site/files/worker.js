// Runs the compiled program that the page sends. The program then takes the messages itself.

importScripts('wasm_exec.js');

onmessage = async ({ data: module }) => {
  try {
    const go = new Go();
    await go.run(await WebAssembly.instantiate(module, go.importObject));
    reportError(new Error('The program has ended.'));
  } catch (error) {
    reportError(error);
  }
};
