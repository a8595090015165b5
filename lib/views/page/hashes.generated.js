// generated; do not edit. Run "deno task regenerate" to make it again.
export const SCRIPT_HASH = "sha256-76Rt4r4B6xJyaDewZ13nLudB7wi2Jlv5tOTVWuD57Lg=";
export const STYLE_HASH = "sha256-MeJTUo7tUvqPvZ7JJbWsdRAFJoRhenSUX8JMhwjcm7w=";
