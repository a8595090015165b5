// Ledgers for the review page's tests, as lines by path.
import { kindOf } from "../../lib/model/layout.ts";
import { parseLedgerFile } from "../../lib/model/lines/mod.ts";
import { deriveSnapshot } from "../../lib/model/snapshot.ts";
import { Contents } from "../../lib/views/page/client/contents.ts";
import { renderReviewPage } from "../../lib/views/page/mod.ts";
import { BRIEFING, randomHex, storedRecord } from "./repo.ts";

export const RUN = "run-2026-01-05a";

export class Lines {
  files = {};
  #minutes = 0;

  /** Each line is a minute later than the one before. */
  #now() {
    return new Date(Date.UTC(2026, 0, 5, 10, this.#minutes++)).toISOString().replace(".000", "");
  }

  #add(path, line) {
    (this.files[`.decisions/${path}.jsonl`] ??= []).push(line);
    return line;
  }

  record(tier, summary, fields = {}, folder = "active") {
    const record = storedRecord(tier, { ts: this.#now(), run: RUN, summary, ...fields });
    return this.#add(`${folder}/${record.run}`, record);
  }

  ack({ id }, note) {
    this.#add("acks", { id, ack_ts: this.#now(), by: "lead", note });
  }

  advise({ id }, verdict, note) {
    this.#add("advisor_reviews", { id, verdict, note, ts: this.#now() });
  }

  brief({ id }, briefing) {
    this.#add("briefings", { id, briefing });
  }

  event({ id: on }, kind, fields, folder = "events") {
    const envelope = { v: 1, id: `E-${randomHex(32)}`, ts: this.#now(), by: "worker" };
    return this.#add(`${folder}/all`, { ...envelope, kind, on, ...fields });
  }

  ruling(record, kind, fields) {
    return this.event(record, kind, { by: "lead", ...fields }, "rulings");
  }

  topic(fields) {
    return { id: this.event({ id: `T-${randomHex(32)}` }, "topic", { fields }).on };
  }

  snapshot() {
    const snapshot = deriveSnapshot(
      Object.entries(this.files).map(([path, lines]) => {
        const text = lines.map((line) => JSON.stringify(line)).join("\n");
        return parseLedgerFile(kindOf(path), path, new TextEncoder().encode(text));
      }),
    );
    if (snapshot.problems.length > 0) throw new Error(JSON.stringify(snapshot.problems));
    return snapshot;
  }

  render(options) {
    return renderReviewPage(this.snapshot(), {
      sensitivePaths: ["auth/**"],
      ...options,
    });
  }

  /** Writes the page alone into `repo`, and returns its path. */
  writePage(repo, options) {
    repo.write("review.html", this.render(options));
    return repo.path("review.html");
  }

  writeLedger(repo) {
    for (const [path, lines] of Object.entries(this.files)) repo.writeLines(path, lines);
  }

  /** Writes the ledger, has the program make its page, and returns the page's path. */
  async generate(repo) {
    this.writeLedger(repo);
    await repo.ok("generate");
    return repo.path("review.html");
  }
}

/** One of everything. `queue` is the order in which the open ones must be shown. */
export function mixedLedger() {
  const lines = new Lines();
  const rule = (summary, constraint, fields) => lines.record(1, summary, { constraint, ...fields });

  const sound = rule("Pin the runtime", "Pin Deno in CI");
  lines.advise(sound, "sound", "Matches the plan");
  const untriaged = rule("Use Postgres", "Keep billing data in Postgres", {
    reversible: false,
    briefing: BRIEFING,
    why: "The café reports need joins",
    alternatives: ["SQLite", "DynamoDB"],
    detail: { file: "docs/storage.md", anchor: "choice" },
    code_refs: [{ file: "db/pool.ts", line: 12 }],
  });
  const flagged = rule("Skip retries", "Never retry a payment", { agent: "api-agent" });
  lines.advise(flagged, "needs_attention", "No timeout is named");

  const old = rule("Long sessions", "Expire sessions after 30 days");
  lines.ack(old, "Fine for the beta");
  const rival = rule("Short sessions", "Expire sessions after 12 hours", { supersedes: old.id });
  const other = rule("Sliding sessions", "Expire idle sessions", { supersedes: old.id });

  const reviewed = rule("Search in the database", "Add no search service");
  lines.ack(reviewed);
  lines.event(reviewed, "evidence", { stance: "supports", text: "No incident", source: "ops log" });
  lines.event(reviewed, "evidence", { stance: "challenges", text: "p95 is 480 ms" });
  lines.event(reviewed, "evidence", { stance: "narrows", text: "Only the largest tenant" });
  const fire = lines.event(reviewed, "fire", { reason: "Slow for a week", trigger: "p95 > 300" });

  const blocker = rule("Which region?", "Store no invoices yet", {
    type: "blocker",
    owner: "legal",
  });
  const notable = lines.record(2, "Cache prices", { why: "価格の読み込みが遅い" });
  const routine = lines.record(3, "Name the module", { why: "It is short" });
  const underscored = lines.record(3, "Rename a guard", {
    run: "run-2026-01-05b",
    code_refs: [{ file: "auth/guard.ts" }],
  });
  lines.topic({ title: "Shard orders", status: "deferred", until: "50M rows" });

  const queue = [blocker, flagged, rival, other, reviewed, untriaged, sound];
  const settled = { old, notable, routine, underscored };
  return {
    lines,
    queue,
    fire,
    blocker,
    flagged,
    rival,
    other,
    reviewed,
    untriaged,
    sound,
    ...settled,
  };
}

/** What the page's script makes of the lines in this page. */
export function contentsOf(html) {
  const embedded = (id) => JSON.parse(new RegExp(`<script id="${id}"[^>]*>([^<]*)`).exec(html)[1]);
  return new Contents(embedded("data"), embedded("health"));
}

/** Pending rules, in the order of the queue. */
export function pendingRules(count) {
  const lines = new Lines();
  const records = Array.from({ length: count }, (_, index) => lines.record(1, `Rule ${index}`));
  return { lines, records };
}
