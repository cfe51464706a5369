// The full module, compiled once for the package and for the page's workers.

import { loadModule } from "./wasm.js";

export const module = await loadModule(new URL("./handrank.wasm", import.meta.url));
