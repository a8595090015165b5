// generated; do not edit. Run "deno task regenerate" to make it again.
export const SCRIPT_HASH = "sha256-SecMHelIACPhsQsKqaBZa8Zc4REyAIwk2a6uQGhEaS4=";
export const STYLE_HASH = "sha256-0uLQJgr8Vsj8dzc0ZeW5M9FwHB2FhizDmhjeeyc9vpU=";
