// generated; do not edit. Run "deno task regenerate" to make it again.
export const SCRIPT_HASH = "sha256-SecMHelIACPhsQsKqaBZa8Zc4REyAIwk2a6uQGhEaS4=";
export const STYLE_HASH = "sha256-OA5dlKMJNNJkv8hl2z68VSFMNyAW+I0VFyMcnmjmniE=";
