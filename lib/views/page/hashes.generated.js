// generated; do not edit. Run "deno task regenerate" to make it again.
export const SCRIPT_HASH = "sha256-NMaNGvt/DBgMYiNmpFSmenM9YQ+3K+UxikX2tcD3KXs=";
export const STYLE_HASH = "sha256-MeJTUo7tUvqPvZ7JJbWsdRAFJoRhenSUX8JMhwjcm7w=";
