// Made-up credentials, put together at run time so that no scanner finds one in this repository.

export interface Credential {
  /** The pattern that the screen reports. */
  name: string;
  /** The part that no output may hold. */
  secret: string;
  /** One line that holds it, short enough for a summary. */
  text: string;
}

const body = (length: number): string => "Zq7Lm2Xw9Rt4Kp6Vb3Nc8Hd5".repeat(4).slice(0, length);
const base64url = (value: unknown): string => btoa(JSON.stringify(value)).replaceAll("=", "");
const jwt = [base64url({ alg: "HS256" }), base64url({ sub: "api" }), body(24)].join(".");
const armour = (edge: string): string => `-----${edge} RSA PRIVATE ${"KEY"}-----`;

function token(name: string, ...parts: string[]): Credential {
  const secret = parts.join("");
  return { name, secret, text: `Use ${secret} here` };
}

function within(name: string, before: string, secret: string, after = ""): Credential {
  return { name, secret, text: before + secret + after };
}

export const CREDENTIALS: readonly Credential[] = [
  token("aws-access-key", "AK", "IA", body(16).toUpperCase()),
  token("aws-access-key", "AS", "IA", "IOSFODNN7", "EXAMPLE"),
  token("github-token", "gh", "p_", body(36)),
  token("github-token", "github", "_pat_", body(22), "_", body(59)),
  token("github-token", "gh", "s_", "123456_", jwt),
  token("gitlab-token", "gl", "pat-", body(20)),
  token("slack-token", "xo", "xb-", "1234567890-", body(24)),
  token("slack-webhook", "hooks.slack", ".com/services/", "T0123ABCD/B0123ABCD/", body(24)),
  token("sk-api-key", "sk", "-", body(48)),
  token("sk-api-key", "sk", "-ant-api03-", body(40), "_", body(20)),
  token("sk-api-key", "sk", "-", "abcdefghijklmnopqrstuvwxyz"),
  token("stripe-key", "sk", "_live_", body(24)),
  token("stripe-key", "wh", "sec_", body(32)),
  token("google-credential", "AI", "za", body(35)),
  token("google-credential", "ya", "29.", body(40)),
  token("npm-token", "np", "m_", body(36)),
  token("jwt", jwt),
  within("private-key", `${armour("BEGIN")} `, body(40), ` ${armour("END")}`),
  within("connection-string", "Connect to postgres://app:", body(12), "@db.example.com/app"),
  within("authorization-header", "Send Authorization: Bearer ", body(32)),
  within("secret-assignment", "Set db_password=", body(7), " for now"),
  within("secret-assignment", 'Set client_secret: "', body(20), '" for now'),
  within("secret-assignment", "The API token: ", body(20), " works"),
];

const hex = (length: number): string => "9f3a07c1e5b2d846".repeat(4).slice(0, length);

export const VENDOR_TOKENS: readonly string[] = [
  ["h", "f_", body(60).replace(/\d/g, "").slice(0, 34)],
  ...["gs|k_", "xa|i-", "ppl|x-", "r|8_", "nva|pi-", "vc|p_", "cfu|t_", "nt|n_", "lin|_api_"]
    .concat("sb_|secret_", "GOC|SPX-", "hv|s.", "dp.|st.prd.", "dckr|_pat_", "pypi|-AgE", "AT|ATT3")
    .concat("ll|x-", "rp|a_", "bkc|t_", "mdb_sa|_sk_", "Astra|CS:", "polar|_oat_", "ml|sn.")
    .concat("GR13|48941", "BB|DC-", "eyJr|Ijoi", "ic|o-", "PM|AT-")
    .map((prefix) => [...prefix.split("|"), body(40)]),
  ["dop", "_v1_", hex(64)],
  ["shp", "at_", hex(32)],
  ["da", "pi", hex(32)],
  ["S", "K", hex(32)],
  ["gl", "sa_", body(32), "_", hex(8)],
  ["ts", "key-auth-", body(12), "-", body(32)],
  ["S", "G.", body(22), ".", body(43)],
  ["ops", "_eyJ", body(40), "+/", body(40), "=="],
  ["AGE-SECRET", "-KEY-1", body(58).toUpperCase()],
  ["pat", body(14), ".", hex(64)],
  ["123456789", ":AA", body(33)],
  ["M", body(25), ".", body(6), ".", body(38)],
  ["np", "g_", body(12)],
  ["4b", "1d", body(38)],
  ["AP", "I-", body(26).toUpperCase()],
  ["EA", "AA", body(60)],
  ["oy", "2", body(43).toLowerCase()],
  ["ci", "o", body(32)],
  ["s", "l.", body(70), body(70)],
  ["sk", ".eyJ", body(40), ".", body(22)],
  ["v1", ".0-", hex(24), "-", hex(64), hex(64), hex(18)],
  ["pat", ".", body(22), ".", body(24), ".", body(20)],
  ["abc", "8Q~", body(34)],
].map((parts) => parts.join(""));
