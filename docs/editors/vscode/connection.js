// JSON-RPC with a child process, framed as the Language Server Protocol frames it.
const { spawn } = require("child_process");

// Starts a server. `notified` hears its notifications, and `ended` is told once why it stopped.
exports.connect = (command, args, { notified, ended }) => {
  const server = spawn(command, args, { windowsHide: true });
  const waiting = new Map(); // the calls that have no reply yet, by id
  let lastId = 0;
  let unread = Buffer.alloc(0);
  let lastWords = "";
  let failure;

  const send = (message) => {
    const body = JSON.stringify({ jsonrpc: "2.0", ...message });
    server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  };

  const receive = ({ id, method, params, result, error }) => {
    if (method) return notified(method, params);
    const call = waiting.get(id);
    waiting.delete(id);
    return error ? call?.reject(new Error(error.message)) : call?.resolve(result);
  };

  const end = (reason) => {
    if (failure) return;
    failure = reason;
    waiting.forEach((call) => call.reject(reason));
    ended(reason);
  };

  server.stdout.on("data", (bytes) => {
    unread = Buffer.concat([unread, bytes]);
    for (let header; (header = unread.indexOf("\r\n\r\n")) >= 0; ) {
      const start = header + 4;
      const stop = start + Number(/Content-Length: *(\d+)/i.exec(unread.toString("ascii", 0, header))?.[1]);
      if (!(stop <= unread.length)) return;
      const message = JSON.parse(unread.toString("utf8", start, stop));
      unread = unread.subarray(stop);
      receive(message);
    }
  });
  server.stderr.on("data", (bytes) => {
    lastWords = bytes.toString().trim();
  });
  server.stdin.on("error", () => {}); // "close" says more
  server.on("error", end);
  server.on("close", (status) => end(new Error(lastWords || `it exited with ${status}`)));

  return {
    notify: (method, params) => failure || send({ method, params }),
    call: (method, params) =>
      new Promise((resolve, reject) => {
        if (failure) return reject(failure);
        waiting.set(++lastId, { resolve, reject });
        send({ id: lastId, method, params });
      }),
  };
};
