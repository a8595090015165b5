// generated; do not edit. Run "deno task regenerate" to make it again.
export const SCRIPT_HASH = "sha256-4uPeweX/rw/F0UVm6FcwwTm5Jw7vSt9ULdWmG5a2AgU=";
export const STYLE_HASH = "sha256-MeJTUo7tUvqPvZ7JJbWsdRAFJoRhenSUX8JMhwjcm7w=";
