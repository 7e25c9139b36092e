// Serves the package's folder on this computer, for the example and the browser tests.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

export async function serve() {
  const server = createServer(async (request, response) => {
    try {
      // Parsing a URL resolves each "..", so the path stays within the folder.
      const { pathname } = new URL(request.url ?? "", "http://localhost");
      const body = await readFile(new URL(`..${pathname}`, import.meta.url));
      response.writeHead(200, { "content-type": TYPES[extname(pathname)] ?? "text/plain" }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { server, origin: `http://127.0.0.1:${port}` };
}

if (process.argv[1] === import.meta.filename) console.log(`${(await serve()).origin}/example/index.html`);
