// Loads the wasm that the worker is named after. The first message may bring it compiled; later ones wait here until it runs.

/** The binary's `main` sets `receive`, which holds up later messages if it returns a promise. */
const scope = /** @type {typeof self & { receive: (message: unknown) => Promise<void> | undefined }} */ (self);

/** @type {Promise<void> | undefined} */
let loaded;

/** @param {WebAssembly.Module | undefined} module */
async function load(module) {
  const bindings = await import(`./${self.name}/${self.name}.js`);
  await bindings.default({ module_or_path: module });
}

scope.onmessage = ({ data }) => {
  loaded = loaded ? loaded.then(() => scope.receive(data)) : load(data);
};

// Only errors reach the page, and a panic inside a promise is a rejection.
scope.onunhandledrejection = ({ reason }) => reportError(reason);
