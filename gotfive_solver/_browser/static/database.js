// The games, the daily puzzles' log and the last screen, in IndexedDB. What a write means is
// decided in storage.py.

// Several sites can share an origin, so the name holds this one's path.
export const NAME = `gotfive ${new URL("..", import.meta.url).pathname}`;

// Safari may never answer a request to open.
const OPENING_WAIT = 10000;

let connection = null;
let hasWorked = false;

const isFull = (error) => error?.name === "QuotaExceededError";

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function connect() {
  const request = indexedDB.open(NAME, 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("games", { keyPath: "id" });
    request.result.createObjectStore("notes");
  };
  const database = await Promise.race([
    settled(request),
    new Promise((_, reject) => setTimeout(reject, OPENING_WAIT)),
  ]);
  database.onversionchange = () => database.close();
  return database;
}

async function attempt(mode, work) {
  const database = await (connection ??= connect());
  const transaction = database.transaction(["games", "notes"], mode, { durability: "strict" });
  const finished = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const working = work(transaction.objectStore("games"), transaction.objectStore("notes"));
  // When the disk is full, only the transaction says so: its requests were merely aborted.
  const [result, end] = await Promise.allSettled([working, finished]);
  for (const { status, reason } of [end, result]) if (status === "rejected") throw reason;
  hasWorked = true;
  return result.value;
}

async function transact(mode, work) {
  try {
    return await attempt(mode, work);
  } catch (error) {
    if (isFull(error)) throw error;
    // Phones close the connection of a tab that sleeps.
    connection = null;
    return attempt(mode, work);
  }
}

export const lastScreen = () =>
  transact("readonly", (_, notes) => settled(notes.get("screen"))).catch(() => null);

// `stamp` names the latest write, by any tab.
export async function read(knownStamp) {
  const found = await transact("readonly", async (games, notes) => {
    const stamp = (await settled(notes.get("stamp"))) ?? "";
    if (stamp === knownStamp) return null;
    const days = await settled(notes.getAll(IDBKeyRange.bound("day ", "day ~")));
    return { stamp, games: await settled(games.getAll()), days: Object.fromEntries(days) };
  }).catch(() => null);
  return JSON.stringify(found);
}

// All or nothing, and only if no other tab has written since `after`.
export async function write(changes) {
  const { after, stamp, put, remove, days, screen } = JSON.parse(changes);
  try {
    return await transact("readwrite", async (games, notes) => {
      if (((await settled(notes.get("stamp"))) ?? "") !== after) return "overtaken";
      for (const game of put) games.put(game);
      for (const id of remove) games.delete(id);
      for (const [day, text] of Object.entries(days)) notes.put([day, text], `day ${day}`);
      if (screen) notes.put(screen, "screen");
      notes.put(stamp, "stamp");
      return "written";
    });
  } catch (error) {
    if (isFull(error)) return "full";
    return hasWorked ? "lost" : "blocked";
  }
}
