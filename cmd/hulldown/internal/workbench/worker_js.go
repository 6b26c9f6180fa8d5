package workbench

import (
	"context"
	"runtime"
	"syscall/js"
)

// ServeWorker answers the messages of the web worker in which it runs, for ever. A request is a route and a body,
// and its response a status, a body and the bytes of memory that the program now holds.
// The first message that it sends says that it is ready.
func ServeWorker() {
	s := newServer(Options{})
	worker := js.Global()
	requests := make(chan js.Value, 1)
	worker.Set("onmessage", js.FuncOf(func(_ js.Value, event []js.Value) any {
		requests <- event[0].Get("data") // a callback must not block, and the page sends one request at a time
		return nil
	}))
	worker.Call("postMessage", map[string]any{"status": statusOK})
	for request := range requests {
		answer := s.respond(context.Background(), request.Get("route").String(), []byte(request.Get("body").String()))
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		reply := map[string]any{"status": answer.status, "body": string(answer.body), "memory": memory.Sys}
		worker.Call("postMessage", reply)
	}
}
