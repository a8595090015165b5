// generated; do not edit. Run "deno task regenerate" to make it again.
export const SCRIPT_HASH = "sha256-zGULnXrfcR7eArMhune1+NmfkQOdlttSMw9D59odPyg=";
export const STYLE_HASH = "sha256-d3w1PAnQ+FHcKqcDK3YoynUSPFOBlXidSB0PVC4Tqw4=";
