#!/usr/bin/env node
// Serves dist/ to this machine alone.

import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

const port = Number(process.env.PORT || 8080);
if (!Number.isInteger(port) || port < 0 || port > 65535) {
  console.error(`PORT must be a whole number from 0 to 65535, not "${process.env.PORT}".`);
  process.exit(2);
}

const server = createServer(sirv(fileURLToPath(new URL("../dist", import.meta.url)), { dev: true }));
server.on("error", (error) => {
  console.error(`Cannot serve on port ${port}: ${error.message}. Set PORT to choose another.`);
  process.exit(1);
});
server.listen(port, "127.0.0.1", () => {
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`Unspiral is at http://127.0.0.1:${address.port}/`);
});
