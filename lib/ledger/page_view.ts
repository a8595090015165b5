// A verdict remakes the review page with the view that it had. The page's own head says which.
import { LedgerError } from "../base/errors.ts";
import { REVIEW_PAGE } from "../model/layout.ts";
import { gitHistory, gitLists, otherWorktrees } from "../store/files/grant.ts";
import { checkoutOf } from "../store/git/worktrees.ts";
import { type Ledger, mayWrite } from "../store/ledger.ts";
import { headOf, sandboxPath } from "../store/write/generated.ts";
import { type PageView, viewFlags, viewOfPage } from "../views/page/view.ts";
import { generateFrom } from "./generate.ts";
import { type Across, withWholeLedger } from "./worktrees/whole_ledger.ts";

/** Of the page that this command would rewrite. */
export function currentView(ledger: Ledger): PageView {
  const own = mayWrite(ledger, REVIEW_PAGE) ? viewOfPage(headOf(ledger, REVIEW_PAGE)) : undefined;
  return own ?? viewOfPage(headOf(ledger, sandboxPath(REVIEW_PAGE))) ?? {};
}

function mayRead(ledger: Ledger, { worktrees, branches }: PageView): boolean {
  const checkout = checkoutOf(ledger);
  const allows = (paths: string[]): boolean =>
    paths.every((path) => ledger.host.files.allowed("read", path));
  return !!checkout && allows(gitLists(checkout)) &&
    (!worktrees || allows(otherWorktrees(ledger, checkout).read)) &&
    (!branches || allows(gitHistory(ledger, checkout)));
}

/**
 * Writes the page once more if `view` covers ledgers that the command did not. The command's own
 * work is stored by now, so a failure here is only told.
 */
export async function restoreView(
  ledger: Ledger,
  view: PageView,
  across: Across = {},
): Promise<void> {
  const lacks = (view.worktrees && !across.worktrees) || (view.branches && !across.branches);
  if (!lacks) return;
  const wider = {
    ...across,
    worktrees: view.worktrees || across.worktrees,
    branches: view.branches || across.branches,
    lookFor: undefined,
  };
  let cause = "this command may not read them";
  try {
    if (mayRead(ledger, wider)) {
      return await withWholeLedger(
        ledger,
        "generate",
        wider,
        (writer, state) => generateFrom(ledger, writer, state, { all: view.all, across: wider }),
        () => Promise.resolve(),
      );
    }
  } catch (error) {
    if (!(error instanceof LedgerError)) throw error;
    cause = error.message.split("\n")[0];
  }
  const command = ["decisionctl generate", ...viewFlags(view).map((flag) => `--${flag}`)].join(" ");
  ledger.notify(`the page no longer shows the other ledgers (${cause}). Run \`${command}\``);
}
