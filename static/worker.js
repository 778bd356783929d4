// Loads a worker's wasm. The first message names it, and may bring it compiled; later ones wait here until it runs.

/** The binary's `main` sets `receive`. */
const scope = /** @type {typeof self & { receive: (message: unknown) => void }} */ (self);

/** @type {Promise<void> | undefined} */
let loaded;

/** @param {[string, WebAssembly.Module | undefined]} first */
async function load([name, module]) {
  const bindings = await import(`./${name}.js`);
  await bindings.default({ module_or_path: module });
}

scope.onmessage = ({ data }) => {
  if (loaded) loaded.then(() => scope.receive(data));
  else loaded = load(data);
};

// Only errors reach the page, and a panic inside a promise is a rejection.
scope.onunhandledrejection = ({ reason }) => reportError(reason);
