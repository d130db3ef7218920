// A rater's work, kept in the browser under one key an item, so that no tab overwrites another's.
const review = JSON.parse(document.getElementById("review").textContent);
const prefix = `alme-review-${review.version}-${review.id}`;

/** A browser's storage. What it refuses is held until the page closes. */
function storage(name) {
  const refused = new Map();
  return {
    refused,
    get(key) {
      try {
        return refused.get(key) ?? JSON.parse(window[name].getItem(prefix + key));
      } catch {
        return null;
      }
    },
    set(key, value) {
      try {
        window[name].setItem(prefix + key, JSON.stringify(value));
        refused.delete(key);
      } catch {
        refused.set(key, value);
      }
    },
  };
}
const kept = storage("localStorage");
const thisTab = storage("sessionStorage");

const folded = (name) => name.trim().normalize().toLowerCase();
const raters = () => kept.get(":raters") ?? [];
const hasBegun = (rating) => Boolean(rating?.verdict) || rating?.answer !== undefined;

class Work {
  constructor(name) {
    const known = raters().find((each) => folded(each) === folded(name));
    this.name = known ?? name.trim();
    this.key = `:rater:${encodeURIComponent(folded(name))}:`;
    if (!known) kept.set(":raters", [...raters(), this.name]);
  }

  get place() {
    return kept.get(this.key + "at") ?? 0;
  }

  set place(at) {
    kept.set(this.key + "at", at);
  }

  rating(at) {
    return { faults: [], note: "", ...kept.get(this.key + at) };
  }

  change(at, fields) {
    kept.set(this.key + at, { ...this.rating(at), ...fields });
  }

  unrated() {
    return [...review.items.keys()].filter((at) => !this.rating(at).verdict);
  }

  clear() {
    for (const at of review.items.keys()) {
      if (kept.get(this.key + at)) kept.set(this.key + at, {});
    }
    this.place = 0;
  }

  /** Take in [place, rating] pairs. Those that differ from a verdict here need `replace`. */
  take(ratings, replace) {
    for (const [at, rating] of ratings) {
      if (replace || !this.rating(at).verdict) kept.set(this.key + at, rating);
    }
  }

  asFile() {
    const { version, items } = review;
    const lines = items.map(({ language, id, fingerprint }, at) => {
      const rating = this.rating(at);
      const place = { item: at + 1, items: items.length };
      const line = { version, rater: this.name, language, id, fingerprint, ...rating, ...place };
      return rating.verdict ? JSON.stringify(line) + "\n" : "";
    });
    return lines.join("");
  }
}

/** What release 1's page kept, as one record with an optional name, unless it has been taken. */
function earlierWork() {
  const record = kept.get("");
  const ratings = Object.entries(record?.ratings ?? {}).filter(([, each]) => hasBegun(each));
  if (!ratings.length || JSON.stringify(ratings) === kept.get(":taken")) return null;
  return {
    rater: record.rater.trim(),
    count: ratings.filter(([, each]) => each.verdict).length,
    giveTo(work) {
      work.take(ratings, false);
      work.place = record.at;
      kept.set(":taken", JSON.stringify(ratings));
    },
  };
}

/** The rater of a saved file, and those of its ratings that are of this page's items. */
function readFile(text) {
  const identity = ({ language, id, fingerprint }) => JSON.stringify([language, id, fingerprint]);
  const isRating = (line) =>
    line?.version <= review.version &&
    typeof line.rater === "string" &&
    line.rater.trim() &&
    ["valid", "invalid"].includes(line.verdict);
  let lines = [];
  try {
    lines = text.split("\n").filter((line) => line.trim()).map((line) => JSON.parse(line));
  } catch {
    // Reported below, as a file with no ratings.
  }
  if (!lines.length || !lines.every(isRating)) {
    throw new Error("That is not a ratings file. Choose the ratings-….jsonl that this page saved.");
  }
  if (new Set(lines.map((line) => folded(line.rater))).size > 1) {
    throw new Error("That file has more than one rater's work. Choose your own file.");
  }
  const places = new Map(review.items.map((item, at) => [identity(item), at]));
  const ratings = lines
    .filter((line) => places.has(identity(line)))
    .map((line) => {
      const { verdict, answer, faults, note } = line;
      const given = { faults: Array.isArray(faults) ? faults : [], note: String(note ?? "") };
      return [places.get(identity(line)), { ...given, answer: answer ?? undefined, verdict }];
    });
  if (!ratings.length) throw new Error("That file was saved from a page with other items.");
  return { rater: lines[0].rater, ratings, others: lines.length - ratings.length };
}
