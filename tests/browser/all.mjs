// Runs every test file in one process, so that they share their browsers.

import { readdirSync } from "node:fs";

const files = readdirSync(new URL(".", import.meta.url)).filter((name) => name.endsWith(".test.mjs"));
await Promise.all(files.map((name) => import(`./${name}`)));
