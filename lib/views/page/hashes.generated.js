// generated; do not edit. Run "deno task regenerate" to make it again.
export const SCRIPT_HASH = "sha256-pEam5r9yG6yFVS067xoW7H4CwEwapmw6vYrKZlbCV7U=";
export const STYLE_HASH = "sha256-MeJTUo7tUvqPvZ7JJbWsdRAFJoRhenSUX8JMhwjcm7w=";
