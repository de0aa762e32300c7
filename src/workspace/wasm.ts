import { dirname, join } from 'node:path';

/** Set by the bundler, which copies the WebAssembly files beside the bundle. */
declare const BUNDLED_WASM_FOLDER: string | undefined;

export const wasmFile = (library: string, name: string): string =>
  join(typeof BUNDLED_WASM_FOLDER === 'string' ? join(__dirname, BUNDLED_WASM_FOLDER) : dirname(require.resolve(library)), name);
