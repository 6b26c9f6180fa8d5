// Carries requests to the server, which on the static site is WebAssembly in web workers.
//
// Go has one thread there, so a worker takes one request at a time, and can be stopped only by being ended.

export const licences = 'THIRD-PARTY-NOTICES.txt';

const mostWorkers = 4;
const longestWork = 60_000; // milliseconds
const grace = 400; // an abandoned request may finish in this time, which spares starting another worker
const mostMemory = 128 << 20; // bytes; WebAssembly gives none back until its worker ends
const outOfTime = {
  status: 503,
  body: 'This took more than a minute, so it was stopped. The command line has no such limit.',
};

let program;

// compile unpacks the program itself, since many hosts would send it uncompressed.
async function compile() {
  const packed = await fetch('hulldown.bin').catch(() => null);
  if (!packed?.ok) throw new Error('Hulldown could not be downloaded. It needs the network for your first visit.');
  const unpacked = packed.body.pipeThrough(new DecompressionStream('gzip'));
  const headers = { 'Content-Type': 'application/wasm' };
  const module = await WebAssembly.compileStreaming(new Response(unpacked, { headers }));
  // Now that the program is here, the browser keeps it and the page for use offline. That needs HTTPS, or localhost.
  navigator.serviceWorker?.register('offline.js');
  return module;
}

function exchange(worker, message) {
  return new Promise((resolve, reject) => {
    worker.onmessage = event => resolve(event.data);
    worker.onerror = () => reject(new Error('Hulldown stopped, perhaps for lack of memory. Your work is kept.'));
    worker.postMessage(message);
  });
}

async function startWorker() {
  program ??= compile();
  const module = await program.catch(error => {
    program = null;
    throw error;
  });
  const worker = new Worker('worker.js');
  await exchange(worker, module);
  return worker;
}

const idle = [];
const waiting = []; // a function for each request that waits its turn
let busy = 0;

async function inTurn(work) {
  if (busy < mostWorkers) busy++;
  else await new Promise(resolve => waiting.push(resolve));
  try {
    return await work();
  } finally {
    if (waiting.length > 0) waiting.shift()();
    else busy--;
  }
}

// stopOf settles when a request has run out of time, or has been abandoned.
const stopOf = signal => new Promise(resolve => {
  setTimeout(resolve, longestWork, outOfTime);
  signal?.addEventListener('abort', () => setTimeout(resolve, grace, outOfTime));
});

// send gives the status and the text of a response.
export const send = (route, body, signal) => inTurn(async () => {
  signal?.throwIfAborted();
  const worker = idle.pop() ?? await startWorker();
  /** @type {{ status: number, body: string, memory?: number }} */
  let response = outOfTime;
  try {
    const request = { route, body: body ?? '' };
    response = signal?.aborted ? null : await Promise.race([exchange(worker, request), stopOf(signal)]);
  } finally {
    // The referee's worker holds the best play that each of its later answers needs.
    const isHeavy = response?.memory > mostMemory && route !== 'referee';
    if (response === outOfTime || isHeavy) worker.terminate();
    else idle.push(worker);
  }
  signal?.throwIfAborted();
  return response;
});
