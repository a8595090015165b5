// generated; do not edit. Run "deno task regenerate" to make it again.
export const SCRIPT_HASH = "sha256-YxGsCTURS6Xk04PoSngUwLUBAQJ8uHRXE+0yX3J2mpw=";
export const STYLE_HASH = "sha256-OA5dlKMJNNJkv8hl2z68VSFMNyAW+I0VFyMcnmjmniE=";
