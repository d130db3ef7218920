// Text from the set only ever goes into textContent, so it cannot become markup.
const byId = (id) => document.getElementById(id);
const boxes = [...byId("faults").querySelectorAll("input")];
const last = review.items.length - 1;
const DOUBLE_TAP_MS = 500;
const MOST_LISTED = 60;
let work = null;
let at = 0;
let view = "welcome";
let movedAt = 0;
let isTabbing = false;

const item = () => review.items[at];
const rating = () => work.rating(at);
// The set's answer stays hidden until the rater has given one, if there is anything to go by.
const revealed = () => hasBegun(rating()) || !(item().clip || item().image);
const countRated = (each) => review.items.length - each.unrated().length;
const tell = (message) => (byId("message").textContent = message);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function pauseClips(except) {
  document.querySelectorAll("audio").forEach((each) => each !== except && each.pause());
}

// Drawing

function open(name) {
  view = name;
  for (const each of ["welcome", "rating", "finish"]) byId(each).hidden = each !== name;
  byId("whose").hidden = name === "welcome";
  tell("");
  pauseClips();
  if (name === "rating") showItem();
  refresh();
  scrollTo(0, 0);
  focusHeading();
  movedAt = Date.now();
}

function focusHeading() {
  const part = view === "rating" && revealed() ? "judging" : view;
  byId(part).querySelector("h2:not([hidden])").focus({ preventScroll: true });
}

function refresh() {
  if (view === "welcome") return showWelcome();
  const [done, all] = [countRated(work), review.items.length];
  Object.assign(byId("progress"), { max: all, value: done });
  const risk = kept.refused.size ? " This browser is not keeping them: save before you leave." : "";
  byId("status").textContent = `${work.name}: ${done} of ${all} rated.${risk}`;
  byId("to-finish").hidden = view === "finish";
  if (view === "rating") showRating();
  else showFinish();
}

function showWelcome() {
  const earlier = earlierWork();
  if (earlier?.rater) earlier.giveTo(new Work(earlier.rater));
  byId("earlier").hidden = !earlier || Boolean(earlier.rater);
  byId("earlier-count").textContent = earlier?.count;
  const begun = raters().map((name) => new Work(name)).filter(countRated);
  const offer = (each) =>
    element("button", { onclick: () => begin(each) }, `Continue as ${each.name} (${countRated(each)} rated)`);
  byId("raters").replaceChildren(...begun.map(offer));
}

function showItem() {
  const { clip, image, question, options, clips, texts, language } = item();
  if (image) {
    byId("image").src = image;
  } else {
    byId("clip").hidden = byId("answering").querySelector("h2").hidden = !clip;
    if (clip) byId("clip").src = clip;
    byId("question").textContent = question;
    document.querySelectorAll("dd").forEach((place, index) => {
      const [before, changed, after] = texts[index];
      place.replaceChildren(before, element("mark", {}, changed), after);
    });
  }
  const rows = options.map((option, index) => {
    const words = element("span", { className: "content", dir: "auto" }, option);
    const parts = [element("kbd", {}, index + 1), words, element("small", {})];
    const button = element("button", { onclick: () => choose(index) }, ...parts);
    const player = { controls: true, controlsList: "nodownload noplaybackrate", src: clips?.[index] };
    const players = player.src ? [element("audio", player)] : [];
    return element("div", { className: "option" }, button, ...players);
  });
  byId("options").replaceChildren(...rows);
  document.querySelectorAll(".content").forEach((each) => (each.lang = language.toLowerCase()));
  byId("position").textContent = `Item ${at + 1} of ${last + 1} · ${language}`;
  byId("previous").disabled = at === 0;
  byId("next").firstChild.textContent = at === last ? "Finish " : "Next ";
}

function showRating() {
  const { answer, verdict, faults, note } = rating();
  byId("options").querySelectorAll("button").forEach((button, index) => {
    const option = item().options[index];
    const isAnswer = revealed() && option === item().answer;
    button.disabled = revealed();
    button.className = isAnswer ? "answer" : option === answer ? "mistaken" : "";
    const tags = [option === answer && "your answer", isAnswer && "the set's answer"];
    button.querySelector("small").textContent = tags.filter(Boolean).join(", and ");
  });
  byId("judging").hidden = !revealed();
  const differs = answer !== undefined && answer !== item().answer;
  byId("outcome").textContent = differs ? "Your answer is not the set's. Check it again." : "";
  for (const name of ["valid", "invalid"]) byId(name).ariaPressed = verdict === name;
  byId("faults").hidden = verdict !== "invalid";
  boxes.forEach((box) => (box.checked = faults.includes(box.value)));
  if (byId("note").value !== note) byId("note").value = note;
  byId("next").className = verdict ? "primary" : "";
}

function showFinish() {
  const unrated = work.unrated();
  const link = (place) => element("button", { onclick: () => go(place) }, place + 1);
  const more = unrated.length > MOST_LISTED ? [`and ${unrated.length - MOST_LISTED} more`] : [];
  byId("missing").replaceChildren(...unrated.slice(0, MOST_LISTED).map(link), ...more);
  byId("partial").hidden = !unrated.length;
  byId("complete").hidden = Boolean(unrated.length);
  byId("save").disabled = unrated.length > last;
  // A file that was asked for before the ratings changed is no longer the whole of them.
  if (byId("copy").value !== work.asFile()) byId("asked").hidden = true;
}

// What a rater does

function begin(chosen) {
  work = chosen;
  thisTab.set(":rater", work.name);
  byId("rater").value = "";
  go(Math.min(work.place, last));
}

function go(place) {
  if (place > last) return open("finish");
  if (place < 0) return;
  work.place = at = place;
  open("rating");
  if (!revealed()) play();
}

function play() {
  if (!item().clip) return;
  byId("clip").currentTime = 0;
  byId("clip").play().catch(() => {}); // The rater has moved on, or must press play.
}

function change(fields) {
  work.change(at, fields);
  refresh();
}

function bringIntoView(id) {
  byId(id).scrollIntoView({ block: "nearest" });
  movedAt = Date.now();
}

function choose(index) {
  if (index >= item().options.length) return;
  change(revealed() ? {} : { answer: item().options[index] });
  focusHeading();
  bringIntoView("judging");
}

function judge(verdict) {
  if (!revealed()) return;
  change(verdict === "valid" ? { verdict, faults: [] } : { verdict });
  if (verdict === "valid") go(at + 1);
  else bringIntoView("reasons");
}

// A page is never told whether a download was saved, so it must not say that it was.
function save() {
  const download = `ratings-${work.name.replace(/[^\p{L}\p{N}]+/gu, "-")}.jsonl`;
  const text = (byId("copy").value = work.asFile());
  const href = URL.createObjectURL(new Blob([text], { type: "application/jsonl" }));
  element("a", { href, download }).click();
  byId("file-name").textContent = download;
  byId("asked").hidden = false;
  bringIntoView("asked");
}

async function load({ target }) {
  try {
    const { rater, ratings, others } = readFile(await target.files[0].text());
    const theirs = new Work(rater);
    const differs = ([place, { verdict }]) => (theirs.rating(place).verdict ?? verdict) !== verdict;
    const disputed = ratings.filter(differs).length;
    const question = `This browser has another verdict on ${disputed} item(s). Take the file's?`;
    theirs.take(ratings, disputed > 0 && confirm(question));
    theirs.place = theirs.unrated()[0] ?? last;
    begin(theirs);
    if (others) tell(`${others} rating(s) in the file are of other items, so keep that file too.`);
  } catch (error) {
    tell(error.message);
    bringIntoView("message");
  }
  target.value = "";
}

const keys = {
  1: () => choose(0),
  2: () => choose(1),
  3: () => choose(2),
  v: () => judge("valid"),
  x: () => judge("invalid"),
  p: play,
  arrowleft: () => go(at - 1),
  arrowright: () => go(at + 1),
};
document.addEventListener("keydown", (event) => {
  if (view !== "rating" || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target === byId("note")) {
    if (event.key === "Enter" && !event.isComposing && rating().verdict) go(at + 1);
    return;
  }
  // A keyboard in another script gives other letters from the same keys.
  const place = event.code.replace(/^(Key|Digit)/, "");
  (keys[event.key.toLowerCase()] ?? keys[place.toLowerCase()])?.();
});

// The second tap of a double tap would land on whatever has just moved under the finger.
function ignoreSecondTap(event) {
  const isEarly = event.detail > 0 && Math.abs(Date.now() - movedAt) < DOUBLE_TAP_MS;
  if (!isEarly) return;
  event.preventDefault();
  event.stopPropagation();
}
addEventListener("click", ignoreSecondTap, true);

// A browser's own player keeps key presses to itself, so it holds the focus only if tabbed to.
// Its menu would close with the focus, and is left out.
document.addEventListener("focusin", ({ target }) => {
  if (target.matches("audio") && !isTabbing) setTimeout(focusHeading);
});
addEventListener("keydown", (event) => (isTabbing = event.key === "Tab"), true);
addEventListener("pointermove", () => (isTabbing = false), true);
addEventListener("play", (event) => pauseClips(event.target), true);

byId("starting").onsubmit = (event) => {
  event.preventDefault();
  const chosen = new Work(byId("rater").value);
  if (byId("mine").checked) earlierWork()?.giveTo(chosen);
  byId("mine").checked = false;
  begin(chosen);
};
byId("load").onchange = load;
byId("switch").onclick = () => {
  thisTab.set(":rater", "");
  open("welcome");
};
byId("valid").onclick = keys.v;
byId("invalid").onclick = keys.x;
byId("previous").onclick = keys.arrowleft;
byId("next").onclick = keys.arrowright;
byId("to-finish").onclick = () => open("finish");
byId("back").onclick = () => go(at);
byId("save").onclick = save;
byId("note").oninput = (event) => change({ note: event.target.value });
byId("faults").onchange = () =>
  change({ faults: boxes.filter((box) => box.checked).map((box) => box.value) });
byId("reset").onclick = () => {
  if (!confirm(`Clear ${work.name}'s ratings in this browser? Saved files are kept.`)) return;
  work.clear();
  go(0);
};
addEventListener("storage", refresh);
addEventListener("beforeunload", (event) => {
  if (kept.refused.size && work && countRated(work)) event.preventDefault();
});

// A reload carries on. A new tab may be another person's, so it asks.
if (thisTab.get(":rater")) begin(new Work(thisTab.get(":rater")));
else open("welcome");
