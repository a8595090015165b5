// generated; do not edit. Run "deno task regenerate" to make it again.
(() => {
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

  // client/main.ts
  var data = JSON.parse(document.getElementById("data").textContent);
  var buttons = document.querySelectorAll("#filters button");
  function show(name) {
    for (const button of buttons) button.ariaPressed = String(button.dataset.filter === name);
    const items = data.items.filter(FILTERS.find((filter) => filter.name === name).test);
    document.getElementById("list").replaceChildren(...items.map((item) => {
      const textContent = [item.states, item.summary, item.rule, item.ackCommand].join(" ");
      return Object.assign(document.createElement("p"), { textContent });
    }));
  }
  for (const button of buttons) button.onclick = () => show(button.dataset.filter);
  show("open");
})();
