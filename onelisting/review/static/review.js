// Keyboard shortcuts and live status. Every page works without this file.
"use strict";

const page = document.body.dataset;
const main = document.querySelector("main");
const byId = (id) => document.getElementById(id);

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input:not([type=checkbox]), select, textarea");
  // A key that is held down must not judge pairs that nobody has seen.
  if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const control = [...document.querySelectorAll("[data-key]")].find((one) => one.dataset.key === event.key.toLowerCase());
  if (!control) return;
  event.preventDefault();
  if (control.matches("input")) control.select();
  else control.click();
});

// A second click while the next page loads would record the decision twice.
let isLeaving = false;
document.addEventListener("submit", (event) => {
  if (event.target.method !== "post") return;
  if (isLeaving) event.preventDefault();
  isLeaving = true;
});
addEventListener("pageshow", () => (isLeaving = false));

document.addEventListener("click", (event) => {
  const menu = document.querySelector(".menu[open]");
  if (menu && !menu.contains(event.target)) menu.open = false;
});

// What was ticked outlasts the way through the sign-in page.
const boxes = [...document.querySelectorAll("form[method=post] [type=checkbox]")];
if (document.querySelector(".sign-in")) {
  sessionStorage.wasSigningIn = "yes";
} else {
  const left = JSON.parse(sessionStorage.ticked ?? "{}");
  if (sessionStorage.wasSigningIn && left.page === location.pathname) {
    for (const box of boxes) box.checked = left.values.includes(box.value);
  }
  sessionStorage.removeItem("wasSigningIn");
  addEventListener("pagehide", () => {
    const values = boxes.filter((box) => box.checked).map((box) => box.value);
    sessionStorage.ticked = JSON.stringify({ page: location.pathname, values });
  });
}

const split = byId("split");
if (split) {
  const update = () => {
    const ticked = split.form.querySelectorAll(":checked").length;
    split.disabled = ticked === 0 || ticked === Number(split.form.elements.entity_size.value);
    split.classList.toggle("primary", !split.disabled);
  };
  split.form.addEventListener("change", update);
  update();
}

// A page that someone is judging or filling in must not change under their hands.
const isIdle = () => main.matches(".live") && !document.activeElement.matches("input, select") && !isLeaving;

function show(status) {
  const hasNewLoad = status.version !== page.version;
  const isElsewhereNow = status.run.seconds === null && byId("run-seconds") !== null;
  const runChanged = (status.run.state !== page.state || isElsewhereNow) && main.matches(".follows-run");
  if ((hasNewLoad || runChanged) && isIdle()) return location.reload();
  byId("new-load").hidden = !hasNewLoad;
  if (!runChanged) page.state = status.run.state;
  for (const badge of document.querySelectorAll("[data-count]")) {
    badge.textContent = status[badge.dataset.count].toLocaleString("en");
    badge.hidden = !status[badge.dataset.count];
  }
  if (status.run.state === "running" && byId("run-seconds")) {
    const [log, text] = [byId("run-log"), status.run.lines.join("\n")];
    byId("run-seconds").textContent = status.run.seconds;
    if (log.textContent !== text) {
      log.textContent = text;
      log.scrollTop = log.scrollHeight;
    }
  }
}

async function poll() {
  if (!document.hidden) {
    const response = await fetch("/status").catch(() => null);
    byId("offline").hidden = response !== null || isLeaving;
    byId("signed-out").hidden = response?.status !== 401;
    if (response?.status === 401 && isIdle()) return location.reload();
    if (response?.ok) show(await response.json());
  }
  pollLater();
}

function pollLater() {
  setTimeout(poll, page.state === "running" ? 700 : 2000);
}

if ("version" in page) pollLater();
