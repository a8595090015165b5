// generated; do not edit. Run "deno task regenerate" to make it again.
export const SCRIPT_HASH = "sha256-h3woD7IvR9vq8lvVBRDBL+3zYYSxuo595Q8YziDNEQ4=";
export const STYLE_HASH = "sha256-TBP+X5GwHN4Z36lMOdx75G03t8HTTaM+vn4FpIdWWxg=";
