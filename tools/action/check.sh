# A step of action.yml: runs the gate, for the job's summary and then for annotations.
set -euo pipefail
# Deno would run the preloads there, and they fail in its sandbox.
unset NODE_OPTIONS

# With --staged, what earlier steps built or changed is no part of the change.
options=(--staged --base "$BASE")
case $REQUIRE_SIGNOFF in
  true) options+=(--require-signoff) ;;
  false) ;;
  *)
    echo "::error title=decisionctl::require-signoff must be true or false."
    exit 1
    ;;
esac

# The action's own config and lock file choose the code, and the code may only read the checkout.
gate() {
  "$DENO" run --quiet --no-prompt --config "$GITHUB_ACTION_PATH/deno.json" --frozen \
    --allow-read="$(git rev-parse --show-toplevel)" "$GITHUB_ACTION_PATH/main.ts" \
    check "${options[@]}" "$@"
}

# The second run gives the exit code, and prints any error.
report=$RUNNER_TEMP/decisionctl-report.md
gate --format markdown >"$report" 2>/dev/null || true
[ -s "$report" ] || printf '## Decision ledger\n\n**Nothing was checked.** The log says why.\n' >"$report"
cat "$report" >>"$GITHUB_STEP_SUMMARY"

# The gate names files from the ledger's folder, and an annotation needs them from the top.
folder=$(git rev-parse --show-prefix | sed 's/%/%25/g; s/:/%3A/g; s/,/%2C/g')
gate --format github | while IFS= read -r line; do
  case $line in "::error file="*) line="::error file=$folder${line#*=}" ;; esac
  printf '%s\n' "$line"
done
