import actions from "./style/actions.css" with { type: "text" };
import base from "./style/base.css" with { type: "text" };
import cards from "./style/cards.css" with { type: "text" };
import code from "./style/code.css" with { type: "text" };
import frame from "./style/frame.css" with { type: "text" };
import masthead from "./style/masthead.css" with { type: "text" };
import rows from "./style/rows.css" with { type: "text" };
import tray from "./style/tray.css" with { type: "text" };

export const PAGE_STYLE = [base, masthead, frame, cards, rows, code, actions, tray].join("\n");
