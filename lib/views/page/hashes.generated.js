// generated; do not edit. Run "deno task regenerate" to make it again.
export const SCRIPT_HASH = "sha256-SBK2BtrL11vw6kO8/9aUgiy0n1deLEwAZZ1wxSUfTCQ=";
export const STYLE_HASH = "sha256-OA5dlKMJNNJkv8hl2z68VSFMNyAW+I0VFyMcnmjmniE=";
