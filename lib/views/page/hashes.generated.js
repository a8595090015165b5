// generated; do not edit. Run "deno task regenerate" to make it again.
export const SCRIPT_HASH = "sha256-/mwzMUz7ZK77t8qY3DA3+Nmy8a2yDZurxg1sVjHX2gE=";
export const STYLE_HASH = "sha256-OA5dlKMJNNJkv8hl2z68VSFMNyAW+I0VFyMcnmjmniE=";
