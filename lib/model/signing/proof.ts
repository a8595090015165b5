// What a signature proves by itself. That needs Web Crypto, which is asynchronous, and it depends on
// no list of signers, so it is worked out ahead of the state and holds for every ledger.
import { encodeText } from "../../base/encoding.ts";
import { canonicalJson } from "../../base/json.ts";
import { signingKeyOf } from "../../base/ssh/signature.ts";
import { SshError } from "../../base/ssh/wire.ts";
import { NAMESPACE, parseStatement, type Statement } from "./statement.ts";

export interface Proof {
  /** The public key that signed. */
  key: string;
  statement: Statement;
  /** Each of the statement's rulings, in canonical JSON. */
  rulings: ReadonlySet<string>;
}

/** Gives the cause if there is no proof. */
export async function prove(text: string, signature: string): Promise<Proof | string> {
  try {
    const key = await signingKeyOf(signature, encodeText(text), NAMESPACE);
    const statement = parseStatement(text);
    if (!statement) return "the signed text is not a statement from `decisionctl sign prepare`";
    const rulings = new Set(statement.clauses.map(({ ruling }) => canonicalJson(ruling)));
    return { key, statement, rulings };
  } catch (error) {
    if (!(error instanceof SshError)) throw error;
    return `the signature is not valid: ${error.message}`;
  }
}
