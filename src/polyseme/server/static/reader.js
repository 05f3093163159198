import { call } from "./api.js";
import { showReasons } from "./reasons.js";

const [text, method, format, download, status, result] = ["text", "method", "format", "download", "status", "result"].map(
  (id) => document.getElementById(id),
);
let shown = null; // the request whose answer is on the page
let latest = null;

function report(message, failed = false) {
  status.textContent = message[0].toUpperCase() + message.slice(1);
  status.classList.toggle("failed", failed);
}

async function read() {
  const request = (latest = { text: text.value, method: method.value });
  result.ariaBusy = "true";
  report("Reading…");
  const answer = await call("view", request).then((response) => response.text()).catch((error) => error);
  if (request !== latest) return;
  result.ariaBusy = "false";
  if (answer instanceof Error) {
    if (shown) method.value = shown.method;
    return report(answer.message, true);
  }
  result.innerHTML = answer; // escaped by the server, which writes the export the same way
  shown = request;
  download.disabled = false;
  report(
    result.querySelector("[data-mentions]")
      ? "Click or tab to a word. Expressions are orange and joined across gaps; doubtful senses are in italics."
      : "No English word with a WordNet sense was found.",
  );
}

async function chooseMethod(name) {
  const start = result.querySelector(".chosen")?.dataset.start;
  method.value = name;
  await read();
  result.querySelector(`[data-start="${start}"]`)?.click(); // the same word, so that methods can be compared
}

async function save() {
  const request = { ...shown, format: format.value, add: format.value === "jsonl" ? ["full"] : [] };
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await (await call("tag", request)).blob());
  link.download = `polyseme.${request.format}`;
  link.click();
  URL.revokeObjectURL(link.href);
}

async function start() {
  const health = await (await call("health")).json();
  method.append(...health.methods.map((name) => new Option(name, name, false, name === health.method)));
  await read();
}

const failed = (error) => report(error.message, true);
document.querySelector("form").addEventListener("submit", (event) => {
  event.preventDefault();
  read();
});
text.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) read();
});
method.addEventListener("change", () => chooseMethod(method.value));
download.addEventListener("click", () => save().catch(failed));
result.addEventListener("polyseme:shown", (event) => showReasons(event.target, event.detail, shown, chooseMethod));
start().catch(failed);
