// Runs app.py under Pyodide, away from the page's thread. Each request brings a port for its answers.
import { loadPyodide } from "./pyodide/pyodide.mjs";

let asker;

async function load() {
  const [python, engine] = await Promise.all([loadPyodide(), fetch("engine.zip").then((file) => file.arrayBuffer())]);
  python.unpackArchive(engine, "zip");
  return python.pyimport("app").App((done, total) => asker.postMessage({ progress: done / total }));
}

const loading = load();

onmessage = async ({ data, ports: [port] }) => {
  try {
    const app = await loading;
    asker = port;
    port.postMessage(JSON.parse(app.answer(JSON.stringify(data))));
  } catch (error) {
    console.error(error);
    port.postMessage({ error: { message: `Something went wrong: ${`${error.message}`.trim().split("\n").at(-1)}` } });
  }
};
