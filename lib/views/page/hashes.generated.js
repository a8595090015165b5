// generated; do not edit. Run "deno task regenerate" to make it again.
export const SCRIPT_HASH = "sha256-ziu7dkDMs/up9muf7/moBIz1/6JlMC/bgJccbji6xYM=";
export const STYLE_HASH = "sha256-MeJTUo7tUvqPvZ7JJbWsdRAFJoRhenSUX8JMhwjcm7w=";
