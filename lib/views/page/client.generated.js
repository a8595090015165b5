// generated; do not edit. Run "deno task regenerate" to make it again.
(() => {
  // ../shared/escape.ts
  var UNPRINTABLE = /[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;
  function spelledOut(character) {
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  }
  function printable(text) {
    return text.replaceAll("\r\n", "\n").replace(UNPRINTABLE, spelledOut);
  }

  // client/dom.ts
  function present(children) {
    return children.flatMap((child) => {
      if (!child) return [];
      return Array.isArray(child) ? present(child) : typeof child === "string" ? printable(child) : child;
    });
  }
  function fill(parent, ...children) {
    parent.replaceChildren(...present(children));
  }
  function h(tag, look, ...children) {
    const element = document.createElement(tag);
    if (look) Object.assign(element, typeof look === "string" ? { className: look } : look);
    element.append(...present(children));
    return element;
  }
  function prose(html) {
    return html && h("div", { className: "prose", innerHTML: printable(html) });
  }
  function byId(id) {
    return document.getElementById(id);
  }
  function button(className, onclick, ...children) {
    const once = ({ detail }) => detail < 2 && onclick();
    return h("button", { type: "button", className, onclick: once }, children);
  }
  function keyHint(key) {
    return h("kbd", { ariaHidden: "true" }, key);
  }
  var CONFIRMATION_MS = 2e3;
  function copyButton(className, label2, source) {
    const copier = button(className, async () => {
      try {
        await navigator.clipboard.writeText(source.textContent);
        fill(copier, "Copied");
      } catch {
        source.closest("details")?.setAttribute("open", "");
        getSelection()?.selectAllChildren(source);
        fill(copier, "Selected: copy it now");
      }
      setTimeout(() => fill(copier, label2), CONFIRMATION_MS);
    }, label2);
    return copier;
  }
  function copyable(command) {
    const code = h("code", "", command);
    return h("span", "command", code, copyButton("quiet", "Copy", code));
  }

  // ../../base/text.ts
  function plural(count, noun, many = `${noun}s`) {
    return `${count} ${count === 1 ? noun : many}`;
  }

  // data.ts
  var FILTERS = [
    { name: "open", label: "Open items", test: (item) => item.queue.length > 0 },
    { name: "blockers", label: "Open blockers", test: (item) => item.group === "blocker" },
    { name: "tier1", label: "Tier 1", test: (item) => item.tier === 1 },
    { name: "tier2", label: "Tier 2", test: (item) => item.tier === 2 },
    { name: "tier3", label: "Tier 3", test: (item) => item.tier === 3 },
    { name: "acknowledged", label: "Acknowledged", test: (item) => item.acknowledged },
    {
      name: "flagged",
      label: "Advisor-flagged",
      test: (item) => item.advisor?.verdict === "needs_attention"
    },
    { name: "all", label: "All", test: () => true },
    { name: "rescore", label: "Re-score", test: (item) => Boolean(item.rescore), optional: true }
  ];

  // ../../model/search/similarity.ts
  var FILLER = new Set(
    "a about adopt after all also always an and any are as at be been before but by can do does don each every for from has have how if in instead into is it its may must never no not of on only or our over rather s shall should so t than that the their them then there these they this to use used uses using via was we were what when where which will with".split(" ")
  );
  var NOT_ASCII = /[\u0080-\uffff]/;
  var UNSPACED = "\u0E00-\u0EFF\u3041-\u30FA\u30FC\u3400-\u9FFF\uAC00-\uD7A3";
  var LETTERS = "a-z0-9\xDF-\xF6\xF8-\u0963\u0966-\u0DFF\u1000-\u1FFF";
  var RUNS = new RegExp(`[${LETTERS}]+|[${UNSPACED}]+`, "g");
  var IS_UNSPACED = new RegExp(`^[${UNSPACED}]`);
  var PLAIN = { \u00DF: "ss", \u00E6: "ae", \u0153: "oe", \u00F8: "o", \u0142: "l", \u0111: "d", \u0131: "i" };
  var MARKS = new RegExp(`[\u0300-\u036F${Object.keys(PLAIN).join("")}]`, "g");
  function fold(text) {
    if (!NOT_ASCII.test(text)) return text.toLowerCase();
    const split = text.normalize("NFKD").toLowerCase();
    return split.replace(MARKS, (mark) => PLAIN[mark] ?? "").normalize("NFC");
  }

  // client/search.ts
  var WARM_UP_CHUNK = 100;
  var ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"' };
  var texts = /* @__PURE__ */ new Map();
  function withoutMarkup(html = "") {
    return html.replace(/<[^>]*>/g, "").replace(/&(amp|lt|gt|quot);/g, (_, name) => ENTITIES[name]);
  }
  function textOf(item) {
    if (!texts.has(item)) {
      const { facts = [], reach = [], timeline: timeline2 = [] } = item;
      const parts = [
        [item.id, item.summary, item.rule, item.why, item.agent, item.run, item.type],
        [item.states, item.branches, item.triggers, item.advisor?.note],
        [item.commitmentHtml, item.briefingHtml].map((html) => withoutMarkup(html)),
        [...facts, ...reach].map(([, values]) => values),
        timeline2.map(({ text, source }) => [text, source])
      ];
      texts.set(item, fold(parts.flat(2).join("\n")));
    }
    return texts.get(item);
  }
  function matching(items2, query) {
    const words = fold(query).split(/\s+/).filter(Boolean).map((word) => word.replace(/^#/, ""));
    return items2.filter((item) => words.every((word) => textOf(item).includes(word)));
  }
  function warmUp(items2, from = 0) {
    if (from >= items2.length) return;
    setTimeout(() => {
      items2.slice(from, from + WARM_UP_CHUNK).forEach(textOf);
      warmUp(items2, from + WARM_UP_CHUNK);
    });
  }

  // client/filters.ts
  function menu(name, items2) {
    const select = byId(name);
    for (const value of [...new Set(items2.map((item) => item[name]))].sort()) {
      select.add(new Option(value, value));
    }
    return select;
  }
  function emptyState(title, ...children) {
    return h("div", "empty", h("h2", "", title), children);
  }
  var Filters = class {
    constructor(items2, list2) {
      this.items = items2;
      this.list = list2;
      this.agent = menu("agent", items2);
      this.run = menu("run", items2);
      for (const control of [this.search, this.agent, this.run]) control.oninput = () => this.apply();
      this.buttons.forEach((pressed, index) => {
        pressed.onclick = () => this.apply(pressed.dataset.filter);
        pressed.onkeydown = ({ key }) => {
          const step = key === "ArrowRight" ? 1 : key === "ArrowLeft" ? -1 : 0;
          if (step) this.buttons.at((index + step) % this.buttons.length).focus();
        };
      });
      this.apply();
    }
    items;
    list;
    buttons = [...byId("filters").querySelectorAll("button")];
    search = byId("search");
    agent;
    run;
    selected = FILTERS[0].name;
    /** Drops the search and the menus' choices, and selects that filter. */
    reset(name) {
      for (const control of [this.search, this.agent, this.run]) control.value = "";
      this.apply(name);
    }
    apply(name = this.selected) {
      this.selected = name;
      const [agent, run] = [this.agent.value, this.run.value];
      const narrowed = matching(this.items, this.search.value).filter((item) => (!agent || item.agent === agent) && (!run || item.run === run));
      const passing = (filter) => narrowed.filter(FILTERS.find((known) => known.name === filter).test);
      for (const each of this.buttons) {
        each.setAttribute("aria-pressed", String(each.dataset.filter === name));
        each.querySelector(".count").textContent = String(passing(each.dataset.filter).length);
      }
      const shown = passing(name);
      byId("shown").textContent = plural(shown.length, "decision");
      this.list.show(shown, () => this.whyEmpty(narrowed.length));
    }
    whyEmpty(elsewhere) {
      if (this.items.length === 0) {
        return emptyState(
          "No active decisions",
          h("p", "muted", "Agents add them with ", h("code", "", "decisionctl record"), "."),
          h("p", "muted", h("code", "", "decisionctl generate --all"), " includes the archive.")
        );
      }
      if (elsewhere === 0) {
        return emptyState("No decision matches", button("", () => this.reset("all"), "Show all"));
      }
      const clear = this.selected === FILTERS[0].name && elsewhere === this.items.length;
      return emptyState(
        clear ? "Nothing is waiting for you" : "Nothing under this filter",
        button("", () => this.apply("all"), `Show ${plural(elsewhere, "other decision")}`)
      );
    }
  };

  // ../../model/decision.ts
  function isLive(decision) {
    return decision.force === "in_force" || decision.force === "under_review";
  }
  function isStandingRule(decision) {
    return decision.protected && !decision.role && isLive(decision);
  }

  // ../../model/verdicts.ts
  function isLiveAndUnsigned(decision) {
    return isLive(decision) && decision.signoff !== "acknowledged";
  }
  var VERDICTS = {
    ack: {
      key: "a",
      label: "Acknowledge",
      done: "Acknowledged",
      tone: "good",
      help: "Acknowledge, or answer a blocker",
      prompt: "Your note",
      noteRequired: false,
      precedence: 4,
      answers: ["needs_answer", "needs_signoff"],
      offeredOutsideQueue: isLiveAndUnsigned,
      stands: ({ signoff, verdict, laterBriefing }, note) => signoff === "acknowledged" && !laterBriefing && (note === void 0 || note === verdict?.note)
    },
    keep: {
      key: "e",
      label: "Keep",
      done: "Kept",
      tone: "good",
      help: "Keep a rule under review, or let rivals both stand",
      prompt: "Why does it still stand?",
      noteRequired: true,
      precedence: 3,
      answers: ["competing", "under_review"],
      offeredOutsideQueue: () => false,
      stands: ({ retirement, doubt, fired, rivals, history }, note) => !retirement && !doubt && fired.length === 0 && rivals.length === 0 && history.some((entry) => entry.kind === "keep" && entry.reason === note)
    },
    reject: {
      key: "r",
      label: "Reject",
      done: "Rejected",
      tone: "bad",
      help: "Reject, with a reason",
      prompt: "Why not? Agents read this, and undo the decision",
      noteRequired: true,
      precedence: 6,
      answers: ["needs_answer", "competing", "needs_signoff"],
      offeredOutsideQueue: isLiveAndUnsigned,
      stands: ({ signoff, verdict }, note) => signoff === "rejected" && note === verdict?.note
    },
    reopen: {
      key: "o",
      label: "Reopen",
      done: "Reopened",
      tone: "warn",
      help: "Reopen what was signed, rejected or retired",
      prompt: "Why does it need another look?",
      noteRequired: true,
      precedence: 5,
      answers: [],
      offeredOutsideQueue: (decision) => isLive(decision) ? decision.signoff === "acknowledged" : decision.force !== "superseded" && Boolean(decision.verdict ?? decision.retirement),
      stands: ({ signoff, verdict, retirement }, note) => signoff === "pending" && note === verdict?.note && !retirement
    },
    retire: {
      key: "x",
      label: "Retire",
      done: "Retired",
      tone: "warn",
      help: "Retire a rule",
      prompt: "Why should it stop binding?",
      noteRequired: true,
      precedence: 2,
      answers: ["under_review", "disputed", "changed"],
      offeredOutsideQueue: (decision) => (isStandingRule(decision) || decision.role === "waiver" && isLive(decision)) && decision.signoff === "acknowledged",
      stands: ({ retirement }, note) => retirement !== void 0 && note === retirement.note
    }
  };
  var VERDICT_NAMES = Object.keys(VERDICTS);
  var RULING_KINDS = {
    ...VERDICTS,
    amend: { done: "Amended", tone: "plain", precedence: 1 }
  };
  function keepAlsoSigns(verdict, { queue }) {
    return verdict === "keep" && queue.includes("needs_signoff");
  }
  function wordingOf(verdict, decision) {
    const usual = VERDICTS[verdict];
    if (verdict === "ack" && decision.type === "blocker") {
      const prompt = "Your answer, for the agent that waits";
      return { ...usual, label: "Answer", prompt, noteRequired: true };
    }
    if (verdict !== "keep") return usual;
    const verb = keepAlsoSigns(verdict, decision) ? "Acknowledge and keep" : usual.label;
    if (!decision.rivals?.length) return { ...usual, label: verb };
    const label2 = `${verb} ${decision.rivals.length === 1 ? "both" : "all"}`;
    return { ...usual, label: label2, prompt: "Why can they stand together?" };
  }

  // client/keys.ts
  function shortcuts(list2, filters2, showHelp) {
    const onCard = (keys, help, act) => ({
      keys,
      help,
      run() {
        const card2 = list2.visibleCurrent();
        if (card2) act(card2);
      }
    });
    return [
      { keys: "j", help: "Next decision", run: () => list2.step(1), repeats: true },
      { keys: "k", help: "Previous decision", run: () => list2.step(-1), repeats: true },
      { keys: "g", help: "Go to the first decision without a verdict", run: () => list2.moveOn() },
      ...VERDICT_NAMES.map(
        (name) => onCard(VERDICTS[name].key, VERDICTS[name].help, ({ actions }) => actions.choose(name))
      ),
      onCard("n", "Acknowledge with a note, or edit your note", ({ actions }) => actions.addNote()),
      { keys: "u", help: "Undo this card's verdict, or else the latest", run: () => list2.undo() },
      onCard("f", "Fold or unfold the card", ({ element }) => {
        element.querySelector("details").toggleAttribute("open");
      }),
      {
        keys: "c",
        help: "Copy the tray's command",
        run: () => byId("batch-command").textContent && byId("copy-batch").click()
      },
      { keys: "/", help: "Search; Enter goes to the results", run: () => filters2.search.select() },
      {
        keys: "123456789",
        help: "Choose a filter",
        run(key) {
          filters2.buttons[Number(key) - 1]?.click();
          scrollTo(0, 0);
        }
      },
      { keys: "?", help: "Show these keys", run: showHelp }
    ];
  }
  function helpDialog(known) {
    const rows = known.map(({ keys, help }) => [
      h("dt", "", h("kbd", "", keys.length > 1 ? `${keys[0]}\u2013${keys.at(-1)}` : keys)),
      h("dd", "", help)
    ]);
    const dialog = h(
      "dialog",
      { ariaLabel: "Keys" },
      h("h2", "", "Keys"),
      h("dl", "", rows),
      button("", () => dialog.close(), "Close")
    );
    return dialog;
  }
  function listenForKeys(list2, filters2) {
    const showHelp = () => dialog.showModal();
    const known = shortcuts(list2, filters2, showHelp);
    const dialog = document.body.appendChild(helpDialog(known));
    addEventListener("keydown", (event) => {
      const { key, target } = event;
      if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
      if (target === filters2.search && key === "Enter") list2.step(0);
      if (dialog.open || byId("decision-part").hidden) return;
      if (target.matches("input, textarea, select")) return;
      const shortcut = known.find(({ keys }) => key.length === 1 && keys.includes(key));
      if (!shortcut) return;
      event.preventDefault();
      if (shortcut.repeats || !event.repeat) shortcut.run(key);
    });
    return showHelp;
  }

  // client/parts.ts
  var DOT = "\xA0\xB7 ";
  var TONES = {
    "needs answer": "bad",
    "needs sign-off": "info",
    "competing": "warn",
    "under review": "warn",
    "answered": "good",
    "acknowledged": "good",
    "rejected": "bad"
  };
  function stateBadges({ states }) {
    return states.filter((state) => state !== "current").map((state) => h("span", `badge state ${TONES[state] ?? "plain"}`, state));
  }
  function branchLabels({ branches = [] }) {
    return branches.map((name) => h("span", { className: "branch", title: "Branch" }, name));
  }
  function label(...children) {
    return h("h4", "", children);
  }
  function callout(tone, lead, ...children) {
    return h("p", `callout ${tone}`, h("strong", "", lead), " ", children);
  }
  var LITERAL_FACTS = [
    "Code",
    "Detail",
    "Applies to",
    "Forbids",
    "Forbids pattern",
    "Forbids import",
    "Only in",
    "Covers",
    "Its file",
    "Run"
  ];
  function factList(facts) {
    return facts?.[0] && h(
      "dl",
      "facts",
      facts.map(([name, values]) => [
        h("dt", "", name),
        values.map(
          (value) => h("dd", LITERAL_FACTS.includes(name) ? "literal" : values.length > 1 ? "listed" : "", value)
        )
      ])
    );
  }

  // client/actions.ts
  var Actions = class {
    constructor(item, context) {
      this.item = item;
      this.context = context;
      this.note.onkeydown = (event) => {
        if (event.isComposing) return;
        if (event.key === "Escape") this.stopWriting();
        if (event.key !== "Enter" || event.shiftKey) return;
        event.preventDefault();
        this.submit();
      };
      this.note.oninput = () => this.note.setCustomValidity("");
      this.refresh();
    }
    item;
    context;
    element = h("footer", "actions");
    /** Goes in the heading, where it shows on a folded card too. */
    badge = h("span", "");
    note = h("textarea", { rows: 2 });
    /** The verdict whose note is being written. */
    writing;
    /** The time of the tray's entry when this was last drawn; 0 for none. */
    drawn;
    /** Gives the verdict at once, unless it needs a note. */
    choose(verdict) {
      if (!this.item.verdicts.includes(verdict)) return;
      if (wordingOf(verdict, this.item).noteRequired || this.writing) return this.write(verdict);
      const staged = this.context.tray.get(this.item.id);
      this.give(verdict, staged?.verdict === verdict ? staged.note : void 0);
    }
    /** Opens the note of the verdict in the tray, or of the usual one. */
    addNote() {
      const { id, verdicts } = this.item;
      const staged = this.context.tray.get(id)?.verdict;
      const verdict = verdicts.find((offered) => offered === staged) ?? verdicts[0];
      if (verdict) this.write(verdict);
    }
    undo() {
      this.context.tray.remove(this.item.id);
      this.focusCard();
    }
    /** Draws again if the tray has changed for this card, and never under a person who is typing. */
    refresh() {
      const entry = this.context.tray.get(this.item.id)?.givenAt ?? 0;
      if (entry !== this.drawn && !this.writing) this.draw();
      this.drawn = entry;
    }
    write(verdict) {
      this.writing = verdict;
      this.note.value ||= this.context.tray.get(this.item.id)?.note ?? "";
      this.element.closest("details").open = true;
      this.draw();
      this.note.focus();
      this.element.scrollIntoView({ block: "nearest" });
    }
    stopWriting() {
      this.writing = void 0;
      this.draw();
      this.focusCard();
    }
    submit() {
      const verdict = this.writing;
      const note = this.note.value.trim();
      const excess = [...note].length - this.context.noteLimit;
      const missing = !note && wordingOf(verdict, this.item).noteRequired;
      this.note.setCustomValidity(
        missing ? "This verdict needs a note." : excess > 0 ? `Shorten this by ${excess}.` : ""
      );
      if (!this.note.reportValidity()) return;
      this.note.value = "";
      this.give(verdict, note || void 0);
    }
    give(verdict, note) {
      this.context.tray.give(this.item, verdict, note);
      this.stopWriting();
      this.context.onGiven(this.item);
    }
    focusCard() {
      this.element.closest("article").focus({ preventScroll: true });
    }
    draw() {
      const staged = this.context.tray.get(this.item.id);
      const words = staged?.changed ? "changed" : `in tray: ${staged?.verdict}`;
      fill(this.badge, staged && h("span", "badge staged", words));
      fill(
        this.element,
        this.writing ? this.editor(this.writing) : [this.summary(staged), this.buttons(staged)]
      );
    }
    editor(verdict) {
      const { label: label2, prompt } = wordingOf(verdict, this.item);
      return [
        h("label", "", prompt, this.note),
        h(
          "div",
          "buttons",
          button("primary", () => this.submit(), label2, keyHint("Enter")),
          button("", () => this.stopWriting(), "Cancel", keyHint("Esc")),
          h("span", "muted", "Shift+Enter starts a new line")
        )
      ];
    }
    summary(staged) {
      if (!staged) return void 0;
      const { label: label2, tone } = wordingOf(staged.verdict, this.item);
      return staged.changed ? callout("warn", `Changed since you chose ${label2}. Read it and rule again.`, staged.note) : callout(tone, `In the tray: ${label2}.`, staged.note);
    }
    buttons(staged) {
      const { id, short, verdicts, ackCommand } = this.item;
      const choices = verdicts.map((verdict) => {
        const { label: label2, key } = wordingOf(verdict, this.item);
        return button("", () => this.choose(verdict), label2, keyHint(key));
      });
      const noteIsOptional = verdicts[0] && !wordingOf(verdicts[0], this.item).noteRequired;
      return h(
        "div",
        "buttons",
        choices,
        (staged || noteIsOptional) && button("quiet", () => this.addNote(), "Note", keyHint("n")),
        staged && button("quiet", () => this.undo(), "Undo", keyHint("u")),
        h(
          "span",
          "identity",
          ackCommand && copyable(ackCommand),
          h("a", { href: `#${id}`, title: `Link to ${id}` }, `#${short}`)
        )
      );
    }
  };

  // client/relations.ts
  var NOT_BINDING = "Signed or not, this rule will not bind: only Tier 1 and irreversible ones do.";
  function reference(cited, onPage) {
    const name = onPage(cited.id) ? h("a", { href: `#${cited.id}` }, cited.summary) : h("span", "", cited.summary);
    const id = h("code", { title: cited.id }, cited.short);
    return h("p", "reference", name, id, stateBadges(cited), branchLabels(cited));
  }
  function ruleBox(heading2, cited, onPage, tone = "other") {
    const rule = cited.rule && h("p", "rule", cited.rule);
    return h(
      "div",
      `rule-box ${tone}`,
      label(heading2),
      rule,
      factList(cited.reach),
      reference(cited, onPage)
    );
  }
  function ownHeading(item) {
    if (item.queue.includes("needs_answer")) return "Rule until this is settled";
    if (item.queue.includes("needs_signoff")) return "Acking commits you to";
    if (item.role) return item.role === "waiver" ? "Waiver" : "Once-only decision";
    if (item.binds) return "Standing rule";
    return item.rule ? "Rule, not binding" : "Acking commits you to";
  }
  function ownBox(item) {
    const { commitmentHtml, reach, ends, stays, replaces, rivals } = item;
    if (!(item.rule || commitmentHtml || reach || ends || stays || replaces || rivals)) {
      return void 0;
    }
    return h(
      "div",
      `rule-box own${item.binds || item.group ? " live" : ""}`,
      label(item.rule || commitmentHtml || item.group ? ownHeading(item) : "This decision"),
      (item.rule || !commitmentHtml) && h("p", "rule", item.rule ?? item.summary),
      prose(commitmentHtml),
      factList([...reach ?? [], ...item.coverage ?? []]),
      item.rule && item.group && !item.binds && !item.role && h("small", "", NOT_BINDING)
    );
  }
  function oldHeading({ binds, states }) {
    if (binds) return "Would replace this rule, which still binds";
    return states.includes("rejected") ? "Follows a rejected decision" : "Replaces";
  }
  function commitment(item, onPage) {
    const own = ownBox(item);
    const { ends = [], displaced = [], stays = [], replaces = [], rivals = [] } = item;
    return own && h(
      "div",
      "side-by-side",
      ends.map((old) => ruleBox("Acking ends this rule, which still binds", old, onPage, "warn")),
      displaced.map((old) => ruleBox("Signed earlier, and already displaced", old, onPage)),
      stays.map((old) => ruleBox("Still binds, whether or not this is signed", old, onPage, "warn")),
      replaces.map((old) => ruleBox(oldHeading(old), old, onPage)),
      own,
      rivals.map((rival) => ruleBox("Competes with", { ...rival, states: [] }, onPage))
    );
  }
  function citations(heading2, cited, onPage) {
    return cited && h(
      "div",
      "chain",
      label(heading2),
      cited.map((link) => [reference(link, onPage), link.rule && h("p", "muted", link.rule)])
    );
  }
  function chain(item, onPage) {
    const superseded = item.states.includes("superseded");
    return [
      citations(superseded ? "Superseded by" : "Replacements proposed", item.successors, onPage),
      citations("Earlier in this chain", item.earlier, onPage)
    ];
  }
  function neighbours(item, onPage) {
    return item.neighbours && h(
      "div",
      "chain",
      label("Other rules on these paths or this subject"),
      item.neighbours.map((other) => [
        reference(other, onPage),
        h("p", "muted", `${other.rule} (same ${other.shares})`)
      ])
    );
  }

  // client/time.ts
  function ageOf(ts) {
    const minutes = Math.floor((Date.now() - Date.parse(ts)) / 6e4);
    if (minutes < 60) return plural(Math.max(minutes, 1), "minute");
    const hours = Math.floor(minutes / 60);
    return hours < 48 ? plural(hours, "hour") : plural(Math.floor(hours / 24), "day");
  }
  function ago(ts) {
    return h("time", { dateTime: ts, title: ts }, `${ageOf(ts)} ago`);
  }
  function day(ts) {
    return h("time", { dateTime: ts, title: ts }, ts.slice(0, 10));
  }

  // ../shared/moments.ts
  var HAPPENED = {
    recorded: { done: "Recorded", tone: "plain" },
    annotate: { done: "Annotated", tone: "plain" },
    evidence: { done: "Evidence", tone: "plain" },
    revisit: { done: "Revisited", tone: "plain" },
    fire: { done: "Trigger fired", tone: "warn" },
    ...RULING_KINDS
  };

  // client/timeline.ts
  var STANCES = {
    supports: { done: "Supports", tone: "good" },
    challenges: { done: "Challenges", tone: "bad" },
    narrows: { done: "Narrows", tone: "warn" }
  };
  function ruling({ ruling: ruling2 }) {
    if (!ruling2) return void 0;
    const { done: words, tone } = HAPPENED[ruling2.kind];
    const lead = `${words} by ${ruling2.by} on ${ruling2.ts.slice(0, 10)}.`;
    return ruling2.text ? callout(tone, lead, ruling2.text) : h("p", "muted", lead);
  }
  function evidenceColumn(stance, moments) {
    const { done: words, tone } = STANCES[stance];
    const found = moments.filter((moment) => moment.stance === stance);
    return h(
      "div",
      `evidence ${tone}`,
      label(`${words} (${found.length})`),
      found.map(
        ({ text, source, by, ts }) => h("p", "", text, h("small", "", source && `${source}${DOT}`, `${by}, `, day(ts)))
      )
    );
  }
  function review({ queue, timeline: timeline2 = [] }) {
    return queue.includes("under_review") && [
      timeline2.filter((moment) => moment.unsettled).map(
        ({ by, ts, text, source }) => callout(
          "warn",
          "Under review, and still binding.",
          text,
          h("small", "", source && `Trigger: ${source}${DOT}`, `fired by ${by}, `, day(ts))
        )
      ),
      timeline2.some((moment) => moment.stance) ? h(
        "div",
        "side-by-side",
        ["supports", "challenges", "narrows"].map((s) => evidenceColumn(s, timeline2))
      ) : h("p", "muted", "No evidence has been recorded.")
    ];
  }
  function revision({ reviseCommand }) {
    return reviseCommand && h(
      "details",
      "revision",
      h("summary", "", "Revise: record a successor"),
      copyable(reviseCommand)
    );
  }
  function timelineRow({ kind, stance, ts, by, text, source }) {
    const { done: words, tone } = stance ? STANCES[stance] : HAPPENED[kind];
    const credit = h("span", "muted", [source, by].filter(Boolean).join(DOT));
    return h("li", tone, day(ts), h("strong", "", words), h("span", "", text && `${text} `, credit));
  }
  function timeline({ ts, agent, timeline: timeline2, group }) {
    if (!timeline2) return void 0;
    const challenges = timeline2.filter((moment) => moment.stance === "challenges").length;
    const moments = [{ kind: "recorded", ts, by: agent }, ...timeline2];
    const columnsShown = group && timeline2.some((moment) => moment.unsettled);
    return h(
      "details",
      { className: "timeline", open: challenges > 0 && !columnsShown },
      h("summary", "", `Timeline (${moments.length})`),
      h("ol", "", moments.map(timelineRow))
    );
  }

  // client/card.ts
  function heading(item, trayBadge) {
    const flagged = item.advisor?.verdict === "needs_attention";
    return h(
      "summary",
      "",
      h("h3", "", item.summary),
      h(
        "span",
        "badges",
        trayBadge,
        item.rescore && h("span", "badge warn", "re-score"),
        flagged && h("span", "badge warn", "advisor-flagged"),
        stateBadges(item)
      ),
      h(
        "span",
        "meta",
        h("span", "", `Tier ${item.tier} ${item.type}`),
        item.reversible ? h("span", "", "reversible") : h("strong", "", "irreversible"),
        h("span", "", item.agent),
        ago(item.ts),
        branchLabels(item)
      )
    );
  }
  function advice({ advisor, rescore }) {
    return [
      rescore && callout(
        "warn",
        "Re-score this.",
        `It is recorded as routine, but touches a sensitive path: ${rescore.join(", ")}`
      ),
      advisor?.verdict === "needs_attention" && callout("warn", "Advisor: needs attention.", advisor.note),
      advisor?.verdict === "sound" && callout("plain", "Advisor: sound.", advisor.note)
    ];
  }
  function reasons(item) {
    const why = item.why || void 0;
    const facts = [...item.facts ?? [], ["Run", [item.run]]];
    if (item.triggers) facts.unshift(["Review when", item.triggers]);
    if (why && item.briefingHtml) facts.unshift(["Rationale", [why]]);
    const story = prose(item.briefingHtml) || h(
      "div",
      "prose",
      why ? [label("Why"), h("p", "verbatim", why)] : h("p", "muted", "No reason was recorded."),
      item.tier < 3 && !item.commitmentHtml && h("p", "muted", "No briefing was written.")
    );
    return h("div", "reasons", story, factList(facts));
  }
  function card(item, actions, onPage) {
    const body = h(
      "div",
      "card-body",
      item.cautions?.map(
        ({ heading: heading2, lines }) => callout("warn", `${heading2}.`, h("span", "verbatim", lines.join("\n")))
      ),
      commitment(item, onPage),
      neighbours(item, onPage),
      review(item),
      ruling(item),
      advice(item),
      reasons(item),
      chain(item, onPage),
      timeline(item),
      revision(item)
    );
    const routine = item.tier === 3 && !item.group;
    return h(
      "article",
      { id: item.id, className: "card", tabIndex: -1, ariaLabel: item.summary },
      h("details", { open: !routine }, heading(item, actions.badge), body, actions.element)
    );
  }

  // client/list.ts
  var CHUNK = 8;
  var DRAW_AHEAD = "6000px";
  var IN_VIEW_PX = 40;
  var GROUPS = {
    blocker: ["Blockers", "an agent is waiting"],
    attention: ["Needs attention", "competing, under review or flagged"],
    untriaged: ["Not triaged", "oldest first"],
    sound: ["Advisor found sound", "still yours to sign"],
    rest: ["Not waiting for you", "newest first"]
  };
  function isInView({ element }) {
    const { top, bottom } = element.getBoundingClientRect();
    return bottom > IN_VIEW_PX && top < innerHeight - IN_VIEW_PX;
  }
  var CardList = class {
    constructor(root, context, onPage) {
      this.root = root;
      this.onPage = onPage;
      this.context = { ...context, onGiven: (item) => this.moveOn(item) };
      context.tray.onChange(() => this.cards.forEach(({ actions }) => actions.refresh()));
    }
    root;
    onPage;
    items = [];
    /** The items from `start` up to `end` are drawn. */
    start = 0;
    end = 0;
    current;
    /** A card outlives a change of filter, and so does a note half written on it. */
    cards = /* @__PURE__ */ new Map();
    more = button("more", () => this.extend(), "Show more");
    nearEnd = new IntersectionObserver(
      (seen) => seen.at(-1).isIntersecting && this.extend(),
      { rootMargin: DRAW_AHEAD }
    );
    context;
    show(items2, whenEmpty) {
      this.items = items2;
      this.drawFrom(0);
      this.select(items2[0] && this.cardOf(items2[0]));
      if (items2.length === 0) fill(this.root, whenEmpty());
    }
    includes(item) {
      return this.items.includes(item);
    }
    goTo(item) {
      const index = this.items.indexOf(item);
      if (index < this.start) this.drawFrom(Math.max(0, index - CHUNK + 1));
      else if (index >= this.end + CHUNK) this.drawFrom(index);
      if (index >= this.end - 1) this.extend();
      const target = this.cardOf(item);
      target.element.focus({ preventScroll: true });
      this.select(target);
      target.element.scrollIntoView({ block: item.group ? "start" : "nearest" });
      return target;
    }
    /**
     * The current card, if the person can see it. Otherwise this picks one that they can see and
     * returns nothing, so that no key acts on a card that has scrolled away.
     */
    visibleCurrent() {
      if (this.current && isInView(this.current)) return this.current;
      const drawn = this.items.slice(this.start, this.end).map((item) => this.cardOf(item));
      const nearest = drawn.find(isInView) ?? this.current;
      if (nearest) this.goTo(nearest.item);
    }
    step(by) {
      const from = this.visibleCurrent();
      if (from) this.goTo(this.items[this.items.indexOf(from.item) + by] ?? from.item);
    }
    /** Takes back the current card's verdict; if it has none, the latest, which the list has moved past. */
    undo() {
      const { tray: tray2 } = this.context;
      const staged = tray2.get(this.visibleCurrent()?.item.id ?? "") ?? tray2.staged().findLast(({ item }) => this.includes(item));
      if (staged) this.goTo(staged.item).actions.undo();
    }
    /** To the next card that has no verdict yet: after `from`, or else from the top. */
    moveOn(from) {
      const undecided = (item) => this.context.tray.get(item.id)?.changed !== false;
      const next = this.items.slice(from ? this.items.indexOf(from) + 1 : 0).find(undecided);
      if (next) this.goTo(next);
    }
    select(chosen) {
      this.current?.element.removeAttribute("aria-current");
      this.current = chosen;
      chosen?.element.setAttribute("aria-current", "true");
    }
    cardOf(item) {
      const known = this.cards.get(item.id);
      if (known) return known;
      const actions = new Actions(item, this.context);
      const made = { item, actions, element: card(item, actions, this.onPage) };
      made.element.addEventListener("focusin", () => this.select(made));
      this.cards.set(item.id, made);
      return made;
    }
    drawFrom(start) {
      this.start = this.end = start;
      const earlier = () => this.goTo(this.items[start - 1]);
      fill(this.root, start > 0 && button("more", earlier, "Show earlier"), this.more);
      this.extend();
    }
    extend() {
      for (const item of this.items.slice(this.end, this.end + CHUNK)) {
        if (this.end === this.start || item.group !== this.items[this.end - 1].group) {
          const [title, hint] = GROUPS[item.group ?? "rest"];
          this.more.before(h("h2", "", title, " ", h("span", "muted", hint)));
        }
        this.more.before(this.cardOf(item).element);
        this.end++;
      }
      this.more.hidden = this.end === this.items.length;
      this.nearEnd.disconnect();
      this.nearEnd.observe(this.more);
    }
  };

  // client/topics.ts
  var GROUPS2 = {
    proposed: { title: "Proposed" },
    draft: { title: "Draft" },
    deferred: { title: "Deferred" },
    ruled_out: { title: "Ruled out" },
    resolved: { title: "Resolved", settled: true },
    dismissed: { title: "Dismissed", settled: true }
  };
  function topicCard(topic, open) {
    const meta = h("span", "meta", h("code", { title: topic.id }, topic.short), ago(topic.ts));
    const details = [prose(topic.contextHtml), factList(topic.facts)];
    return h(
      "article",
      { id: topic.id, className: "card topic" },
      h(
        "details",
        { open },
        h("summary", "", h("h3", "", topic.title), meta),
        details.some(Boolean) && h("div", "card-body", details)
      )
    );
  }
  function topicPart(topics) {
    const groups = Object.entries(GROUPS2).map(([status, { title, settled }]) => {
      const members = topics.filter((topic) => topic.status === status);
      return members.length > 0 && [
        h("h2", "", title, " ", h("span", "muted", String(members.length))),
        members.map((topic) => topicCard(topic, !settled))
      ];
    });
    const triage = h("code", "", "decisionctl triage");
    return [
      h("p", "muted", "Topics are undecided and never bind. Act on them with ", triage, "."),
      groups
    ];
  }

  // client/tray.ts
  var KEY = `decisionctl:tray:${location.pathname}`;
  var KEEP_ABSENT_MS = 14 * 864e5;
  function entriesOf({ id, verdict, note, seen, item }) {
    const signature = keepAlsoSigns(verdict, item) ? [{ id, verdict: "ack", seen }] : [];
    return [...signature, { id, verdict, note, seen }];
  }
  function timesRuled({ timeline: timeline2 = [] }, verdict, note) {
    return timeline2.filter(({ kind, text }) => kind === verdict && (!note || text === note)).length;
  }
  var Tray = class {
    constructor(items2) {
      this.items = items2;
      this.load();
      this.save();
      addEventListener("storage", ({ key }) => {
        if (key !== KEY) return;
        this.load();
        this.notify();
      });
    }
    items;
    /** The reviewer's name. If it is empty, the command's default applies. */
    by = "";
    /** False once the browser has refused to store the tray. */
    durable = true;
    entries = /* @__PURE__ */ new Map();
    listeners = [];
    onChange(listener) {
      this.listeners.push(listener);
    }
    get(id) {
      const [entry, item] = [this.entries.get(id), this.items.get(id)];
      if (!entry || !item) return void 0;
      const changed = entry.seen !== item.seen || !item.verdicts.includes(entry.verdict);
      return { ...entry, item, changed };
    }
    /** In the order in which they were given. */
    staged() {
      return [...this.entries.keys()].flatMap((id) => this.get(id) ?? []);
    }
    batch() {
      const verdicts = this.staged().filter(({ changed }) => !changed).flatMap(entriesOf);
      return { v: 1, by: this.by.trim() || void 0, verdicts };
    }
    give(item, verdict, note) {
      this.entries.delete(item.id);
      this.entries.set(item.id, {
        id: item.id,
        verdict,
        note,
        seen: item.seen,
        timesRuled: timesRuled(item, verdict, note),
        givenAt: Date.now()
      });
      this.save();
    }
    remove(...ids) {
      for (const id of ids) this.entries.delete(id);
      this.save();
    }
    sign(name) {
      this.by = name;
      this.save();
    }
    isWaiting({ id, verdict, note, givenAt, timesRuled: before }) {
      const item = this.items.get(id);
      return item ? timesRuled(item, verdict, note) <= before : Date.now() - givenAt < KEEP_ABSENT_MS;
    }
    load() {
      try {
        const { by = "", entries = [] } = JSON.parse(localStorage.getItem(KEY) ?? "{}");
        const waiting = entries.filter((entry) => this.isWaiting(entry));
        this.entries = new Map(waiting.map((entry) => [entry.id, entry]));
        this.by = by;
      } catch {
      }
    }
    save() {
      const stored = { by: this.by, entries: [...this.entries.values()] };
      try {
        localStorage.setItem(KEY, JSON.stringify(stored));
        this.durable = true;
      } catch {
        this.durable = false;
      }
      this.notify();
    }
    notify() {
      for (const listener of this.listeners) listener();
    }
  };

  // client/batch.ts
  var LINE_PIECES = /(?:\\.|[^\\]){1,400}/g;
  function inertJson(value) {
    return JSON.stringify(value).replace(
      /\\\\|['`$!]|[^ -~]/g,
      (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`
    );
  }
  function batchLines({ verdicts, ...head }) {
    return [
      `${inertJson(head).slice(0, -1)},"verdicts":[`,
      ...verdicts.map((entry, index) => inertJson(entry) + (index < verdicts.length - 1 ? "," : "")),
      "]}"
    ];
  }
  function batchFile(batch) {
    return `${batchLines(batch).join("\n")}
`;
  }
  function pasteCommand(batch, command) {
    const pieces = batchLines(batch).flatMap((line) => line.match(LINE_PIECES));
    return ["printf %s", ...pieces.map((piece) => `'${piece}'`), `| ${command}`].join(" \\\n");
  }

  // client/tray_panel.ts
  var FILE_NAME = "review-batch.json";
  function entryRow({ item, verdict, note, changed }, tray2) {
    const remove = button("quiet", () => tray2.remove(item.id), "\xD7");
    remove.ariaLabel = `Take out of the tray: ${item.summary}`;
    return h(
      "li",
      "",
      h("span", `badge ${changed ? "plain" : wordingOf(verdict, item).tone}`, verdict),
      h("a", { href: `#${item.id}`, title: note ?? item.summary }, item.summary),
      remove,
      changed && h("small", "", "Changed since your verdict; left out until you give it again")
    );
  }
  function handover(tray2, command, batchCommand) {
    const fileHint = h(
      "p",
      { className: "muted", hidden: true },
      [
        "In the repository, run this with the file's path: ",
        h("code", "", `cat ${FILE_NAME} | ${batchCommand}`)
      ]
    );
    const download = () => {
      const href = URL.createObjectURL(new Blob([batchFile(tray2.batch())]));
      h("a", { href, download: FILE_NAME }).click();
      fileHint.hidden = false;
    };
    const name = h("input", {
      ariaLabel: "Your name, recorded with each verdict",
      placeholder: "Your name (optional)",
      value: tray2.by,
      oninput: () => tray2.sign(name.value)
    });
    const copy = copyButton("primary", ["Copy command", keyHint("c")], command);
    copy.id = "copy-batch";
    return h(
      "div",
      "handover",
      name,
      h("div", "buttons", copy, button("", download, "Download")),
      h(
        "p",
        "muted",
        "Nothing is recorded until you paste this into bash, zsh or fish in the repository. For PowerShell, download it."
      ),
      fileHint,
      h("details", "", h("summary", "muted", "Show the command"), command)
    );
  }
  function progress(staged, open) {
    const done = staged.filter(({ item, changed }) => item.group && !changed).length;
    return open > 0 && [
      h("span", "muted", `${done} of ${open} open`),
      h("progress", { max: open, value: done, ariaLabel: "Open items with a verdict" })
    ];
  }
  function trayPanel(tray2, data2, showHelp) {
    const open = data2.items.filter((item) => item.group).length;
    const status = h("div", { className: "tray-status", role: "status" });
    const entries = h("ul", "entries");
    const hint = h("p", "muted", "Your verdicts collect here, and become one command to paste.");
    const warning = h(
      "p",
      "callout warn",
      "This browser refuses storage: a reload empties the tray."
    );
    const command = h("pre", { id: "batch-command", tabIndex: 0 });
    const controls = handover(tray2, command, data2.batchCommand);
    const clear = button("quiet", () => {
      const ids = tray2.staged().map(({ id }) => id);
      if (confirm(`Discard ${plural(ids.length, "verdict")}?`)) tray2.remove(...ids);
    }, "Empty the tray");
    const toggle = button("tray-toggle", () => {
      toggle.ariaExpanded = String(panel.classList.toggle("expanded"));
    }, "Verdicts");
    toggle.ariaExpanded = "false";
    const footer = h("div", "tray-footer", button("quiet", showHelp, "Keys", keyHint("?")), clear);
    const panel = h(
      "aside",
      { id: "tray", ariaLabel: "Tray" },
      h("div", "tray-head", status, toggle),
      h("div", "tray-body", warning, hint, entries, controls, footer)
    );
    const draw = () => {
      const [staged, batch] = [tray2.staged(), tray2.batch()];
      fill(status, h("h2", "", "Tray"), progress(staged, open));
      fill(entries, staged.reverse().map((entry) => entryRow(entry, tray2)));
      warning.hidden = tray2.durable;
      hint.hidden = staged.length > 0;
      controls.hidden = batch.verdicts.length === 0;
      entries.hidden = clear.hidden = staged.length === 0;
      command.textContent = controls.hidden ? "" : pasteCommand(batch, data2.batchCommand);
    };
    tray2.onChange(draw);
    draw();
    return panel;
  }

  // client/main.ts
  var data = JSON.parse(byId("data").textContent);
  var items = new Map(data.items.map((item) => [item.id, item]));
  var tray = new Tray(items);
  var list = new CardList(byId("list"), { tray, noteLimit: data.noteLimit }, (id) => items.has(id));
  var filters = new Filters(data.items, list);
  function completeMasthead() {
    const oldest = document.querySelector("#oldest");
    if (oldest) oldest.textContent = ageOf(oldest.dateTime);
    const folder = location.pathname.replace("/.decisions/local/", "/").split("/").at(-2);
    if (!folder || location.protocol !== "file:") return;
    const name = decodeURIComponent(folder.replace(/%(?![0-9A-F]{2})/g, "%25"));
    document.title = `${name} \xB7 ${document.title}`;
    document.querySelector("h1").append(h("span", "muted", `${DOT}${name}`));
  }
  function showPart(topics) {
    byId("decision-part").hidden = topics;
    byId("topic-part").hidden = !topics;
    if (topics) fill(byId("topic-part"), topicPart(data.topics));
    for (const link of document.querySelectorAll("nav a")) {
      link.ariaCurrent = link.hash === "#topics" === topics ? "page" : null;
    }
  }
  function followLink() {
    const wanted = location.hash.slice(1);
    showPart(wanted === "topics");
    const item = items.get(wanted) ?? data.items.find(({ short }) => short === wanted);
    if (item) {
      if (!list.includes(item)) filters.reset(item.group ? "open" : "all");
      const { element } = list.goTo(item);
      element.querySelector("details").open = true;
      element.scrollIntoView();
    } else if (wanted.startsWith("D-")) {
      byId("shown").textContent = "The linked decision is not here. It may be archived.";
    }
  }
  document.body.append(trayPanel(tray, data, listenForKeys(list, filters)));
  completeMasthead();
  followLink();
  addEventListener("hashchange", followLink);
  addEventListener("click", ({ target }) => {
    if (target.closest("a")?.href === location.href) followLink();
  });
  warmUp(data.items);
})();
