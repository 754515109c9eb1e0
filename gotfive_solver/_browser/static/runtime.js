// Downloads and starts Pyodide. Python's files come as two archives: the first holds just what the
// first screen and a tap import; the later one holds numpy and the rest of the standard library.

import release from "./release.js";

export class DownloadFailed extends Error {}

const address = (path) => new URL(`../${path}`, import.meta.url).href;

function failedDownload(cause) {
  throw new DownloadFailed(cause);
}

async function get(file) {
  const response = await fetch(address(file.path)).catch(failedDownload);
  return response.ok ? response : failedDownload(response.status);
}

async function chunksOf(response, file, onBytes = () => {}) {
  const reader = response.body.getReader();
  const chunks = [];
  for (let part; !(part = await reader.read().catch(failedDownload)).done;) {
    chunks.push(part.value);
    onBytes(part.value.length);
  }
  // A hotel's sign-in page, say, in place of the file.
  if (chunks.reduce((sum, chunk) => sum + chunk.length, 0) !== file.size) failedDownload(file.path);
  return chunks;
}

const download = async (file, onBytes) => new Blob(await chunksOf(await get(file), file, onBytes));

async function gunzip(packed) {
  const stream = packed.stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

// Python's tarfile would do, but the first archive is where Python's own library comes from.
function untar(files, bytes) {
  const decoder = new TextDecoder();
  for (let at = 0; bytes[at];) {
    const field = (start, length) =>
      decoder.decode(bytes.subarray(at + start, at + start + length)).split("\0")[0];
    const path = `/${field(345, 155)}/${field(0, 100)}`;
    const size = parseInt(field(124, 12), 8);
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, bytes.subarray(at + 512, at + 512 + size), { canOwn: true });
    at += 512 + Math.ceil(size / 512) * 512;
  }
}

// Pyodide reports no progress, and waits for ever if its WebAssembly fails: so step in between.
function watchWebAssembly(onBytes, onFailure) {
  const instantiateStreaming = WebAssembly.instantiateStreaming;
  const instantiate = async (pending, imports) => {
    const response = await pending.catch(failedDownload);
    const counted = chunksOf(response.clone(), release.wasm, onBytes);
    const isStreamable = response.ok && response.headers.get("Content-Type") === "application/wasm";
    if (!isStreamable)
      return WebAssembly.instantiate(await new Blob(await counted).arrayBuffer(), imports);
    // A download that fails looks like a bad module too, so its error goes first.
    const [, made] = await Promise.all([
      counted,
      instantiateStreaming(response, imports).catch((error) => error),
    ]);
    if (made instanceof Error) throw made;
    return made;
  };
  WebAssembly.instantiateStreaming = (...given) =>
    new Promise((resolve) => instantiate(...given).then(resolve, onFailure));
}

export function startPython(onProgress) {
  let received = 0;
  const onBytes = (count) =>
    onProgress((received += count) / (release.wasm.size + release.first.size));
  const load = (name) => import(address(`${release.pyodide}/${name}`)).catch(failedDownload);
  return new Promise((resolve, reject) => {
    watchWebAssembly(onBytes, reject);
    const first = download(release.first, onBytes).then(gunzip);
    first.catch(reject);
    const start = ([{ loadPyodide }, { default: createPyodideModule }]) =>
      loadPyodide({
        createPyodideModule,
        indexURL: address(release.pyodide),
        stdLibURL: address(`${release.pyodide}/empty.zip`),
        lockFileContents: release.lock,
        env: { PYTHONPATH: release.library, PYTHONDONTWRITEBYTECODE: "1" },
        fsInit: (files) =>
          new Promise((done) => first.then((bytes) => done(untar(files, bytes))).catch(reject)),
      });
    Promise.all([load("pyodide.js"), load("pyodide.asm.js")])
      .then(start)
      .then(resolve, reject);
  });
}

export class LaterArchive {
  python = null;
  isUnpacked = false;
  #packed = null;

  // Offline, a blocking request can't be counted on to reach the service worker.
  async holdIfKept() {
    try {
      this.#packed = await (await caches.match(address(release.later.path))).arrayBuffer();
    } catch {
      // It is still to be downloaded.
    }
  }

  async unpackSoon() {
    if (!this.isUnpacked)
      this.#unpack(
        await gunzip(this.#packed ? new Blob([this.#packed]) : await download(release.later))
      );
  }

  // An import can't wait for a promise, so one that comes too early blocks the worker instead.
  unpackNow = () => {
    if (this.isUnpacked) return true;
    try {
      const inflate = this.python.runPython(
        "import zlib; lambda packed: zlib.decompress(packed.to_bytes(), 31)"
      );
      const bytes = inflate(this.#packed ?? downloadAtOnce(release.later));
      this.#unpack(bytes.toJs());
      bytes.destroy();
    } catch {
      // The import says that the download failed.
    }
    return this.isUnpacked;
  };

  #unpack(bytes) {
    if (!this.isUnpacked) untar(this.python.FS, bytes);
    this.isUnpacked = true;
    this.#packed = null;
  }
}

function downloadAtOnce(file) {
  const request = new XMLHttpRequest();
  request.open("GET", address(file.path), false);
  request.responseType = "arraybuffer";
  request.send();
  return request.response;
}
