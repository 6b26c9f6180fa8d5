// What the workers use and do not declare.

// The release command writes these at the top of offline.js.
declare const version: string;
declare const files: string[];

// TypeScript gives every worker the globals of a plain one. A service worker has these too.
declare const registration: ServiceWorkerRegistration;
declare const clients: Clients;
declare function addEventListener<Name extends keyof ServiceWorkerGlobalScopeEventMap>(
  name: Name,
  listener: (event: ServiceWorkerGlobalScopeEventMap[Name]) => void,
): void;

// These come from Go's wasm_exec.js.
declare const process: { cwd(): string };
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}
