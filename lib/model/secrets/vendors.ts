// The tokens of services that have no pattern of their own: a known prefix, then a random body.
import type { Span } from "./assignments.ts";

export const VENDOR_TOKEN = "vendor-token";

/** Regex source, a line for each kind of service. */
const PREFIXES = [
  // Hugging Face, Groq, xAI, Perplexity, Replicate, NVIDIA, LangSmith, Pinecone, Tavily, Cerebras,
  // Fireworks, Together, Jina, Weights & Biases, E2B, Apify
  "hf_|api_org_|gsk_|xai-|pplx-|r8_|nvapi-|lsv2_(?:pt|sk)_|pcsk_|tvly-|csk-|fw_|tgp_v1_|jina_",
  "wandb_v1_|e2b_|apify_api_",
  // LlamaCloud, RunPod, Cartesia, Daytona, Devin, Labelbox, Context7
  "llx-|rpa_|sk_car_|dtn_|cog_|lbx_|ctx7sk-",
  // DigitalOcean, Cloudflare, Vercel, Netlify, Heroku, Render, Fly.io, Deno, Tailscale, Scalingo
  "do[opr]_v1_|cf(?:ut|at|k)_|vc[piark]_|nf[pcoub]_|HRKU-|rnd_|fo1_|dd[opw]_|tskey-|tk-us-",
  // Google OAuth, Bedrock, OpenShift, Pulumi, Vault, Doppler, Defined Networking
  String
    .raw`GOCSPX-|bedrock-api-key-|sha256~|pul-|hv[sbr]\.|dp\.(?:pt|st|sa|ct|scim|audit)\.(?:\w{1,35}\.)?|dnkey-`,
  // UpCloud, Val Town, Unkey, Zuplo, Infracost, Aikido, Docker Swarm, Yandex
  "ucat_|vtwn_|unkey_|zpka_|ico-(?=[a-z0-9]{0,31}[A-Z])|AIK_(?:CI|SECRET)_|SWMTKN-1-|AQVN",
  // Supabase, PlanetScale, Neon, Prefect, MongoDB Atlas, CockroachDB, Astra, Elastic
  "sbp_|sb_secret_|pscale_(?:tkn|oauth|pw)_|napi_|pn[ub]_|mdb_sa_sk_|CCDB1_|AstraCS:|essu_",
  // PyPI, RubyGems, Clojars, Docker, CircleCI, Sonar, Sourcegraph, Postman, ReadMe
  "pypi-(?=Ag)|rubygems_|CLOJARS_|dckr_[po]at_|CCI(?:PAT|PRJ)_|sq[upa]_|sgp_|PMA[KT]-|rdme_",
  // Buildkite, Packagist, Cloudsmith, Mergify, GitLab's older runner tokens
  "bk(?:ua|a[ajr]|[cp]t|pat|ps)_|packagist_[a-z]{3}_|csa_|mergify_application_key_|GR1348941",
  // Grafana, Sentry, New Relic, Dynatrace, PostHog, Rootly, WakaTime, DevCycle
  String.raw`glsa_|sntry[ua]_|NR(?:AK|II)-|dt0[cs]\d\d\.|ph[xars]_|rootly_|waka_|dvc_server_`,
  // Atlassian, Linear, Notion, Figma, Typeform, Contentful, Adobe, Frame.io
  "AT(?:AT|CT)T3|ATBB|lin_(?:api|oauth)_|ntn_|fig[dur]_|tfp_|CFPAT-|p8e-|fio-u-",
  // Shopify, Square, Stripe, Shippo, Duffel, EasyPost, Flutterwave, SendGrid, Brevo
  "shp(?:at|ca|pa|ss)_|sq0(?:atp|csp)-|[sr]k_prod_|(?:shippo|duffel)_(?:live|test)_|EZ[AT]K",
  String.raw`FLWSECK(?:_TEST)?-|SG\.|x(?:key|smtp)sib-`,
  // Paddle, Polar, Plaid, Ramp, Mercury, Xendit, Persona, Onfido
  "pdl_live_apikey_|polar_[op]?at_|access-(?:sandbox|development|production)-|ramp_sec_",
  String.raw`(?:mercury|xnd|persona)_production_|api_live(?:_us|_ca)?\.`,
  // MailerSend, Nylas, OneSignal, Cal.com, Canva, Pinterest
  String.raw`mlsn\.|nyk_|os_v2_(?:app|org)_|cal_live_|cnvca|pina_`,
];

/** Where the prefix is too short or too common to stand alone, or the body is Base64. */
const SHAPES = [
  // 1Password, Grafana, Sentry, Fly.io, Bedrock, age
  String.raw`(?:(?:ops|glc|sntrys)_eyJ|fm[12][ar]?_|ABSK)[\w+/=]{60,}|AGE-SECRET-KEY-1[A-Z\d]{58}`,
  String.raw`A3-[A-Z\d]{6}-[A-Z\d]{6}-?[A-Z\d]{5}(?:-[A-Z\d]{5}){3}`,
  // Databricks, Twilio, Airtable, Mailchimp, Firecrawl, ElevenLabs, HubSpot
  String
    .raw`(?:dapi|SK|fc-)[\da-f]{32}(?:-\d)?\b|pat\w{14}\.[\da-f]{64}|[\da-f]{32}-us\d\d?\b|sk_[\da-f]{48}`,
  String.raw`pat-(?:na|eu)\d-[\da-f-]{36}`,
  // Alibaba, Artifactory, Meta, Notion, Resend, Entra ID, Terraform
  String.raw`LTAI[A-Za-z\d]{16,21}\b|(?:AKCp|cmVmd)[A-Za-z\d]{59,}|EAA[MC][A-Za-z\d]{100,}`,
  String.raw`secret_[A-Za-z\d]{43}\b|re_[A-Za-z\d]{8}_[A-Za-z\d]{24}\b|[\w~.]{3}\dQ~[\w~.-]{31,}`,
  String.raw`[A-Za-z\d]{14}\.atlasv1\.[\w=-]{60,}`,
  // Bitbucket, Docker Swarm, Grafana's older keys, a Google service account in Base64, Devin
  String.raw`(?:BBDC-|SWMKEY-1-|eyJrIjoi|ewogICJ0eXBlIjogInNlcnZpY2VfYWNjb3VudCIs)[\w+/=]{32,}`,
  String.raw`apk_(?:user_)?[A-Za-z\d+/]{80,}=*`,
  // Cloudflare's origin keys, ClickHouse, NuGet, Octopus, Square, Dropbox, Harness, Salesforce, Mapbox
  String.raw`v1\.0-[\da-f]{24}-[\da-f]{146}|4b1d(?![\da-f]{38})[A-Za-z\d]{38}\b|oy2[a-z\d]{43}\b`,
  String.raw`API-[A-Z\d]{26,32}\b|EAAA[\w-]{60}(?![\w+/=-])|sl\.(?:u\.)?[\w-]{130,}`,
  String.raw`[ps]at\.[\w-]{22}\.[A-Za-z\d]{24}\.[A-Za-z\d]{20}|00D[A-Za-z\d]{12,15}![\w.]{30,}`,
  String.raw`sk\.eyJ[\w-]{20,}\.[\w-]{22}`,
  // crates.io, MaxMind, 1Password's recovery codes
  String.raw`cio[A-Za-z\d]{32}\b|[A-Za-z\d]{6}_[A-Za-z\d]{29}_mmk\b|1PRK(?:-[A-Z\d]{4}){13}`,
  // Telegram, Discord, Teams
  String.raw`(?:bot)?\d{8,12}:AA[\w-]{33}|[MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,}`,
  String
    .raw`discord(?:app)?\.com/api/webhooks/\d{1,20}/[\w-]{60,}|IncomingWebhook/[\da-f]{32}[\w/-]*`,
];

/** Not inside a word or a hyphenated name, such as a run's ID. */
const START = String.raw`(?<![A-Za-z\d]-?)`;

const LONG = 22;
/** An ID, or a hash that is a whole JSON string. */
const OWN_WORD = /[DET]-|run-|(?<=")[\da-f]{64}"/y;

/** As `[\w-]`. */
function isInWord(code: number): boolean {
  return code > 96
    ? code < 123
    : code > 64
    ? code < 91 || code === 95
    : code === 45 || (code > 47 && code < 58);
}

/**
 * Every token holds a long word. The ledger's own words are left out, so most text needs no more than
 * this. Looking back from where such a word would end, it skips most characters, as a regex cannot.
 */
export function hasLongWord(text: string): boolean {
  for (let start = 0; start + LONG <= text.length;) {
    let at = start + LONG - 1;
    while (at >= start && isInWord(text.charCodeAt(at))) at--;
    if (at < start) {
      OWN_WORD.lastIndex = start;
      if (!OWN_WORD.test(text)) return true;
      at = start + LONG;
      while (isInWord(text.charCodeAt(at))) at++;
    }
    start = at + 1;
  }
  return false;
}

let tokens: RegExp | undefined;

function anyToken(): RegExp {
  const prefixed = String.raw`(?:${PREFIXES.join("|")})([\w-]{20,})(?:[.=][\w-]+){0,4}`;
  return new RegExp(`${START}(?:${SHAPES.join("|")}|${prefixed})`, "g");
}

/** Tells a token's body from a name, such as the rest of `hf_hub_download_with_retries`. */
function isRandom(body: string): boolean {
  const count = (pattern: RegExp): number => body.match(pattern)?.length ?? 0;
  return /[a-z]{20}|[A-Z\d]{20}|[\da-f]{16}|[\da-f]{4}-[\da-f]{12}/.test(body) ||
    (count(/\d[A-Za-z]/g) >= 3 && /[A-Za-z\d]{12}/.test(body)) ||
    (count(/[A-Z]/g) > body.length / 5 && count(/[a-z][A-Z]/g) >= 2) ||
    (/[A-Za-z\d]{20}/.test(body) && count(/\d/g) >= 2);
}

export function* findVendorTokens(text: string): Generator<Span, undefined> {
  if (!hasLongWord(text)) return;
  tokens ??= anyToken();
  // The list is long, so it is tried only on the words that could hold a token.
  for (const { 0: word, index: offset } of text.matchAll(/\S{20,}/g)) {
    if (word.search(tokens) < 0) continue;
    for (const { 0: token, 1: body, index } of word.matchAll(tokens)) {
      const start = offset + index;
      if (body === undefined || isRandom(body)) yield { start, end: start + token.length };
    }
  }
}
